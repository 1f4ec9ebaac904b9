# How long a search will take, from its size and kind alone. The rates are good to a factor of about
# three on a current processor.

# A search that should take longer says so before it starts.
long_search_seconds <- 3600

#' Estimate the size of an exhaustive scan
#'
#' Extrapolates from scans of simulated data on one processor. Times are good to a factor of about
#' three. See `vignette("large-studies")`.
#'
#' @param n_samples,n_snps,order,permutations Numbers, which are recycled.
#' @param test,top As in [find_interactions()].
#' @param family `"binary"`, `"quantitative"`, `"survival"` or `"classes"`, which is taken as three.
#' @param adjusted Whether there are covariates or strata.
#' @param missing Whether any call is missing.
#' @returns A tibble with those columns, as `n.samples` and `n.snps`, and `sets`, `core.hours` (the
#'   time on one thread) and `memory.gb` (to hold all the genotypes, which a search of a file need
#'   not).
#' @examples
#' estimate_scan(20000, c(1e5, 5e5))
#' @export
estimate_scan <- function(n_samples, n_snps, order = 2, permutations = 0, test = "interaction",
                          family = "binary", adjusted = FALSE, missing = FALSE, top = 1000) {
  check_choice(test, c(kind_tests, "pattern"))
  check_choice(family, setdiff(family_names, "auto"))
  check_flag(adjusted)
  check_flag(missing)
  check_number(top, 1, Inf)
  sizes <- list(n_samples = n_samples, n_snps = n_snps, order = order, permutations = permutations)
  limits <- list(c(2, max_samples), c(2, max_snps), c(2, max_order), c(0, max_permutations))
  for (i in seq_along(sizes)) {
    for (value in sizes[[i]] %||% list(NULL)) {
      check_number(value, limits[[i]][[1]], limits[[i]][[2]], whole = TRUE, arg = names(sizes)[[i]])
    }
  }
  if (!all(lengths(sizes) %in% c(1, max(lengths(sizes))))) {
    abort("The arguments must be equally long, or one number.")
  }
  sets <- choose(n_snps, order)
  y <- new_outcome(list(), family, list(), "")
  scans <- 1 + permutations * ifelse(order == 2 & !adjusted, cost_of_permutation(y), 1)
  tibble(
    n.samples = n_samples, n.snps = n_snps, order = order, permutations = permutations, sets = sets,
    core.hours = sets * scans * scanned_seconds(n_samples, order, test, y, adjusted) / 3600,
    memory.gb = 0.2 + 2.5 * n_snps * as.numeric(n_samples) / 4 / 1e9
  )
}

# Of a permutation on the path that counts many at once, in scans.
cost_of_scanned_outcome <- 0.35

cost_of_permutation <- function(y) if (inherits(y, "binary_outcome")) cost_of_scanned_outcome else 1

# For one set, on one thread.
scanned_seconds <- function(n_samples, order, test = "joint", y = NULL, is_adjusted = FALSE) {
  costs <- scan_costs(y)
  nanoseconds <- costs[[if (test == "interaction") test else "other"]][order - 1]
  1e-9 * nanoseconds * (1000 + n_samples) / 3000 * if (is_adjusted) costs$adjustment else 1
}

# The nanoseconds for a set of 2000 samples, from order 2 up, and what an adjustment multiplies them
# by. `Rscript bench/scan-costs.R` compares them with a scan's.
scan_costs <- function(y) UseMethod("scan_costs")

# Tables that are counts, as of two classes or several.
#' @export
scan_costs.default <- function(y) {
  list(interaction = c(9, 40, 290, 1700, 6300), other = c(7, 25, 110, 540, 2400), adjustment = 2.5)
}

#' @export
scan_costs.quantitative_outcome <- function(y) {
  list(
    interaction = c(18, 95, 520, 4400, 45000), other = c(15, 75, 380, 3900, 33000), adjustment = 1.5
  )
}

#' @export
scan_costs.survival_outcome <- scan_costs.quantitative_outcome

inform_if_long <- function(seconds, threads) {
  if (seconds / threads > long_search_seconds) {
    inform(c(
      "This will take roughly {format_duration(seconds / threads)} on
       {count_of(threads, 'thread')}.",
      i = "See {.code vignette(\"large-studies\", \"swarmomics\")} to save its progress or split
           it."
    ))
  }
}

format_duration <- function(seconds) {
  units <- c(second = 1, minute = 60, hour = 3600, day = 86400, year = 365 * 86400)
  unit <- units[max(1, which(seconds >= 2 * units))]
  count_of(signif(seconds / unit, 2), names(unit))
}

# For one set of a study, where ants or particles visit it.
scattered_seconds <- function(study) {
  1e-9 * (350 + (100 + 0.07 * length(study$rows)) * 3^(study$order * study$n_digits - 2))
}

# Likewise in a scan, whose tiles hold features of up to three levels.
tiled_seconds <- function(study) {
  if (study$n_digits > 1) {
    return(scattered_seconds(study))
  }
  test <- study[["test"]] %||% "joint"
  length(core_outcomes(study$y)) *
    scanned_seconds(length(study$rows), study$order, test, study$y, nrow(study$design) > 0)
}
