# The report of a gene ranking.

#' @export
report_content.swarmomics_genes <- function(result, x, given, replication, top, threads, call) {
  refuse_given(given, "sex", "rank_genes", call)
  needed <- c("gene", "rank", "score", "best.feature", "p.value", "p.adjusted")
  check_columns(result, needed, "rank_genes", call = call)
  if (!is.null(replication)) {
    needed <- c("gene", "estimate", "std.error", "p.value")
    check_columns(replication, needed, "test_genes", call = call)
  }
  record <- search_record(result)
  arguments <- given[c("outcome", "covariates", "strata", "subject")]
  study <- reopen_ranking(x, given$genes, record, arguments, list(), call)
  host <- without_progress(new_host("", threads))
  is_alike <- is_as_ranked(record$findings[["probes"]] %||% result, study, host, call)
  check_reported_study(record, study$model, is_alike, call)

  result <- result[order(replace(result$rank, is.na(result$best.feature), NA), na.last = NA), ]
  has_test <- has_verdict(record)
  rows <- reported_rows(result, 20 * top)
  is_significant <- any(rows$p.adjusted <= significance_level, na.rm = TRUE)
  is_clumped <- "n.clumped" %in% names(rows)
  leads <- if (is_clumped || nrow(rows) == 0) {
    rows
  } else {
    rlang::exec(
      clump_genes, x, rows, !!!given[c("outcome", "covariates", "subject", "genes")],
      threads = threads
    )
  }
  hits <- utils::head(leads, if (is_significant || !has_test) top else min(top, n_shown_anyway))
  untested <- "This method ranks genes but does not test them, and noise gives a ranking too."
  shown <- if (has_test) describe_shown(nrow(hits), nrow(leads), is_significant)

  list(
    title = "Ranking of genes",
    verdict = if (has_test) state_verdict(result, leads, hits$gene, is_significant) else untested,
    sections = list(
      Hits = if (nrow(hits) == 0) {
        html("p", "There is no row to show.")
      } else {
        list(
          if (!is.null(shown)) html("p", shown), genes_table(hits, record$data$outcome$family),
          gene_figures(result, hits)
        )
      },
      Replication = if (!is.null(replication)) {
        same <- list(`Same direction` = c("no", "yes")[1 + replication[["same.direction"]]])
        names <- list(Gene = replication$gene, Partner = replication[["partner"]])
        replication_section(replication, names, same, top)
      },
      Data = layer_facts(study$omics, record),
      Model = html_row(model_section(result, record), qq_section(result, record)),
      `Each hit` = gene_articles(hits, study, call),
      Methods = methods_section(record, c(
        gene_methods(record, nrow(hits) > 0), replication_sentences(replication)
      ))
    )
  )
}

# Whether the data gives the first rows their estimates, if they have any. With several classes, a
# feature that is tested apart from its layer may take another class, so half are enough.
is_as_ranked <- function(result, study, host, call) {
  estimates <- result[["estimate"]] %||% result[["search.estimate"]]
  rows <- utils::head(which(is.finite(estimates) & estimates != 0), 20)
  if (length(rows) == 0) {
    return(TRUE)
  }
  locate_features(result$best.feature[rows], study$omics, call)
  prepared <- prepare_features(study$omics, study$model, host, call)
  own <- estimates_by_name(result$best.feature[rows], prepared, study$model, host)
  errors <- abs(own / estimates[rows] - 1)
  sum(errors < 1e-4, na.rm = TRUE) >= length(rows) / 2
}

