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
  y <- new_outcome(list(), if (family == "classes") "binary" else family, list(), "")
  scan <- list(
    n_samples = n_samples, n_partners = n_snps, order = order, n_sets = choose(n_snps, order),
    test = test, costs = scan_costs(y), n_outcomes = if (family == "classes") 3 else 1,
    is_adjusted = adjusted, has_missing = missing
  )
  per_permutation <- ifelse(
    order == 2 & family == "binary", cost_of_scanned_outcome * scan_seconds(scan, 0),
    scan_seconds(scan, 1)
  )
  preparing <- 0.03 + 2e-8 * n_samples * n_snps
  tibble(
    n.samples = n_samples, n.snps = n_snps, order = order, permutations = permutations,
    sets = scan$n_sets,
    core.hours = (preparing + scan_seconds(scan, top) + permutations * per_permutation) / 3600,
    memory.gb = 0.2 + copies_in_memory * n_snps * as.numeric(n_samples) / 4 / 1e9
  )
}

# Of a permutation on the path that counts many at once, in scans.
cost_of_scanned_outcome <- 0.3

# What an outcome multiplies the costs for two classes by: of `counting` a set, and that again for
# covariates; of `testing` a set that passes; and of a row's `fits`, without and with covariates.
# A row's fits cost `growth` times as much for each further member. These and the numbers below were
# fitted to `bench/grid.R`.
scan_costs <- function(y) UseMethod("scan_costs")

#' @export
scan_costs.default <- function(y) {
  list(counting = 1, covariates = 2.5, testing = 1, fits = c(0, 19), growth = 1.5)
}

#' @export
scan_costs.quantitative_outcome <- function(y) {
  list(counting = 3, covariates = 1.2, testing = 2.8, fits = c(0, 8), growth = 1.5)
}

#' @export
scan_costs.survival_outcome <- function(y) {
  list(counting = 3, covariates = 1.2, testing = 1, fits = c(25, 100), growth = 2.4)
}

# For one set of a `scan` in full tiles, on one thread.
set_seconds <- function(scan) {
  above <- scan$order - 2
  plain <- 6.5e-9 * 3^above * (1000 + scan$n_samples) / 3000
  plain * scan$n_outcomes * scan$costs$counting * scan$costs$covariates^scan$is_adjusted *
    2.2^scan$has_missing * 1.2^((1 + above) * (scan$test == "interaction"))
}

# Of a scan that keeps `top` rows: counting the sets, testing those that pass, and fitting rows.
scan_seconds <- function(scan, top) {
  above <- scan$order - 2
  is_interaction <- scan$test == "interaction"
  costs <- scan$costs
  # Few partners leave tiles part empty.
  counting <- scan$n_sets * set_seconds(scan) * (1 + 110 * scan$order / scan$n_partners)
  if (top == 0) {
    return(counting)
  }
  fits <- costs$fits[[1 + scan$is_adjusted]]
  n_kept <- pmin(scan$n_sets, if (fits > 0) 4 * top + min(3000, 200 * top) else top)
  n_tested <- n_kept * (1 + log(pmax(scan$n_sets / n_kept, 1)))
  testing <- 5e-6 * n_tested * costs$testing * 1.8^(above + is_interaction)
  n_spare <- if (fits > 0) min(top, 10) * 5 * 2^(above * is_interaction) else 0
  fitting <- 1.5e-5 * pmin(scan$n_sets, top + n_spare) * costs$growth^above *
    pmax(1, fits * (1000 + scan$n_samples) / 3000)
  # Each class's rows are fitted again for every class.
  counting + scan$n_outcomes * (testing + scan$n_outcomes * fitting)
}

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

# What decides the cost of scanning a study.
scan_of <- function(study) {
  some <- study$packed[, thinned(study$columns, 20), drop = FALSE]
  list(
    n_samples = length(study$rows), n_partners = length(study$partners), order = study$order,
    n_sets = study$n_sets, test = study[["test"]] %||% "joint", costs = scan_costs(study$y),
    n_outcomes = length(core_outcomes(study$y)), is_adjusted = nrow(study$design) > 0,
    has_missing = anyNA(unpack_cpp(some, study$n_rows))
  )
}
