# The report of a search for interactions.

#' @export
report_content.swarmomics_interactions <- function(result, x, given, replication, top, threads,
                                                   call) {
  refuse_given(given, c("subject", "genes"), "find_interactions", call)
  needed <- c("snp1", "snp2", "p.value", "p.adjusted")
  check_columns(result, needed, "find_interactions", call = call)
  if (!is.null(replication)) {
    needed <- c("snp1", "snp2", "estimate", "std.error", "p.value")
    check_columns(replication, needed, "test_interactions", call = call)
  }
  record <- search_record(result)
  arguments <- given[c("outcome", "covariates", "strata", "sex")]
  result <- result[order(-(result[["neg.log10.p"]] %||% -result$p.value)), ]
  is_explained <- !is.na(result[["explained.by"]] %||% rep(NA, nrow(result)))
  rows <- reported_rows(result[!is_explained | result$p.adjusted <= significance_level, ], 50)
  is_significant <- any(rows$p.adjusted <= significance_level, na.rm = TRUE)

  study <- prepare_follow_up(x, rows, arguments, list(), threads = threads, call = call)
  genotypes <- study$genotypes
  host <- without_progress(new_host("", threads))
  check_reported_study(record, study$model, is_as_searched(rows, study, host), call)
  is_clumped <- "n.clumped" %in% names(rows)
  leads <- if (is_clumped) rows else clump_interactions(genotypes, rows, threads = threads)
  hits <- utils::head(leads, if (is_significant) top else min(top, n_shown_anyway))
  follow_up <- \(verb) rlang::exec(verb, genotypes, hits, !!!arguments, threads = threads)
  effects <- follow_up(test_interactions)
  audit <- follow_up(audit_interactions)
  hits$flags <- audit$flags
  n_flagged <- sum(hits$flags != "")
  names <- set_names_of(hits, call)

  list(
    title = "Interactions between SNPs",
    verdict = paste(
      state_verdict(result, leads, names, is_significant),
      if (is_significant && n_flagged > 0) {
        sprintf("The audit casts doubt on %d of the %d shown.", n_flagged, nrow(hits))
      }
    ),
    sections = list(
      Hits = list(
        if (nrow(hits) == 0) html("p", "There is no row to show."),
        if (nrow(hits) > 0) {
          hits_table(hits, effects, describe_shown(nrow(hits), nrow(leads), is_significant), call)
        },
        explained_table(result[is_explained, ], top, call),
        overview_figures(result[!is_explained, ])
      ),
      Replication = if (!is.null(replication)) set_replication(replication, top, call),
      Data = list(genotype_facts(genotypes, record), qc_section(record)),
      Model = html_row(model_section(result, record), qq_section(result, record)),
      `Each hit` = if (nrow(hits) > 0) {
        list(
          html_note("Grids are without covariates, and tables are adjusted for any.", grid_key),
          lapply(seq_len(nrow(hits)), \(i) hit_article(hits[i, ], effects[i, ], names[[i]], study))
        )
      },
      Methods = methods_section(record, c(
        interaction_methods(record, nrow(hits) > 0, is_clumped, !all(is.na(audit$p.strata))),
        replication_sentences(replication)
      ))
    )
  )
}

# Whether the data gives the best rows their p-values, if they can tell.
is_as_searched <- function(rows, study, host) {
  study$sets <- utils::head(study$sets, 5)
  study[c("members", "lacks_sex")] <- lapply(study[c("members", "lacks_sex")], utils::head, 5)
  fits <- reproduces(utils::head(rows, 5), study, host)
  is.null(fits) || any(fits)
}

set_names_of <- function(hits, call) {
  members <- member_names(hits, call)
  vapply(seq_len(nrow(hits)), \(i) paste(setdiff(members[i, ], NA), collapse = " \u00d7 "), "")
}

# Columns with a line for each member of a set.
member_lines <- function(hits, call) {
  slots <- seq_len(ncol(member_names(hits, call)))
  lines_of <- function(prefix, after = NULL) {
    if (!all(paste0(prefix, slots) %in% names(hits))) {
      return(NULL)
    }
    lines <- lapply(slots, function(slot) {
      values <- hits[[paste0(prefix, slot)]]
      text <- values
      if (!is.null(after)) text <- paste0(values, ":", format_count(hits[[paste0(after, slot)]]))
      ifelse(is.na(values), "\u00a0", as.character(text))
    })
    text <- do.call(paste, c(lines, sep = "\n"))
    replace(text, !grepl("[^\u00a0\n]", text), NA)
  }
  list(
    SNPs = lines_of("snp"), Position = lines_of("chrom", "pos"), Gene = lines_of("gene"),
    Allele = lines_of("effect.allele")
  )
}

