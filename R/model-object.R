# A model has a row for each sample to analyse, with what is known of it apart from its features:
# its place among the `rows` of the data, its outcome `y`, the `terms` that are adjusted for, its
# stratum (`strata`, if any), and the one of the `blocks` within which outcomes may be exchanged.
new_model <- function(rows, y, terms, strata, blocks, adjusted_for, analysis) {
  columns <- list(rows = rows, y = y, terms = terms, strata = strata, blocks = blocks)
  vctrs::new_data_frame(
    Filter(Negate(is.null), columns), length(rows), adjusted_for = adjusted_for,
    analysis = analysis, class = "model"
  )
}

# Kinship is decomposed for all the samples at once, so a subset goes without.
subset_model <- function(model, kept) structure(vctrs::vec_slice(model, kept), kinship = NULL)

has_safeguards <- function(model) attr(model, "analysis")$safeguards

# Where its analysis departs from the default.
choices_of <- function(model) {
  analysis <- attr(model, "analysis")
  analysis[!mapply(identical, analysis, new_analysis())]
}

# What the core's `Family` is made from.
core_samples <- function(model, n_rows) {
  c(profiles_of(model$terms), list(
    n_rows = n_rows, rows = model$rows, y = model$y, safeguards = has_safeguards(model),
    kinship = attr(model, "kinship")
  ))
}
