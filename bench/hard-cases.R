# Work that is harder than a plain scan, each as a multiple of its plain counterpart's time, on
# simulated data and one thread. With EARLIER set to a library that holds an earlier build, each
# case is timed there too.
# Usage: Rscript bench/hard-cases.R [pattern]

source("bench/common.R")
`%||%` <- rlang::`%||%`

find <- function(study, ..., y = study$y) find_interactions(study$x, y, ..., threads = 1)

noise_study <- function(n_snps, n_samples = 2000, ...) {
  list(
    x = as_genotypes(noise_calls(n_samples, n_snps, ...)), y = rep(0:1, n_samples / 2),
    covariates = matrix(rnorm(10 * n_samples), n_samples) + 0.1 * rep(0:1, n_samples / 2)
  )
}

# Each case gives the calls to time: the `hard` one, and perhaps a `plain` one.
against_joint <- function(study, ...) {
  list(hard = \() find(study, ...), plain = \() find(study, ..., test = "joint"))
}

high_order <- function(order, n_snps) {
  \() against_joint(noise_study(n_snps), order = order, method = "exhaustive")
}

sweep <- function(order) {
  \() against_joint(noise_study(3000), order = order, method = search_sweep(3e7 / 4^(order - 4)))
}

adjusted_triples <- function(adjustment) {
  function() {
    study <- noise_study(1500)
    triples <- \(...) find(study, order = 3, method = "exhaustive", ...)
    list(hard = \() do.call(triples, adjustment(study)), plain = triples)
  }
}

gene_levels <- function(n_levels) {
  function() {
    omics <- simulate_omics(15000, layers = "expression")
    rank <- \(k) \() rank_genes(bin_features(omics, list(expression = k)), threads = 1)
    list(hard = rank(n_levels), plain = rank(3))
  }
}

odd_snps <- function(change) {
  function() {
    study <- noise_study(10000)
    odd <- replace(study, "x", list(as_genotypes(change(unname(as.matrix(study$x))))))
    list(hard = \() find(odd), plain = \() find(study, test = "joint"))
  }
}

follow_up <- function(verb) {
  function() {
    study <- noise_study(40, 20000)
    hits <- find(study, top = 30)
    list(hard = \() verb(study$x, hits, study$y, covariates = study$covariates, threads = 1))
  }
}

cases <- list(
  "interaction, order 3" = high_order(3, 1500),
  "interaction, order 4" = high_order(4, 180),
  "interaction, order 5" = high_order(5, 64),
  "interaction, order 6" = high_order(6, 36),
  "sweep, order 4" = sweep(4), "sweep, order 5" = sweep(5), "sweep, order 6" = sweep(6),
  "triples, two strata" = adjusted_triples(\(study) {
    list(strata = rbinom(2000, 1, 0.4 + 0.2 * study$y))
  }),
  "triples, ten covariates" = adjusted_triples(\(study) study["covariates"]),
  "ten covariates, 20,000 x 2000" = function() {
    study <- noise_study(2000, 20000)
    list(hard = \() find(study, covariates = study$covariates), plain = \() find(study))
  },
  "100 strata" = function() {
    study <- noise_study(1000)
    list(hard = \() find(study, strata = sample(100, 2000, TRUE)), plain = \() find(study))
  },
  "permutations, ten covariates" = function() {
    study <- noise_study(1500)
    list(
      hard = \() find(study, permutations = 999, covariates = study$covariates),
      plain = \() find(study, permutations = 999)
    )
  },
  "permutations" = function() {
    # The scan alone has 100 times the pairs, so a call's own cost does not flatter the ratio.
    study <- noise_study(25000)
    list(
      hard = \() find(study, snps = 1:2500, permutations = 999), plain = \() find(study),
      plain_share = 0.01
    )
  },
  "genes, 4 levels" = gene_levels(4), "genes, 8 levels" = gene_levels(8),
  "rare SNPs" = odd_snps(\(calls) noise_calls(nrow(calls), ncol(calls), c(0.001, 0.01))),
  "monomorphic SNPs" = odd_snps(\(calls) calls * (col(calls) %% 10 == 0)),
  "duplicate SNPs" = odd_snps(\(calls) calls[, rep_len(1:20, ncol(calls))]),
  "test_interactions(), 30 rows" = follow_up(test_interactions),
  "audit_interactions(), 30 rows" = follow_up(audit_interactions),
  "filter_snps(r2)" = function() {
    study <- noise_study(30000)
    list(hard = \() filter_snps(study$x, r2 = 0.2, threads = 1))
  },
  "epiACO" = function() {
    study <- noise_study(1e5)
    list(hard = \() find(study, method = "epiaco"), plain = \() find(study, method = "ieaco"))
  },
  "pairs, 50,000 x 12,000" = function() {
    study <- noise_study(12000, 50000)
    list(hard = \() find(study))
  },
  "pairs, 2000 x 20,000" = function() {
    study <- noise_study(20000)
    list(hard = \() find(study))
  }
)

# Quick calls are repeated, and the least time is kept.
least_seconds <- function(run) {
  once <- \() processor_seconds(run())
  first <- once()
  if (first < 3) min(first, once()) else first
}

time_case <- function(name, roles = c("hard", "plain")) {
  calls <- withr::with_seed(1, cases[[name]]())
  times <- vapply(calls[roles], \(run) if (is.null(run)) NA else least_seconds(run), 1)
  names(times) <- roles
  times * ifelse(roles == "plain", calls$plain_share %||% 1, 1)
}

in_earlier_build <- function(name) {
  if (!nzchar(Sys.getenv("EARLIER"))) {
    return(NA)
  }
  libraries <- paste0("R_LIBS=", shQuote(Sys.getenv("EARLIER")))
  arguments <- shQuote(c("bench/hard-cases.R", "--one", name))
  as.numeric(system2(file.path(R.home("bin"), "Rscript"), arguments, TRUE, env = libraries))
}

arguments <- c(commandArgs(trailingOnly = TRUE), "")
if (arguments[[1]] == "--one") {
  cat(time_case(arguments[[2]], "hard"))
} else if (sys.nframe() == 0) {
  for (name in grep(arguments[[1]], names(cases), value = TRUE)) {
    times <- time_case(name)
    cat(sprintf(
      "%-32s %7.2f s %7.2f times the plain call %7.2f times as fast as earlier\n", name,
      times[["hard"]], times[["hard"]] / times[["plain"]], in_earlier_build(name) / times[["hard"]]
    ))
  }
}
