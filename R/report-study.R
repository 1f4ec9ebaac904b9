# The sections that both verbs' reports have.

# `facts` is a named vector of text.
facts_table <- function(facts) {
  html("table", unname(Map(
    \(name, fact) html("tr", html("td", class = "soft", name), html("td", fact)),
    names(facts), facts
  )))
}

qc_section <- function(record) {
  runs <- record$data[["qc"]]
  if (length(runs) == 0) {
    return(html("p", if (is_of_first_version(record)) {
      "Version 0.1.0 did not record the filters that came before a search."
    } else {
      "The result records no filter of samples or SNPs."
    }))
  }
  html_row(lapply(runs, function(run) {
    n_kept <- run$n - sum(run$n_dropped, na.rm = TRUE)
    dropped <- I(ifelse(is.na(run$n_dropped), "not checked", format_count(run$n_dropped)))
    html(
      "div", class = "part",
      html("h3", paste("Kept", format_count(n_kept), "of", count_of(run$n, run$noun))),
      html_table(list(`Dropped for` = run$reasons, Number = dropped))
    )
  }))
}

model_section <- function(result, record) {
  search <- record$settings$search
  run <- record$run
  facts <- c(
    Samples = record$data$outcome$text,
    Model = paste(describe_model(record, in_words)[-1], collapse = "\n"),
    Method = method_in_words(record),
    Parameters = describe_parameters(search), Test = record$settings$test,
    Searched = if (!is_tested(search)) {
      paste(format_count(round(run$distinct_sets)), "of", count_of(record$data$n_sets, "set"))
    },
    Result = if (has_verdict(record)) describe_significant(record, noun_of(result))
  )
  if (length(record$data$adjusted_for) == 0) {
    facts[["Model"]] <- trimws(paste0("Without covariates\n", facts[["Model"]]))
  }
  facts_table(facts[facts != ""])
}

method_in_words <- function(record) {
  name <- record$settings$search$name
  if (name != "auto") {
    return(name)
  }
  paste0("Tests of own effects", if (!isTRUE(record$findings$lacks_pairs)) " and of interactions")
}

has_verdict <- function(record) !is.na(record$findings$n_significant)

noun_of <- function(result) {
  is_pair <- search_record(result)$settings$order == 2
  if (inherits(result, "swarmomics_genes")) "gene" else if (is_pair) "pair" else "set"
}

describe_parameters <- function(search) {
  values <- unclass(search)[setdiff(names(search), c("name", "engine"))]
  values <- Filter(\(value) is.atomic(value) && length(value) %in% 1:4, values)
  as_words <- \(value) paste(if (is.double(value)) signif(value, 4) else value, collapse = "/")
  toString(sprintf("%s = %s", names(values), vapply(values, as_words, "")))
}

qq_section <- function(result, record) {
  if (!has_qq(result)) {
    return(html("p", if (is_of_first_version(record)) {
      "Version 0.1.0 did not keep the p-values for a QQ plot. Run the search again to get one."
    } else {
      "This method gives scores rather than a test of every gene, so there is no QQ plot."
    }))
  }
  caption <- paste(
    "Each p-value against the one that chance would give at its rank. An inflation factor near 1",
    "means that the model fits. Many true effects raise it, as does confounding; sparse data and",
    "conservative corrections lower it.",
    if (noun_of(result) != "gene" && record$data$n_sets > record$settings$top + 1) {
      "Beyond the best rows, it shows sets that were drawn at random."
    }
  )
  html_figure(plot_qq(result), caption, 480, 380)
}

# The rows to clump: the significant ones, or else the best.
reported_rows <- function(result, n_best) {
  significant <- which(result$p.adjusted <= significance_level)
  if (length(significant) > 0) result[significant, ] else utils::head(result, n_best)
}

# The hits that are shown where none is significant.
n_shown_anyway <- 3

# `leads` are all the clumped rows, and `names` those of the best.
state_verdict <- function(result, leads, names, is_significant) {
  record <- search_record(result)
  noun <- noun_of(result)
  n_found <- record$findings$n_significant
  if (!is_significant) {
    subject <- if (n_found > 0) "None of the rows in this report" else paste("No", noun)
    return(paste(subject, "is significant after correction."))
  }
  n <- sum(leads$n.clumped)
  paste0(
    if (n < n_found) "Among the rows in this report, ",
    if (n >= n_found && isTRUE(record$findings$is_cut_off)) "More than ",
    count_of(n, noun), if (n == 1) " is" else " are", " significant after correction",
    if (n == 1) ": " else sprintf(", in %s. The strongest is ", count_of(nrow(leads), "signal")),
    names[[1]], "."
  )
}

describe_shown <- function(n_shown, n_leads, is_significant) {
  if (!is_significant) {
    "None of these is significant: they are only the best, and noise has a best too."
  } else if (n_shown < n_leads) {
    sprintf("These are the best %d of %s.", n_shown, count_of(n_leads, "signal"))
  }
}

# `first` has the columns that name the rows, and `last` any that follow the p-values.
replication_section <- function(table, first, last, top) {
  tested <- optional_record(table)$tested
  columns <- c(
    first, list(Class = table[["class"]], Cohorts = table[["n.cohorts"]], Samples = table[["n"]]),
    list(p = p_figures(table$p.value), `Corrected p` = p_figures(table[["p.adjusted"]])),
    effect_figures(table), list(`Effect's p` = p_figures(table[["p.additive"]])), last
  )
  list(
    html_note(
      if (!is.null(tested)) paste0(tested$text, "."),
      if (isTRUE(tested$shares_samples)) {
        "Some of these samples may have been searched, so this is no independent replication."
      },
      if (!all(is.na(table[["p.additive"]]))) {
        "The first p tests an interaction of any shape. The effect's p tests only the effect shown,
         that of the product of the allele counts."
      },
      if (nrow(table) > top) sprintf("The first %d of %s.", top, count_of(nrow(table), "row"))
    ),
    if (nrow(table) > 0) html_table(lapply(columns, utils::head, top))
  )
}

# NULL if no cell is large enough to show.
grid_figure <- function(shown, class, name) {
  order <- length(shown$members)
  if (order > max_grid_members || max(table(shown$members)) < least_reported) {
    return(NULL)
  }
  html_figure(
    plot_set_grid(shown, class, least_reported) + labs(caption = NULL),
    paste("The outcome by", name), c(310, 420, 760, 860)[[order]], c(170, 310, 400, 700)[[order]],
    shows_caption = FALSE
  )
}
