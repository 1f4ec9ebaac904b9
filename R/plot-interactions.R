#' Plot interactions
#'
#' * `plot_genotype_risk()` shows the outcome at each genotype of one set, without covariates. For a
#'   pair, that is the share of cases or of each class, a trait's mean, or Kaplan and Meier's
#'   survival curve. A set of three or four gets a grid, with the share of cases, the mean, or the
#'   events over those expected if genotypes did not matter. In a grid, a bar shows each cell's
#'   size, and cells of under ten samples are left white.
#' * `plot_interaction_network()` joins the two SNPs of each of the best pairs. A larger set is a
#'   square, with a line to each member. Genes from [annotate_genes()] are named too.
#' * `plot_genome_map()` places each pair by its two positions, on both sides of the diagonal, and
#'   names the best significant ones. A larger set is drawn as its pairs.
#'
#' @param hits A result of [find_interactions()] or of a follow-up. `plot_genotype_risk()` also
#'   takes the names of two to four SNPs.
#' @param top The number of rows to draw.
#' @param row The row of `hits` to draw.
#' @param x The genotypes that were searched.
#' @param outcome,case,family As in [find_interactions()]. By default those of the search.
#' @returns A ggplot.
#' @family plots
#' @examples
#' bed <- system.file("extdata", "sim.bed", package = "swarmomics")
#' hits <- find_interactions(bed)
#' plot_genotype_risk(bed, hits)
#' plot_interaction_network(hits, top = 10)
#' plot_genome_map(hits)
#' @export
plot_genotype_risk <- function(x, hits, row = 1, outcome = NULL, case = NULL, family = NULL) {
  if (is.character(hits) && length(hits) > 1) {
    hits <- tibble(!!!matrix_columns(rbind(unname(hits)), "snp"))
  }
  if (nrow(member_names(utils::head(hits, 1), current_env())) == 0) {
    return(empty_plot("No set to show"))
  }
  check_number(row, 1, nrow(hits), whole = TRUE)
  choices <- list(case = case, family = family)
  data <- prepare_follow_up(x, hits[row, ], list(outcome = outcome), choices)
  set <- setdiff(data$sets, NA)
  if (length(set) > max_grid_members) {
    abort("A set of {length(set)} SNPs has too many genotypes to draw.")
  }
  shown <- labelled_calls(data$genotypes, data$model, set)
  if (nrow(shown$y) == 0) {
    return(empty_plot("No sample has all these SNPs"))
  }
  plot <- if (length(set) == 2) {
    plot_cells(shown$y, shown$members[[1]], shown$members[[2]], names(shown$members))
  } else {
    plot_set_grid(shown, hits[["class"]][row])
  }
  samples <- sub(", as normal scores.*", "", summarise_outcome(shown$y)$text)
  plot + labs(caption = paste(c(samples, plot$labels$caption), collapse = "\n"))
}

max_grid_members <- 4

# The outcome `y`, and the `members` as a named list of factors, in the samples that have them all.
labelled_calls <- function(genotypes, model, set) {
  data <- complete_calls(genotypes, model, set)
  snps <- genotypes$snps[set, ]
  members <- lapply(seq_along(set), \(i) factor(data$calls[, i], 0:2, genotype_labels(snps[i, ])))
  list(y = data$model$y, members = rlang::set_names(lapply(members, droplevels), snps$snp))
}

# With several classes, the grid is of a row's own `class`, if it has one.
plot_set_grid <- function(shown, class, least_shown = 1) {
  y <- shown$y
  if (isTRUE(class %in% names(core_outcomes(y)))) attr(y, "shown_class") <- class
  plot_cell_grid(y, shown$members, least_shown)
}

# The first rows that have a p-value, with a `kind`. All of joint_effects() are of one.
best_to_draw <- function(hits, top, call = caller_env()) {
  member_names(utils::head(hits, 0), call)
  hits$neg.log10.p <- hits[["neg.log10.p"]] %||% if (!is.null(hits[["p.value"]])) {
    -log10(pmax(hits$p.value, .Machine$double.xmin))
  }
  check_columns(hits, "neg.log10.p", "find_interactions", "hits", call)
  is_joint <- identical(optional_record(hits, call)$settings$test, "conditional")
  hits$kind <- hits[["kind"]] %||% rep(if (is_joint) "joint effect" else "none", nrow(hits))
  utils::head(hits[!is.na(hits$neg.log10.p), ], top)
}

genotype_labels <- function(snp) {
  alleles <- c(snp[["allele2"]], snp[["allele1"]])
  if (length(alleles) < 2 || anyNA(alleles)) {
    return(as.character(0:2))
  }
  paste(alleles[c(1, 1, 2)], alleles[c(1, 2, 2)], sep = "/")
}
