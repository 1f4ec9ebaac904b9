# How the follow-ups keep one another's columns.

# The columns that have a value for each member of a set, such as `pos2`.
member_column_pattern <- "^(chrom|pos|gene|distance)[0-9]$"

# Those that describe one test of a set. A later test replaces them all.
tested_columns <- c(
  "n", "statistic", "df", "df.residual", "p.value", "neg.log10.p", "p.adjusted", "fdr", "p.joint",
  "p.conditional", "p.interaction", "estimate", "std.error", "p.additive", "odds.ratio",
  "hazard.ratio", "conf.low", "conf.high", "note", "cells", "contrast"
)

# Those that only a pooling has.
pooling_columns <- c(
  "n.cohorts", "estimate.random", "std.error.random", "p.random", "tau2", "q", "p.heterogeneity",
  "i2"
)

effect_summary <- c("n", "estimate", "std.error", "p.value")

# One text for each set, whatever the order of its members.
set_keys <- function(members, class = NULL) {
  in_order <- \(i) paste(sort(members[i, ], method = "radix"), collapse = "\n")
  paste0(vapply(seq_len(nrow(members)), in_order, ""), if (length(class) > 0) paste0("\n", class))
}

# Adds to `table` the columns of some `sources` that it lacks, but for those `left_out`. Each set
# takes its value from the first source that has the set, and each member from the first that has
# the SNP.
carry_columns <- function(table, sources, left_out, call) {
  members <- member_names(table, call)
  theirs <- lapply(sources, member_names, call)
  has_class <- all(vapply(c(list(table), sources), rlang::has_name, NA, "class"))
  keys_of <- \(rows, members) set_keys(members, if (has_class) rows$class)
  keys <- Map(keys_of, sources, theirs)
  own_keys <- keys_of(table, members)
  for (name in setdiff(unlist(lapply(sources, names)), c(names(table), left_out))) {
    slot <- if (grepl(member_column_pattern, name)) as.integer(sub("[a-z]+", "", name))
    table[[name]] <- if (isTRUE(slot <= ncol(members))) {
      columns <- lapply(theirs, \(snps) paste0(sub("[0-9]", "", name), seq_len(ncol(snps))))
      values <- Map(\(rows, names) lapply(names, \(name) rows[[name]]), sources, columns)
      snps <- lapply(theirs, matrix_columns, "snp")
      look_up(members[, slot], do.call(c, unname(snps)), do.call(c, unname(values)))
    } else {
      look_up(own_keys, keys, lapply(sources, `[[`, name))
    }
  }
  sites_first(table)
}

# `keys` and `values` are lists of vectors. Values of another type than the first's are passed over.
look_up <- function(wanted, keys, values) {
  # A column that is empty in a file comes back as logical, whatever it was.
  first <- Find(\(x) !all(is.na(x)), values) %||% Find(Negate(is.null), values)
  is_alike <- \(x) is.numeric(x) && is.numeric(first) || identical(class(x), class(first))
  is_usable <- vapply(values, is_alike, NA)
  rows <- match(wanted, unlist(keys[is_usable], use.names = FALSE), incomparables = NA)
  vctrs::vec_slice(vctrs::vec_c(!!!unname(values[is_usable])), rows)
}

sites_first <- function(table) {
  table[order(!grepl("^snp[0-9]$", names(table)), !grepl("^(chrom|pos)[0-9]$", names(table)))]
}

# `chrom1`, `pos1`, `chrom2`, ..., if the `snps` have positions.
member_sites <- function(sets, snps) {
  if (all(c("chrom", "pos") %in% names(snps))) {
    sites <- c(member_columns(sets, snps$chrom, "chrom"), member_columns(sets, snps$pos, "pos"))
    sites[order(rep(seq_len(ncol(sets)), 2))]
  }
}

# Copies of some columns under a prefix, before a later step replaces them. The first copy stays.
with_copies <- function(hits, columns, prefix) {
  columns <- columns[columns %in% names(hits) & !paste0(prefix, columns) %in% names(hits)]
  with_columns(hits, rlang::set_names(.subset(hits, columns), sprintf("%s%s", prefix, columns)))
}

# What the search found, and the pooled effect, which a test or a pooling would replace.
with_earlier_results <- function(hits) {
  if ("n.cohorts" %in% names(hits)) {
    hits <- with_copies(hits, c(effect_summary, pooling_columns), "pooled.")
    hits[setdiff(names(hits), pooling_columns)]
  } else if (!"estimate" %in% names(hits)) {
    with_copies(hits, c("p.value", "p.adjusted", "fdr"), "search.")
  } else {
    hits
  }
}

# Corrects the `log_p` of a later test. Samples that were searched need the correction for all the
# search's sets, and new ones only for the rows. Where the search's verdict holds, it stays.
correct_again <- function(table, log_p, record, shares_samples) {
  is_same <- (abs(table$p.value - table$search.p.value) <= 1e-6 * table$p.value) %in% TRUE
  if (!shares_samples && !any(is_same & table$p.value > 0 & table$p.value < 1)) {
    p <- exp(log_p)
    return(list(p.adjusted = stats::p.adjust(p, "holm"), fdr = stats::p.adjust(p, "BH")))
  }
  n_sets <- record$data$n_sets %||% implied_n_sets(table)
  holds <- is_same | (!is.na(table[["explained.by"]] %||% NA) & !is.na(log_p))
  list(
    p.adjusted = ifelse(holds, table[["search.p.adjusted"]] %||% NA, bonferroni(log_p, n_sets)),
    fdr = ifelse(holds, table[["search.fdr"]] %||% NA, false_discovery_rate(log_p, n_sets))
  )
}

# What the search's own correction multiplied by, for a table that has lost its record.
implied_n_sets <- function(table) {
  adjusted <- table[["search.p.adjusted"]]
  factors <- (adjusted / table$search.p.value)[which(adjusted < 1 & table$search.p.value > 0)]
  if (length(factors) > 0) max(min(factors), nrow(table)) else NA
}

# A table of effects, with the columns `wanted` of a search brought up to date with its `log_p`. It
# keeps the search's `record`, in which `tested` says what it was last tested on.
as_effects <- function(table, log_p, wanted, record, tested) {
  current <- list(neg.log10.p = 0 - log_p / log(10))
  if ("search.p.value" %in% names(table)) {
    current <- c(current, correct_again(table, log_p, record, tested$shares_samples))
  }
  current <- lapply(current[intersect(names(current), wanted)], as.numeric)
  table <- tibble::add_column(table, !!!current, .after = "p.value")
  if (is.null(record)) {
    return(table)
  }
  record$tested <- tested
  new_result(table, record, c("swarmomics_effects", "swarmomics_interactions"))
}

#' @export
print.swarmomics_effects <- function(x, ...) {
  cat_line("{search_record(x)$tested$text}")
  shown <- paste0(
    "^(snp[0-9]|gene[0-9]|class|n|n.cohorts|estimate|std.error|.*ratio|p.value|p.adjusted|",
    "p.heterogeneity|flags|note)$"
  )
  print_table(x, grep(shown, names(x), value = TRUE, invert = TRUE), ...)
  invisible(x)
}