hits_table <- function(hits, effects, shown, call) {
  columns <- c(
    member_lines(effects, call),
    list(
      Class = effects[["class"]], Samples = effects$n, p = p_figures(hits$p.value),
      `Corrected p` = p_figures(hits$p.adjusted), Kind = hits[["kind"]]
    ),
    effect_figures(effects),
    list(Clumped = hits$n.clumped, Audit = sub("^$", "no\u00a0flag", hits$flags))
  )
  list(
    if (!is.null(shown)) html("p", shown),
    html_table(columns),
    html_note(
      "Each row leads a clump of linked sets. Its effect is that of the product of the allele",
      "counts, which can miss an interaction of another shape. Effects in the samples that were",
      "searched are overstated.", paste0(search_record(effects)$tested$text, ".")
    )
  )
}

explained_table <- function(rows, top, call) {
  if (nrow(rows) == 0) {
    return(NULL)
  }
  best <- utils::head(rows, top)
  list(
    html("h3", paste("Set aside:", count_of(nrow(rows), "row"), "with another explanation")),
    html_table(list(
      SNPs = set_names_of(best, call), p = p_figures(best$p.value),
      `Explained by` = best$explained.by
    ))
  )
}

overview_figures <- function(result) {
  if (nrow(result) < 2) {
    return(NULL)
  }
  has_sites <- all(c("chrom1", "pos1", "chrom2", "pos2") %in% names(result))
  n <- min(nrow(result), if ("snp3" %in% names(result)) 8 else 20)
  html_row(
    html_figure(
      plot_interaction_network(result, n), sprintf("The best %d rows, significant or not.", n),
      if (has_sites) 520 else 640, 380
    ),
    if (has_sites) {
      html_figure(plot_genome_map(result), "The best rows by their positions.", 450, 380)
    }
  )
}

set_replication <- function(table, top, call) {
  random <- if ("estimate.random" %in% names(table)) {
    list(
      `Random effects p` = p_figures(table$p.random),
      `Heterogeneity p` = p_figures(table$p.heterogeneity), `I2` = as_figures(table$i2, 2)
    )
  }
  lines <- member_lines(table, call)[c("SNPs", "Allele")]
  replication_section(table, lines, c(random, list(Note = table[["note"]])), top)
}

genotype_facts <- function(genotypes, record) {
  chromosomes <- setdiff(genotypes$snps[["chrom"]], NA)
  facts_table(c(
    Genotypes = paste(count_of(nrow(genotypes), "sample"), "by", count_of(ncol(genotypes), "SNP")),
    Chromosomes = if (length(chromosomes) > 0) format_count(length(chromosomes)),
    Analysed = record$data$outcome$text, Searched = count_of(record$data$n_features, "SNP")
  ))
}

hit_article <- function(hit, effect, name, study) {
  set <- match(setdiff(member_names(hit, NULL), NA), study$genotypes$snps$snp)
  shown <- labelled_calls(study$genotypes, study$model, set)
  html(
    "article", html("h3", name),
    html_note(
      sprintf("Corrected p %s.", p_figures(hit$p.adjusted)),
      if (hit$flags != "") paste0("Audit: ", hit$flags, "."),
      if (effect$note != "") paste0("Note: ", effect$note, ".")
    ),
    html_row(
      grid_figure(shown, effect[["class"]], name),
      cells_table(effect$cells[[1]], study$genotypes$snps[set, ])
    )
  )
}

cells_table <- function(cells, snps) {
  if (is.null(cells) || nrow(snps) > 3) {
    return(NULL)
  }
  cells$n <- cells[["n"]] %||% (cells$cases + cells$controls)
  n_hidden <- sum(cells$n < least_reported)
  # Differences from a small cell would give its values away.
  is_shown <- cells$n >= least_reported & all(cells$n[cells$reference] >= least_reported)
  if (!any(is_shown)) {
    return(NULL)
  }
  cells <- cells[is_shown, ]
  genotypes <- lapply(seq_len(nrow(snps)), \(i) genotype_labels(snps[i, ])[cells[[i]] + 1])
  # A trait's interval is that of its mean.
  is_trait <- "mean" %in% names(cells)
  effect <- effect_figures(if (is_trait) cells[c("estimate", "std.error")] else cells)
  effect[[1]][cells$reference] <- "reference"
  html(
    "div", class = "part",
    html_table(c(
      rlang::set_names(genotypes, snps$snp),
      list(
        Samples = cells$n, Cases = cells[["cases"]], Events = cells[["events"]],
        Mean = as_figures(cells[["mean"]])
      ),
      effect
    )),
    if (n_hidden > 0) html_note("Not shown: genotypes of under", least_reported, "samples.")
  )
}
