# Each feature's own effect: the tests of its values, of its ranks and of a curve, combined.

# The share of a feature's error rate that is spent on effects that are not monotone.
curve_share <- 0.1

# With fewer samples, ranks cannot reach the p-values that thousands of genes call for.
least_samples_for_ranks <- 30

# A row for each of the features `among`: `log_p`, `direction` and `n`; `estimate` and `error`; and
# with several classes, `class`. `log_p` is NA for what cannot be tested. The attribute "priors"
# lets a later call test a few features as part of their layer, without the estimates.
own_effects <- function(prepared, model, host, among = prepared$distinct, priors = NULL) {
  model$rows <- seq_along(model$rows)
  layer <- prepared$features$layer[among]
  positions <- lapply(rlang::set_names(unique(layer)), \(name) which(layer == name))
  outcomes <- core_outcomes(model$y)
  by_class <- lapply(seq_along(outcomes), function(i) {
    model$y <- outcomes[[i]]
    on <- with_share_of_progress(host, i, length(outcomes))
    lapply(rlang::set_names(names(positions)), function(name) {
      part <- layer_part(prepared, among[positions[[name]]])
      prior <- if (!is.null(priors)) prior_of(part, priors[[i]][[name]])
      in_core(test_layer(part, model, on, prior))
    })
  })
  join <- function(layers) vctrs::list_unchop(unname(layers), indices = unname(positions))
  tables <- lapply(by_class, join)
  structure(
    best_testable_class(rlang::set_names(tables, names(outcomes))),
    priors = lapply(by_class, lapply, attr, "prior")
  )
}

# The own estimates of some features by their `names`. NA for one that does not vary.
estimates_by_name <- function(names, prepared, model, host) {
  sources <- prepared$features$copy_of[match(names, prepared$features$feature)]
  among <- setdiff(sources, NA)
  estimates <- if (length(among) > 0) own_effects(prepared, model, host, among)$estimate
  as.numeric(estimates)[match(sources, among)]
}

prior_of <- function(part, prior) {
  if (!is.null(prior)) lapply(prior, `[`, match(part$features, prior$features))
}

best_testable_class <- function(tables) {
  is_untested <- Reduce(`&`, lapply(tables, \(table) is.na(table$log_p)))
  tables <- lapply(tables, function(table) {
    table$log_p[is.na(table$log_p)] <- 0
    table
  })
  best <- list2DF(as.list(best_of_classes(tables)))
  best[is_untested, setdiff(names(best), "n")] <- NA
  best
}

# For one of the core's outcomes.
test_layer <- function(part, model, host, prior = NULL) {
  tested <- run_own_tests(part, model, host, prior)
  tests <- confirm_beside_precision(tested, part, model, host)
  effects <- combine_own_tests(tests, model)
  if (is.null(prior)) {
    estimates <- own_estimates(model$y, tested$fits, \() {
      own_slopes_cpp(part, core_samples(model, nrow(model)), host)
    })
    has_none <- part$is_nominal | is.na(effects$log_p)
    effects[c("estimate", "error")] <- lapply(estimates, replace, has_none, NA)
  }
  structure(effects, prior = tested$prior)
}

# The log p-values `trend`, `curve` and `moderated` in `tests`, with the `fits` and `prior` behind
# the last.
run_own_tests <- function(part, model, host, prior = NULL) {
  tests <- own_effects_cpp(part, core_samples(model, nrow(model)), host)
  is_independent <- has_independent_samples(model)
  if (!is_independent) tests$trend[] <- NA
  if (!is_independent || !has_safeguards(model)) tests$curve[] <- NA
  tests$moderated <- tests$moderated_sign <- rep(NA_real_, length(tests$n))
  outcome <- linear_values(model$y)
  if (is.null(outcome)) {
    return(list(tests = tests))
  }
  fits <- linear_effects_cpp(part, linear_design(model, cbind(outcome)), host)
  fits$variances <- residual_variances(fits)
  used <- is_moderated(fits, !is_independent) & !part$is_nominal & has_safeguards(model)
  prior <- prior %||% c(fit_variance_prior(fits, used), list(features = part$features))
  fits$moderated <- moderated_variances(fits, prior)
  tests$moderated <- moderated_log_p(fits, prior)
  tests$moderated_sign <- sign(fits$projection)
  is_skipped <- !is.na(tests$moderated) & tests$n < least_samples_for_ranks
  # Among the samples that have a feature, covariates may leave nothing of it or of the outcome.
  is_spent <- fits$df == 0 & is.finite(fits$mean) & !part$is_nominal
  is_void <- is.null(model[["subject"]]) & (is_spent | fits$outcome_length %in% 0)
  tests$trend[is_skipped | is_void] <- tests$curve[is_skipped | is_void] <- NA
  list(tests = tests, fits = fits, prior = prior)
}

linear_design <- function(model, outcomes, groups = model[["subject"]]) {
  list(
    outcomes = outcomes, covariates = design_of(model$terms),
    groups = match(groups %||% integer(nrow(model)), unique(groups %||% 0))
  )
}

