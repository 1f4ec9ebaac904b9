# A SNP is strong if pairs that tag it would seem to interact. Such SNPs join the model of a search.

# A few enter by genotype, if there are this many samples for each. Of more, the strongest two do,
# and the rest enter as a score.
max_strong_terms <- 5
samples_per_strong_term <- 40

# Each round takes the unlinked among the best of the SNPs that are still strong.
max_strong_rounds <- 6
max_strong_candidates <- 1000

# Columns of the genotypes, from among `columns`. A weaker SNP has too little evidence to lend a
# pair what it needs to pass.
find_strong_snps <- function(genotypes, model, columns, host) {
  key <- list(
    model[c("rows", "y", "terms")], class(model$y), lapply(model$terms, is.factor),
    attr(model, "relatives"), columns
  )
  recall_survey("strong", genotypes, key, host, choose_strong_snps(genotypes, model, columns, host))
}

choose_strong_snps <- function(genotypes, model, columns, host) {
  limit <- log(min(significance_level / choose(length(columns), 2), 1e-6))
  strong <- integer()
  for (round in seq_len(max_strong_rounds)) {
    fit <- list(by_class = null_fits(with_strong_snps(model, genotypes, strong)))
    log_p <- main_effect_log_p(genotypes$packed, nrow(genotypes), columns, model, fit, host)
    log_p[columns %in% strong] <- 0
    best <- utils::head(order(log_p), min(sum(log_p <= limit), max_strong_candidates))
    if (length(best) == 0) break
    instead <- prune_linked(genotypes, columns[best], -log_p[best], 0.05, Inf, host)
    strong <- c(strong, columns[best][is.na(instead)])
  }
  strong
}

# The `residual` and `variance` that score tests need, for each core outcome.
null_fits <- function(model) {
  design <- design_of(model$terms)
  lapply(core_outcomes(model$y), function(y) {
    fit <- fit_outcome(y, design)
    if (!is.null(attr(model, "kinship"))) {
      fit$residual <- fit_mixed_model(attr(model, "kinship"), fit$residual, design)$residuals
      fit$variance[] <- mean(fit$residual^2)
    }
    # One sample's residual must not make a rare genotype stand out.
    c(fit, list(least_variance = max(fit$residual^2)))
  })
}

with_strong_snps <- function(model, genotypes, strong) {
  factor_of <- \(snp) feature_factor(genotypes$packed, nrow(genotypes), snp, model$rows)
  n_terms <- if (length(strong) <= max_strong_terms) max_strong_terms else 2
  is_term <- seq_along(strong) <= min(n_terms, nrow(model) / samples_per_strong_term)
  model <- with_terms(model, lapply(strong[is_term], factor_of))
  if (all(is_term)) {
    return(model)
  }
  with_terms(model, lapply(null_fits(model), function(fit) {
    add_effects <- function(score, snp) {
      calls <- as.integer(factor_of(snp))
      sums <- rowsum(cbind(fit$residual, fit$variance), calls)
      score + (sums[, 1] / (sums[, 2] + fit$least_variance))[calls]
    }
    unname(Reduce(add_effects, strong[!is_term], 0))
  }))
}

# `terms` is a list of factors, numbers or matrices.
with_terms <- function(model, terms) {
  for (term in terms) model$terms[[ncol(model$terms) + 1]] <- term
  model
}
