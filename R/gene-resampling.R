# A resample keeps this share of each class. Drawing with replacement would repeat samples, which
# inflates every test of interaction.
resampled_share <- 0.8

# `rank(model)` gives a table of genes for a model.
add_permutation_p <- function(genes, permutations, model, features, has_p_values, rank) {
  # Scores are pooled among genes with as many features, as more features score higher by chance.
  sizes <- table(features$gene)
  size <- as.vector(sizes[genes$gene])
  n_as_high <- numeric(nrow(genes))
  risk <- fit_glm(design_of(model$terms), model$is_case)$risk
  best <- permute(permutations, model, risk, function(is_case) {
    model$is_case <- is_case
    null <- rank(model)
    for (n_features in if (!has_p_values) unique(size)) {
      scores <- null$score[sizes[null$gene] == n_features]
      here <- size == n_features
      n_as_high[here] <<- n_as_high[here] + count_at_most(-genes$score[here], -scores)
    }
    max(null$score)
  })
  genes$p.adjusted <- permutation_p(-genes$score, -best)
  if (!has_p_values) {
    genes$p.value <- (1 + n_as_high) / (1 + permutations * tabulate(sizes)[size])
  }
  genes
}

add_stability <- function(genes, resamples, stable_top, model, rank) {
  classes <- split(seq_along(model$rows), model$is_case)
  draw <- function(samples) {
    samples[sample.int(length(samples), ceiling(resampled_share * length(samples)))]
  }
  n_in_top <- numeric(nrow(genes))
  for (i in cli::cli_progress_along(seq_len(resamples), "Resampling")) {
    again <- rank(subset_model(model, sort(unlist(lapply(classes, draw)))))
    n_in_top <- n_in_top + genes$gene %in% again$gene[again$rank <= stable_top]
  }
  genes$stability <- n_in_top / resamples
  genes
}
