# The regressions behind scan_snps().

# The model's first term as an exposure: its `columns` in the products, their `unit`, and the terms
# of a `curve` that lets its own effect bend.
new_exposure <- function(model, call) {
  values <- model$terms[[1]]
  name <- names(model$terms)[[1]]
  n_values <- length(unique(values))
  if (n_values < 2) {
    abort("{.arg exposure} has one value in every sample that can be analysed.", call)
  }
  if (is.factor(values)) {
    columns <- outer(values, levels(droplevels(values))[-1], `==`) + 0
    return(list(name = name, columns = columns, unit = 1, groups = columns))
  }
  curve <- unclass(stats::poly(rank(values), min(3, n_values - 1)))[, , drop = FALSE]
  list(
    name = name, columns = scale(values)[, , drop = FALSE], unit = stats::sd(values),
    curve = if (has_safeguards(model)) list(curve), groups = cbind(curve, scale(values))
  )
}

# One over each sample's variance, as a log-linear function of its exposure.
exposure_weights <- function(residuals, exposed) {
  squares <- residuals^2 / mean(residuals^2)
  # A group whose values are all alike would otherwise weigh without bound.
  fit <- suppressWarnings(
    stats::glm.fit(cbind(1, exposed$groups), squares + 1e-3, family = stats::quasipoisson())
  )
  weights <- 1 / pmax(fit$fitted.values, 0.01)
  weights / mean(weights)
}

# No curve fits the variance exactly, and a product weighs the extremes of a numeric exposure most.
# This is its sandwich variance over the weighted one, which is the same for all unrelated SNPs.
exposure_inflation <- function(residuals, design, exposed, weights) {
  if (ncol(exposed$columns) > 1) {
    return(1)
  }
  fit <- stats::lm.wfit(cbind(1, design), residuals, weights)
  squares <- weights * fit$residuals^2
  leverages <- weights * (exposed$columns - stats::weighted.mean(exposed$columns, weights))^2
  max(1, stats::weighted.mean(squares, leverages) / mean(squares))
}

# For a model of one core outcome.
fit_slopes <- function(genotypes, columns, model, exposed, host) {
  samples <- core_samples(model, nrow(genotypes))
  null <- fit_outcome(model$y, design_of(model$terms))
  is_linear <- !is.null(null$dispersion) || !is.null(samples$kinship)
  weights <- rep(1, nrow(model))
  inflation <- 1
  if (is_linear && !is.null(exposed) && has_safeguards(model)) {
    weights <- exposure_weights(null$residual, exposed)
    inflation <- exposure_inflation(null$residual, design_of(model$terms), exposed, weights)
  }
  unit <- if (is_linear) sqrt(mean(null$residual^2)) else 1
  if (!is.null(samples$kinship)) {
    samples <- as_mixed_samples(samples, weights)
    if (is.null(exposed)) inflation <- samples$mixed$snp_inflation
    unit <- samples$mixed$spread / if (is.null(null$dispersion)) mean(null$variance) else 1
  }
  exposure <- t(exposed$columns %||% matrix(0, nrow(model), 0))
  fit <- function(columns, needs_ratio) {
    blocks <- over_blocks(genotypes$packed, columns, host, function(packed, columns, host) {
      study <- c(samples, list(packed = packed, columns = columns))
      in_core(fit_slopes_cpp(study, exposure, weights, needs_ratio, host))
    })
    do.call(Map, c(list(c), blocks))
  }
  slopes <- fit(columns, FALSE)
  slopes[c("wald", "error")] <- list(slopes$wald / inflation, slopes$error * sqrt(inflation))
  slopes <- with_wald_tests(slopes)
  if (!is_linear) {
    slopes <- with_ratio_tests(
      slopes, \(rows) fit(columns[rows], TRUE)$ratio, has_safeguards(model)
    )
  }
  slopes[c("estimate", "error")] <- lapply(slopes[c("estimate", "error")], function(values) {
    replace(values * unit / (exposed$unit %||% 1), is.na(values), NA)
  })
  slopes
}

with_wald_tests <- function(slopes) {
  df <- pmax(slopes$df, 1)
  per_df <- slopes$wald / df
  several <- ifelse(is.finite(slopes$residual_df), per_df, slopes$wald)
  statistic <- ifelse(is.na(slopes$estimate), several, slopes$estimate / slopes$error)
  c(slopes, list(
    statistic = replace(statistic, slopes$df == 0, NA),
    log_p = stats::pf(per_df, df, slopes$residual_df, lower.tail = FALSE, log.p = TRUE),
    note = ifelse(slopes$df == 0, "does not vary, given the other terms", "")
  ))
}

# A log ratio with a larger standard error rests on some ten informative carriers, or fewer.
sparse_error <- 0.35

with_ratio_tests <- function(slopes, ratios_of, has_safeguards) {
  is_unbounded <- slopes$df == 0 | slopes$error > unbounded_error
  is_sparse <- has_safeguards & slopes$log_p < log(0.01) &
    (is.na(slopes$error) | slopes$error > sparse_error)
  rows <- which(is_unbounded | is_sparse)
  ratios <- replace(rep(NA, length(slopes$df)), rows, ratios_of(rows))
  log_p <- log_p_of(ratios, pmax(slopes$df, 1))
  sparse <- which(is_sparse)
  slopes$log_p[sparse] <- pmax(slopes$log_p[sparse], log_p[sparse])
  separated <- which(is_unbounded & ratios > 1e-4)
  slopes$log_p[separated] <- log_p[separated]
  slopes$df[separated] <- 1L
  slopes$note[separated] <- separation_note
  for (name in c("estimate", "error", "statistic")) slopes[[name]][which(is_unbounded)] <- NA
  slopes
}