genes_table <- function(hits, family) {
  is_pair <- !is.na(hits[["partner"]] %||% rep(NA, nrow(hits)))
  has_effects <- all(c("estimate", "std.error") %in% names(hits)) &&
    any(!is_pair & !is.na(hits$estimate))
  others <- vapply(as.list(hits[["clumped"]]), \(genes) toString(genes[-1], width = 40), "")
  columns <- c(
    list(
      Rank = hits$rank, Gene = hits$gene, Feature = hits$best.feature,
      `Interacts with` = hits[["partner"]], Class = hits[["class"]], Direction = hits[["direction"]]
    ),
    if (has_effects) lapply(effect_figures(hits), replace, is_pair, NA),
    list(
      Score = if (all(is.na(hits$p.value))) as_figures(hits$score), p = p_figures(hits$p.value),
      `Corrected p` = p_figures(hits$p.adjusted), Stability = as_figures(hits[["stability"]], 2),
      Clumped = hits$n.clumped, `Clumped with` = others
    )
  )
  list(html_table(columns), html_note(
    "Each row leads a clump of genes that vary together, and need not be the cause.",
    if (has_effects) {
      sprintf("An estimate is %s. The best are overstated.", gene_estimates[[family]])
    }
  ))
}

gene_estimates <- c(
  binary = "the feature's mean in cases less that in controls",
  classes = "the feature's mean in the class less that in the rest",
  quantitative = "the trait's slope for each unit of the feature",
  survival = "the log hazard ratio for each unit of the feature"
)

gene_figures <- function(result, hits) {
  html_row(
    html_figure(
      plot_gene_layers(hits, nrow(hits)), "What each layer gives these genes.", 400,
      110 + 24 * max(nrow(hits), 4)
    ),
    if (all(c("estimate", "evidence") %in% names(result))) {
      html_figure(plot_volcano(result, 5), "Each gene's estimate against its p-value.", 570, 350)
    }
  )
}

layer_facts <- function(omics, record) {
  data <- record$data
  layers <- names(data$layer_sizes)
  n_untested <- length(record$findings$untested)
  list(
    facts_table(c(
      Analysed = data$outcome$text,
      Ranked = paste(
        count_of(length(data$genes), "gene"), "from", count_of(data$n_features, "feature")
      ),
      `Left out` = if (ncol(omics) > data$n_features) {
        paste(count_of(ncol(omics) - data$n_features, "feature"), "without variation")
      },
      `Not testable` = if (n_untested > 0) count_of(n_untested, "gene"),
      `Compared within` = if (!is.null(data$n_subjects)) count_of(data$n_subjects, "subject")
    )),
    html_table(list(
      Layer = layers, Samples = unname(data$layer_sizes),
      Features = c(table(factor(omics$features$layer, layers))),
      `Missing values` = I(vapply(layers, function(name) {
        sprintf("%.1f%%", 100 * mean(is.na(omics$layers[[name]])))
      }, "")),
      Scale = ifelse(layers %in% names(omics$depths), "log2 counts per million", "as given")
    ))
  )
}

gene_articles <- function(hits, study, call) {
  features <- cbind(hits$best.feature, hits[["partner.feature"]] %||% rep(NA, nrow(hits)))
  figures <- lapply(which(!duplicated(set_keys(features))), function(row) {
    names <- setdiff(features[row, ], NA)
    name <- paste(c(hits$gene[[row]], setdiff(hits[["partner"]][row], NA)), collapse = " \u00d7 ")
    shown <- labelled_levels(study, locate_features(names, study$omics, call))
    figure <- grid_figure(shown, hits[["class"]][row], name)
    if (!is.null(figure)) html("div", html("h3", name), figure)
  })
  if (any(lengths(figures) > 0)) {
    list(
      html_note("The outcome by the level of a gene's best feature, without covariates.", grid_key),
      html_row(figures)
    )
  }
}

# As labelled_calls(), for `features` of omics. Cuts are not shown, as they may be samples' values.
labelled_levels <- function(study, features) {
  values <- sample_table(study, features)
  members <- lapply(split(values, values$feature), function(feature) {
    levels <- factor(feature$level)
    n <- nlevels(levels)
    if (feature$is_call[[1]] && vctrs::vec_unique_count(stats::na.omit(feature$value)) == n) {
      return(factor(feature$value))
    }
    if (n %in% 2:3) levels(levels) <- c("low", if (n == 3) "middle", "high")
    levels
  })
  is_complete <- stats::complete.cases(as.data.frame(members))
  y <- vctrs::vec_slice(study$model$y, is_complete)
  list(y = y, members = lapply(members, `[`, is_complete))
}
