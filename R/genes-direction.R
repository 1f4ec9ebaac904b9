# The direction of an interaction between two features.

# For each row of `sets`, the coefficient of the product of its members' normal scores, beside those
# scores and the covariates. Categories have no order, and so no product. `class` is each row's, if
# there are several.
pair_effects <- function(sets, class, prepared, model) {
  design <- design_of(model$terms)
  fit_pair <- function(row) {
    pair <- sets[row, ]
    is_known <- \(part) !is.na(part$values[part$rows, part$columns, drop = FALSE])
    is_complete <- rowSums(by_layer_part(prepared, pair, nrow(model), is_known)) == 2
    y <- subset_model(model_of_class(model, class[row]), is_complete)$y
    if (any(prepared$features$is_nominal[pair]) || !can_fit(y)) {
      return(c(NA_real_, NA_real_))
    }
    scores <- scores_of_features(prepared, pair)
    columns <- cbind(design, scores, scores[, 1] * scores[, 2])[is_complete, , drop = FALSE]
    fit <- fit_outcome(y, columns)
    effect <- c(fit$estimates[[ncol(columns)]], fit$errors[[ncol(columns)]])
    is_bounded <- !is.null(fit$dispersion) || isTRUE(effect[[2]] < unbounded_error)
    replace(effect, !is_bounded, NA)
  }
  effects <- vapply(seq_len(nrow(sets)), fit_pair, numeric(2))
  vctrs::data_frame(
    direction = c("discordant", NA, "concordant")[sign(effects[1, ]) + 2],
    estimate = effects[1, ], error = effects[2, ]
  )
}

# A ranking names a pair's direction only if it is clear, as an interaction need not have one.
with_pair_directions <- function(genes, prepared, model) {
  rows <- which(!is.na(genes[["partner.feature"]]))
  if (length(rows) > 0) {
    names <- c(genes$best.feature[rows], genes$partner.feature[rows])
    sets <- matrix(match(names, prepared$features$feature), ncol = 2)
    effects <- pair_effects(sets, genes[["class"]][rows], prepared, model)
    is_clear <- abs(effects$estimate / effects$error) > stats::qnorm(1 - significance_level / 2)
    genes$direction[rows] <- ifelse(is_clear, effects$direction, NA_character_)
  }
  genes
}
