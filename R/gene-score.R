# Eq. 16 of the DSFPSO paper: what each member of each set scores, for sets in order of `fitness`.
member_scores <- function(fitness, order, weighting) {
  n <- length(fitness) * order
  i <- seq_len(n)
  entries <- (if (weighting == "reciprocal") n / i else 1) * (n - i + 1)
  # The order within a set, and among sets of equal fitness, is arbitrary.
  tie <- match(signif(fitness, 12), unique(signif(fitness, 12)))
  (rowsum(entries, rep(tie, each = order))[, 1] / (order * tabulate(tie)))[tie]
}

# Eq. 17: a gene scores the sum over its features.
score_genes <- function(sets, fitness, features, weighting) {
  by_feature <- rowsum(rep(member_scores(fitness, ncol(sets), weighting), ncol(sets)), c(sets))
  scored <- features[as.integer(rownames(by_feature)), ]
  scored$score <- by_feature[, 1]
  scored <- scored[order(-scored$score, scored$feature, method = "radix"), ]

  owner <- factor(scored$gene, unique(scored$gene))
  score <- signif(unname(rowsum(scored$score, owner)[, 1]), 12)
  genes <- tibble(
    gene = levels(owner),
    rank = rank(-score, ties.method = "min"),
    score = score,
    layers = list_layers(owner, scored$layer, unique(features$layer)),
    best.feature = scored$feature[!duplicated(owner)],
    p.value = NA_real_,
    p.adjusted = NA_real_
  )
  genes[order(genes$rank, genes$gene, method = "radix"), ]
}

list_layers <- function(gene, layer, all_layers) {
  listed <- character(nlevels(gene))
  for (name in all_layers) {
    has_it <- unique(as.integer(gene[layer == name]))
    listed[has_it] <- paste0(listed[has_it], ", ", name)
  }
  substring(listed, 3)
}
