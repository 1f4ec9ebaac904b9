# The measures of a SNP's quality that filter_snps() compares with its limits.

# What is known of the samples, and `count(is_counted, columns)`: a row for each SNP of its samples
# at levels 0, 1, 2 and missing.
new_census <- function(genotypes, y, strata, sex, host, call) {
  samples <- genotypes$samples
  no_parent <- function(names) {
    column <- match(TRUE, plain_name(names(samples)) %in% names)
    parent <- if (is.na(column)) character(nrow(samples)) else as_text(samples[[column]])
    is.na(parent) | grepl("^(|[.]|0([.]0+)?([eE][+]?0+)?)$", parent, perl = TRUE)
  }
  is_founder <- no_parent(c("father", "pat")) & no_parent(c("mother", "mat"))
  chrom <- chromosomes_of(genotypes)
  sex <- sex_if_needed(sex, genotypes, any(chrom %in% c("X", "Y")), call)
  tally <- \(rows, columns) count_levels(genotypes$packed, nrow(samples), rows, columns, host)
  everyone <- tally(seq_len(nrow(samples)), seq_len(ncol(genotypes)))
  levels <- true_levels(everyone)
  everyone <- everyone[, levels, drop = FALSE]
  count <- \(rows, columns) tally(rows, columns)[, levels, drop = FALSE]
  list(
    groups = if (!is.null(y)) lapply(core_outcomes(y), outcome_groups),
    is_baseline = if (is.null(y)) TRUE else is_baseline(y),
    quality = \() sites_with_quality(genotypes)[["quality"]] %||% rep(NA, ncol(genotypes)),
    is_founder = is_founder | !any(is_founder),
    is_male = if (!is.null(sex)) (is_male(sex) %||% (sex == "1")) %in% TRUE,
    mating = find_mating(everyone[!chrom %in% c("X", "Y", "MT"), , drop = FALSE]),
    stratum = if (!is.null(strata)) {
      vctrs::vec_group_id(sample_values(strata, genotypes, "strata", call))
    },
    on_x = chrom %in% "X", on_y = chrom %in% "Y", in_mitochondria = chrom %in% "MT",
    count = function(is_counted, columns) {
      rows <- which(rep_len(is_counted, nrow(samples)))
      if (length(rows) == nrow(samples)) everyone[columns, , drop = FALSE] else count(rows, columns)
    },
    exact_p = \(counts) exact_p_cpp(counts, host)
  )
}

# NULL if no outcome is given and the data has none.
optional_outcome <- function(genotypes, outcome, case, family, call) {
  if (is.null(outcome) && is.null(case) && family == "auto") {
    own <- genotypes$samples[plain_name(names(genotypes$samples)) %in% outcome_column_names]
    if (ncol(own) != 1 || nlevels(as_classes(without_plink_zeros(own[[1]]))) != 2) {
      return(NULL)
    }
    outcome <- without_plink_zeros(own[[1]])
  }
  suppressMessages(resolve_outcome(outcome, case, genotypes, family = family, call = call))
}

# Counts among the samples that have each SNP's chromosome.
count_carriers <- function(census, is_counted, columns) {
  counts <- census$count(is_counted, columns)
  on_y <- census$on_y[columns] & !is.null(census$is_male)
  if (any(on_y)) {
    counts[on_y, ] <- census$count(is_counted & census$is_male, columns[on_y])
  }
  counts
}

snp_measures <- list(
  quality = \(census, columns) coalesce(census$quality()[columns], rep(1, length(columns))),
  call_rate = function(census, columns) {
    counts <- count_carriers(census, TRUE, columns)
    1 - counts[, 4] / pmax(counts[, 1] + counts[, 2] + counts[, 3] + counts[, 4], 1)
  },
  missing_p = function(census, columns) {
    missing_and_called <- function(is_counted) {
      counts <- count_carriers(census, is_counted, columns)
      cbind(counts[, 4], counts[, 1] + counts[, 2] + counts[, 3])
    }
    by_group <- lapply(unname(census$groups), function(group) {
      census$exact_p(cbind(missing_and_called(group), missing_and_called(!group)))
    })
    pmin(1, length(by_group) * do.call(pmin, by_group))
  },
  hwe_p = function(census, columns) {
    is_tested <- census$is_founder & census$is_baseline
    is_untested <- (census$on_x | census$on_y | census$in_mitochondria)[columns]
    on_x <- census$on_x[columns] & !is.null(census$is_male)
    p_among <- function(is_counted) {
      counts <- census$count(is_counted, columns)
      counts[is_untested, ] <- 0L
      if (any(on_x)) {
        counts[on_x, ] <- census$count(is_counted & !census$is_male, columns[on_x])
      }
      census$exact_p(counts[, 1:3, drop = FALSE])
    }
    stratum <- census$stratum %||% 1
    by_stratum <- lapply(unique(stratum), \(each) p_among(is_tested & stratum == each))
    pmin(1, length(by_stratum) * do.call(pmin, by_stratum))
  },
  maf = function(census, columns) {
    counts <- count_carriers(census, census$is_founder, columns)
    on_x <- census$on_x[columns] & !is.null(census$is_male)
    if (any(on_x)) {
      males <- census$count(census$is_founder & census$is_male, columns[on_x])
      counts[on_x, ] <- counts[on_x, ] - males * rep(c(0.5, 1, 0.5, 0), each = sum(on_x))
    }
    first <- 2 * counts[, 3] + counts[, 2]
    second <- 2 * counts[, 1] + counts[, 2]
    pmin(first, second) / pmax(first + second, 1)
  }
)
