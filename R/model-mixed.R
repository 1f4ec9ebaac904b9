# The mixed model. What any outcome's null fit leaves is a trait whose covariance is a mixture of
# kinship and independence. "Turned" values are in the eigenvectors of kinship, where that is
# diagonal.

# Beyond this, a model of relatives who are chosen for being alike has nothing left to test.
max_heritability <- 0.9

# A list of groups, each with its `samples`, their `loadings` on its directions, and the kinship's
# eigen-`values`. `family` and `samples` go by the markers' rows. A study's next call would spend
# most of its time on the same groups, so the last are kept.
decompose_kinship <- function(markers, family, samples, host) {
  # Small families share a group, which saves R a loop over each.
  by_family <- order(family)
  groups <- unname(split(by_family, (match(family[by_family], family[by_family]) - 1) %/% 16))
  distances <- sample_distances(markers, groups, host)
  key <- fingerprint_cpp(list(distances, family, samples, markers$variance))
  if (!identical(the$kinship$key, key)) {
    the$kinship <- NULL
    decompose <- function(places, distances) {
      similarity <- replace(1 - distances / (2 * markers$variance), is.na(distances), 0)
      if (all(family == family[[1]])) similarity <- centre_square(centre_square(similarity))
      is_kin <- outer(family[places], family[places], `==`)
      c(list(samples = samples[places]), decompose_group(similarity * is_kin))
    }
    the$kinship <- list(key = key, groups = Map(decompose, groups, distances))
  }
  the$kinship$groups
}

centre_square <- function(square) t(square - rowMeans(square))

# Relatives' products of two SNPs are alike by the square of their kinship, which a small group
# keeps as `pairing`, with its weight in each direction.
decompose_group <- function(kinship) {
  eigen <- eigen(kinship, symmetric = TRUE)
  pairing <- if (nrow(kinship) <= 100) kinship^2
  list(
    loadings = t(eigen$vectors), values = pmax(eigen$values, 0), pairing = pairing,
    pairing_values = if (!is.null(pairing)) colSums(eigen$vectors * (pairing %*% eigen$vectors))
  )
}

turn <- function(groups, columns) {
  do.call(rbind, lapply(groups, \(group) group$loadings %*% columns[group$samples, , drop = FALSE]))
}

turn_back <- function(groups, turned) {
  samples <- lapply(groups, `[[`, "samples")
  parts <- split(turned, rep(seq_along(groups), lengths(samples)))
  values <- Map(\(group, part) crossprod(group$loadings, part), groups, parts)
  unlist(values)[order(unlist(samples))]
}

# The first column of `traits` sets the heritability, by restricted maximum likelihood. This gives
# the core's `MixedModel`, and:
# * `spread`: the standard deviation that the model leaves.
# * `residuals`: the trait less what relatives say of it.
fit_mixed_model <- function(groups, traits, design, weights = 1) {
  turned <- turn(groups, cbind(traits, 1, design) * sqrt(weights))
  is_trait <- seq_len(ncol(turned)) <= NCOL(traits)
  values <- unlist(lapply(groups, `[[`, "values"))
  fit_at <- function(heritability) {
    scales <- 1 / sqrt(heritability * values + 1 - heritability)
    decomposition <- qr(turned[, !is_trait] * scales)
    left <- qr.resid(decomposition, turned[, is_trait, drop = FALSE] * scales)
    roots <- abs(diag(decomposition$qr))[seq_len(decomposition$rank)]
    df <- length(values) - decomposition$rank
    deviance <- df * log(sum(left[, 1]^2) + 1e-300) + 2 * sum(log(roots)) - 2 * sum(log(scales))
    list(scales = scales, decomposition = decomposition, left = left, df = df, deviance = deviance)
  }
  best <- stats::optimize(\(h) fit_at(h)$deviance, c(0, max_heritability), tol = 1e-5)$minimum
  fit <- fit_at(best)
  spreads <- pmax(sqrt(colMeans(fit$left^2)), 1e-150)
  traits <- lapply(seq_along(spreads), \(i) fit$left[, i] / spreads[[i]])
  residuals <- turn_back(groups, traits[[1]] * fit$scales)
  basis <- qr.Q(fit$decomposition)[, seq_len(fit$decomposition$rank), drop = FALSE]
  list(
    groups = groups, scales = fit$scales, traits = traits, heritability = best, basis = c(basis),
    spread = spreads[[1]], residuals = residuals,
    inflation = inflation_of_pairs(groups, residuals, fit$scales),
    snp_inflation = inflation_of_snps(values, traits[[1]], fit$scales, basis)
  )
}

# Families that were chosen for their outcomes are more or less alike than kinship says. So these
# take a test's variance from the genotypes' side, given the outcomes.

# Relatives' interaction contrasts are alike by at most the square of their kinship, and by at least
# nothing. The larger variance is safe.
inflation_of_pairs <- function(groups, residuals, scales) {
  seen <- vapply(groups, function(group) {
    values <- residuals[group$samples]
    sum(values * if (is.null(group$pairing)) values else group$pairing %*% values)
  }, 1)
  weights <- lapply(groups, \(group) group$pairing_values %||% rep(1, length(group$samples)))
  max(sum(seen) / sum(unlist(weights) * scales^2), sum(residuals^2) / sum(scales^2), 0.1)
}

# For one SNP. It is 1 unless the heritability is at a bound.
inflation_of_snps <- function(values, trait, scales, basis) {
  left <- 1 - rowSums(basis^2)
  max(sum(values * (trait * scales)^2) * mean(left) / sum(values * scales^2 * left), 0.1)
}

# How much kinship multiplies the variance of a weighted sum of residuals.
design_effect <- function(mixed, weights) {
  sum((turn(mixed$groups, cbind(weights)) / mixed$scales)^2) /
    (sum(weights^2) * mean(1 / mixed$scales^2))
}

# The samples of core_samples(), with one core outcome, as the core's mixed model takes them.
as_mixed_samples <- function(samples, weights = 1) {
  design <- t(samples$design)[samples$profiles, , drop = FALSE]
  traits <- cbind(fit_outcome(samples$y, design)$residual, other_scales(samples$y, design))
  samples$mixed <- fit_mixed_model(samples$kinship, traits, design, weights)
  # A few outliers would send most sets past the search's screen, only to fail the guards.
  residuals <- samples$mixed$residuals
  bound <- stats::quantile(abs(residuals), max(0.95, 1 - 10 / length(residuals)), names = FALSE)
  guide <- pmin(pmax(residuals, -bound), bound)
  columns <- list(value = guide, scales = vctrs::new_data_frame(n = nrow(design)))
  samples$y <- new_outcome(columns, "quantitative", list(), "")
  samples$design <- matrix(0, 0, 1)
  samples$profiles[] <- 1L
  samples
}