combine_own_tests <- function(tests, model) {
  # Covariates take away what values and ranks have most in common.
  is_plain <- ncol(model$terms) == 0 && is.null(model[["subject"]])
  monotone <- best_of_two(tests$trend, tests$moderated, if (is_plain) tests$agreement else 0)
  has_curve <- !is.na(tests$curve)
  by_line <- sidak(monotone, 1 / (1 - curve_share * has_curve))
  by_curve <- sidak(tests$curve, 1 / curve_share)
  is_curve <- has_curve & by_curve < by_line
  is_by_values <- !is.na(tests$moderated) & !(tests$trend < tests$moderated) %in% TRUE
  side <- ifelse(is_by_values, tests$moderated_sign, tests$trend_sign)
  direction <- c("lower", NA, "higher")[side + 2]
  curved <- which(is_curve)
  direction[curved] <- c("in between", NA, "both ways")[tests$curve_sign[curved] + 2]
  vctrs::new_data_frame(list(
    log_p = pmin(by_line, by_curve, na.rm = TRUE), direction = direction, n = tests$n
  ))
}

# The p-value of the better of two tests whose statistics have this `correlation`, by Hotelling's
# bound for the arc between them, or else Sidak's. Either may be NA.
best_of_two <- function(log_p1, log_p2, correlation) {
  best <- pmin(log_p1, log_p2, na.rm = TRUE)
  z <- stats::qnorm(best - log(2), log.p = TRUE)
  # The density over the tail, which is z^2 / 2 + log p without its rounding error.
  ratio <- ifelse(z < -30, -z * sqrt(pi / 2), exp(-z^2 / 2 - best))
  by_arc <- best + log1p(acos(pmin(abs(correlation), 1)) / pi * ratio)
  ifelse(is.na(log_p1 + log_p2), best, pmin(by_arc, sidak(best, 2)))
}

# Below this count, a log count's distribution depends on the depth, however it is normalised.
low_count <- 30

# What makes some samples of a layer less noisy than others, as a column for each model term.
precision_terms <- function(part) {
  terms <- list(depth = part$depths, repeats = part$n_repeats)
  terms <- lapply(Filter(length, terms), \(values) c(scale(log(values))))
  Filter(\(values) any(values != 0), lapply(terms, \(values) replace(values, is.na(values), 0)))
}

# If noisier samples gather in one class, features spread more widely there, and low counts shift
# too. Those findings must then hold beside the samples' precision.
confirm_beside_precision <- function(tested, part, model, host) {
  tests <- tested$tests
  terms <- if (has_safeguards(model)) related_terms(precision_terms(part), model, host)
  if (length(terms) == 0) {
    return(tests)
  }
  stands_out <- function(log_p) log_p < log(significance_level) & !is.na(log_p)
  doubted <- which(stands_out(tests$trend) | stands_out(tests$curve) | stands_out(tests$moderated))
  if (length(doubted) == 0) {
    return(tests)
  }
  own <- c("features", "columns", "is_nominal")
  part[own] <- lapply(part[own], `[`, doubted)
  larger <- with_smooth_terms(model, terms)
  again <- run_own_tests(part, larger, host, prior_of(part, tested$prior))$tests
  means <- colMeans(part$values[part$rows, part$columns, drop = FALSE], na.rm = TRUE)
  is_low <- if (is.null(part$depths)) FALSE else count_behind(means, part$depths) < low_count
  for (test in c("trend", "curve", "moderated")) {
    first <- tests[[test]][doubted]
    confirmed <- pmax(first, replace(again[[test]], is.na(again[[test]]), 0))
    is_open <- stands_out(first) & (test == "curve" | is_low)
    tests[[test]][doubted] <- ifelse(is_open, confirmed, first)
  }
  tests
}

# Those of `terms`, a list of columns, that have a monotone or a curved relation with the outcome,
# the closest first.
related_terms <- function(terms, model, host) {
  if (length(terms) == 0) {
    return(list())
  }
  model$rows <- seq_along(model$rows)
  part <- list(
    values = do.call(cbind, terms), rows = model$rows, columns = seq_along(terms),
    is_nominal = logical(length(terms))
  )
  samples <- core_samples(model, nrow(model))
  by_class <- for_core_outcomes(samples, without_progress(host), function(samples, host) {
    tests <- own_effects_cpp(part, samples, host)
    pmin(tests$trend, tests$curve, 0, na.rm = TRUE)
  })
  log_p <- do.call(pmin, unname(by_class))
  terms[utils::head(order(log_p), sum(log_p < log(significance_level)))]
}

# Each of `terms` enters with its powers.
with_smooth_terms <- function(model, terms, degree = 2) {
  columns <- unlist(lapply(unname(terms), \(x) lapply(seq_len(degree), \(k) x^k)), FALSE)
  columns <- c(as.list(model$terms), columns)
  names(columns) <- sprintf("term%d", seq_along(columns))
  model$terms <- vctrs::new_data_frame(columns, nrow(model))
  model
}
