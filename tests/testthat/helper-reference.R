# The statistics as base R computes them, slowly.

occupied_cells <- function(calls, y) {
  complete <- stats::complete.cases(calls)
  factors <- lapply(seq_len(ncol(calls)), \(j) factor(calls[complete, j]))
  names(factors) <- LETTERS[seq_along(factors)]
  stats::aggregate(list(cases = y[complete], controls = 1 - y[complete]), factors, sum)
}

drop_aliased <- function(design) {
  decomposition <- qr(design)
  design[, decomposition$pivot[seq_len(decomposition$rank)], drop = FALSE]
}

indicators <- function(factors, n_rows = nrow(factors)) {
  if (length(factors) == 0) {
    return(matrix(1, n_rows))
  }
  cell <- do.call(paste, unname(as.list(factors)))
  outer(cell, unique(cell), `==`) + 0
}

fit_logistic <- function(design, response) {
  suppressWarnings(stats::glm.fit(
    drop_aliased(design), response,
    family = stats::binomial(), control = list(epsilon = 1e-10, maxit = 100)
  ))
}

residual_deviance <- function(cells, terms) {
  design <- do.call(cbind, lapply(terms, \(term) indicators(cells[term])))
  fit <- fit_logistic(design, cbind(cells$cases, cells$controls))
  c(statistic = fit$deviance, df = fit$df.residual)
}

slow_joint <- function(cells) {
  counts <- cbind(cells$cases, cells$controls)
  if (nrow(counts) < 2 || any(colSums(counts) == 0)) {
    return(c(statistic = 0, df = max(nrow(counts) - 1, 0), log_p = 0))
  }
  pearson <- suppressWarnings(stats::chisq.test(counts, correct = FALSE))
  g <- 2 * sum((counts * log(counts / pearson$expected))[counts > 0])
  df <- pearson$parameter[[1]]
  c(statistic = pearson$statistic[[1]], df = df, log_p = log_tail(min(g, pearson$statistic), df))
}

log_tail <- function(statistic, df) {
  ifelse(df == 0, 0, stats::pchisq(statistic, df, lower.tail = FALSE, log.p = TRUE))
}

without_each <- function(members) lapply(seq_along(members), \(j) members[-j])

slow_test <- function(test, calls, y) {
  cells <- occupied_cells(calls, y)
  terms <- without_each(LETTERS[seq_len(ncol(calls))])
  with_p <- function(fit) c(fit, log_p = log_tail(fit[["statistic"]], fit[["df"]]))
  switch(test,
    joint = slow_joint(cells),
    interaction = with_p(residual_deviance(cells, terms)),
    conditional = {
      fits <- lapply(terms, \(term) with_p(residual_deviance(cells, list(term))))
      fits[[which.max(vapply(fits, `[[`, 1, "log_p"))]]
    }
  )
}

# A row of base R's results for each row of `hits`.
slow_rows <- function(hits, test, calls, y) {
  rows <- lapply(seq_len(nrow(hits)), \(i) slow_test(test, calls[, members_of(hits, i)], y))
  as.data.frame(do.call(rbind, rows))
}

# The joint test of every pair, best first, from matrix products.
slow_joint_scan <- function(calls, y) {
  at <- lapply(0:2, \(level) (!is.na(calls) & calls == level) + 0)
  pairs <- upper.tri(diag(ncol(calls)))
  cells_of <- function(class) {
    count <- function(a, b) crossprod(at[[a]][y == class, ], at[[b]][y == class, ])[pairs]
    mapply(count, rep(1:3, 3), rep(1:3, each = 3))
  }
  seen <- list(cells_of(0), cells_of(1))
  total <- seen[[1]] + seen[[2]]
  expected <- lapply(seen, \(counts) total * rowSums(counts) / rowSums(total))
  sum_over_cells <- function(term) rowSums(do.call(cbind, Map(term, seen, expected)), na.rm = TRUE)
  pearson <- sum_over_cells(\(o, e) (o - e)^2 / e)
  g <- sum_over_cells(\(o, e) 2 * o * log(o / e))
  sort(-log_tail(pmin(pearson, g), pmax(rowSums(total > 0) - 1, 0)) / log(10), decreasing = TRUE)
}
