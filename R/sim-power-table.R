#' @export
merge_parts.power_study_parts <- function(parts, host, data) {
  trials <- vctrs::vec_rbind(!!!lapply(parts, `[[`, "trials"))
  trials <- trials[order(trials$unit), ]
  groups <- vctrs::vec_split(trials, trials[c("model", "n.snps", "method")])
  table <- vctrs::vec_cbind(groups$key, vctrs::vec_rbind(!!!lapply(groups$val, summarise_trials)))
  about <- list(format_version = format_version, datasets = length(unique(groups$val[[1]]$unit)))
  counts <- as_tibble(trials[setdiff(names(trials), c("evaluations", "seconds"))])
  tibble::new_tibble(
    c(table), about = about, trials = counts,
    nrow = nrow(table), class = "swarmomics_power"
  )
}

summarise_trials <- function(trials) {
  share <- function(name, successes, totals) {
    by_dataset <- rowsum(cbind(successes, totals), trials$unit)
    rlang::set_names(
      share_interval(by_dataset[, 1], by_dataset[, 2]), paste0(name, c("", ".low", ".high"))
    )
  }
  by_run <- rowsum(trials[c("first", "planted")], trials$run)
  vctrs::data_frame(
    !!!share("power", trials$first, trials$planted),
    power.sd = stats::sd(by_run$first / by_run$planted),
    !!!share("recall", trials$true, trials$planted),
    !!!share("precision", trials$true, trials$reported),
    !!!lapply(trials[c("reported", "evaluations", "seconds")], mean),
    seconds.sd = stats::sd(trials$seconds)
  )
}

# A pooled share and Wilson's interval for it, on as many independent trials as would vary alike.
share_interval <- function(successes, totals) {
  if (sum(totals) == 0) {
    return(rep(NA_real_, 3))
  }
  share <- sum(successes) / sum(totals)
  variance <- sum((successes - share * totals)^2) / sum(totals)^2
  n <- if (variance > 0) min(share * (1 - share) / variance, sum(totals)) else sum(totals > 0)
  z <- stats::qnorm(0.975)
  margin <- z * sqrt(share * (1 - share) / n + z^2 / (4 * n^2))
  c(share, pmin(pmax((share + z^2 / (2 * n) + c(-1, 1) * margin) / (1 + z^2 / n), 0), 1))
}

#' @export
print.swarmomics_power <- function(x, ...) {
  cat_line("Simulated data. Power, recall and precision are shares.")
  print_table(x, grep("[.](low|high|sd)$", names(x), value = TRUE), ...)
  invisible(x)
}

#' Test whether methods differ over several models
#'
#' Friedman's comparison, as in the IEACO paper: the methods are ranked within each model, and each
#' one's mean rank is compared with that of `control`. Sizes are tested separately.
#'
#' @param x A result of [power_study()], or any data frame with the columns `model`, `method` and
#'   `measure`, and perhaps `n.snps`.
#' @param control The method that the others are compared with.
#' @param measure The name of the column to rank by, in which higher is better.
#' @returns A tibble with a row for each size and method other than `control`:
#' * `n.snps`, `method`.
#' * `mean.rank`, `control.rank`: 1 is best.
#' * `statistic`, `p.value`: the z of their difference, which is positive if `control` did better,
#'   and its two-sided p-value.
#' * `p.holm`, `p.hochberg`, `p.hommel`: adjusted for the comparisons at that size.
#' * `p.friedman`: of the test that all methods are alike.
#' @examples
#' # Tables 5 and 6 of the paper, from its Tables 3 and 4
#' compare_methods(ieaco_published, measure = "recall")
#' @export
compare_methods <- function(x, control = "ieaco", measure = "power") {
  call <- current_env()
  if (!is.data.frame(x) || !all(c("model", "method") %in% names(x))) {
    abort("{.arg x} must be a data frame with the columns {.field model} and {.field method}.")
  }
  check_choice(measure, names(x)[vapply(x, is.numeric, NA)])
  check_choice(control, unique(as.character(x$method)))
  size <- x[["n.snps"]] %||% rep(NA_real_, nrow(x))
  vctrs::vec_rbind(!!!lapply(unique(size), function(n_snps) {
    values <- models_by_methods(x[size %in% n_snps, ], measure, control, call)
    tibble(n.snps = n_snps, friedman_table(values, control))
  }))
}

models_by_methods <- function(x, measure, control, call) {
  by <- list(as.character(x$model), factor(x$method, union(as.character(x$method), control)))
  values <- tapply(x[[measure]], by, mean)
  if (anyNA(values) || length(values) != nrow(x) || any(dim(values) < 2)) {
    abort(
      "{.arg x} must have one {.field {measure}} for each of two or more models and methods.", call
    )
  }
  values
}

friedman_table <- function(values, control) {
  ranks <- rowMeans(apply(-values, 1, rank))
  others <- setdiff(names(ranks), control)
  k <- ncol(values)
  z <- unname(ranks[others] - ranks[[control]]) / sqrt(k * (k + 1) / (6 * nrow(values)))
  p <- 2 * stats::pnorm(-abs(z))
  adjusted <- lapply(
    c(p.holm = "holm", p.hochberg = "hochberg", p.hommel = "hommel"), stats::p.adjust, p = p
  )
  tibble(
    method = others, mean.rank = unname(ranks[others]), control.rank = ranks[[control]],
    statistic = z, p.value = p, !!!adjusted,
    # Without any difference, the statistic is 0 / 0.
    p.friedman = min(stats::friedman.test(values)$p.value, 1, na.rm = TRUE)
  )
}
