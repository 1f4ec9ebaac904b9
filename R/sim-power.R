#' Compare searches on simulated data
#'
#' Simulates data sets with [simulate_epistasis()], and runs every method on each. The defaults are
#' the IEACO paper's study, with three controls added: see `vignette("power-study")`.
#'
#' A data set with `k` planted sets counts towards:
#'
#' * *power*, by how many of them are among the first `k` rows.
#' * *recall*, by how many of them the method reports. A colony reports its `selected` rows, and the
#'   other methods their significant ones. Only the first `top` rows count.
#' * *precision*, by how many of the reported rows are planted sets.
#'
#' Intervals are Wilson's at 95%, widened for the likeness of results within a data set.
#'
#' @param models Numbers of the paper's models, an [epistasis_model()], or a list of these with
#'   names for the table. An element that holds several models plants them in one data set. All must
#'   have the same order.
#' @param n_snps One or more numbers of SNPs.
#' @param methods Names of searches, or a list of names and searches with names for the table.
#'   `"pattern"` and `"interaction"` are the exhaustive search under those tests.
#' @param datasets The number of data sets for each model and size.
#' @param ... Passed to [simulate_epistasis()], such as `n_cases` or `missing`.
#' @param runs How often each method is run on each data set.
#' @param test The test that ranks each method's sets.
#' @param evaluations The budget of each stochastic method that is given by name. By default the
#'   paper's: 500 ants for up to 500 SNPs and 200 for more, for a fifth as many iterations as SNPs.
#'   AntEpiSeeker's second stage comes on top of it, as in the paper.
#' @param top The number of rows of each search that are looked at.
#' @param threads The number of data sets that are worked on at once, where R can fork. Elsewhere,
#'   the threads of each search.
#' @inheritParams find_interactions
#' @returns A tibble with a row for each `model`, `n.snps` and `method`:
#' * `power`, `recall`, `precision`: shares, each with its interval, as in `power.low` and
#'   `power.high`. Precision is `NA` if nothing was reported.
#' * `power.sd`: with several `runs`, the standard deviation of one run's power.
#' * `reported`, `evaluations`, `seconds` of processor time: means for one search; and `seconds.sd`.
#'
#' The attribute `"trials"` has a row for each search, for paired comparisons: its data set
#' (`unit`), `model`, `n.snps`, `method` and `run`, and the counts `planted`, `first`, `true` and
#' `reported`.
#'
#' [compare_methods()] tests the differences, and [autoplot()][plot_power()] draws them.
#' @examples
#' set.seed(1)
#' power_study(c(4, 8), n_snps = 200, methods = c("ieaco", "exhaustive"), datasets = 3, threads = 1)
#' @export
power_study <- function(models = 1:8, n_snps = c(500, 5000),
                        methods = c(
                          "aco", "antepiseeker", "antminer", "epiaco", "ieaco", "random",
                          "exhaustive", "pattern"
                        ),
                        datasets = 100, ..., runs = 1, test = "joint", evaluations = NULL,
                        top = 100, threads = NULL, shard = NULL, checkpoint = NULL,
                        BPPARAM = NULL, n_shards = NULL) { # nolint: object_name_linter.
  call <- current_env()
  split <- new_split(shard, checkpoint, BPPARAM, n_shards, threads)
  scenarios <- as_scenarios(models, call)
  if (!is.numeric(n_snps) || length(n_snps) == 0 || anyDuplicated(n_snps)) {
    abort("{.arg n_snps} must be different numbers, not {describe_value(n_snps)}.")
  }
  for (size in n_snps) check_number(size, 2, max_snps, whole = TRUE, arg = "n_snps")
  check_number(datasets, 1, max_permutations, whole = TRUE)
  check_number(runs, 1, 1e4, whole = TRUE)
  check_number(evaluations, 100, max_evaluations, whole = TRUE, allow_null = TRUE)
  check_number(top, max(lengths(scenarios)), max_top, whole = TRUE)
  simulation <- list(...)
  known <- setdiff(names(formals(simulate_epistasis)), c("models", "n_snps", "threads"))
  rlang::inject(check_dots_empty(!!!simulation[!rlang::names2(simulation) %in% known]))

  order <- length(scenarios[[1]][[1]]$maf)
  inputs <- list(
    scenarios = scenarios, simulation = simulation, order = order, runs = runs, top = top,
    units = expand.grid(
      dataset = seq_len(datasets), model = seq_along(scenarios), size = seq_along(n_snps)
    ),
    n_snps = n_snps,
    contenders = lapply(n_snps, as_contenders, methods, test, evaluations, order, call)
  )
  identity <- list(inputs, lapply(c(list(simulation, scenarios), inputs$contenders), names))
  seconds <- datasets * length(scenarios) * runs * length(methods) * sum(0.02 + 4e-5 * n_snps)
  job <- new_job(
    "power_study", inputs, identity, seconds, max(2, nrow(inputs$units)), is_random = TRUE
  )
  run_job(job, split, new_host("Simulating", threads), call)
}

# A named list, with a list of models for each kind of data set.
as_scenarios <- function(models, call) {
  models <- if (inherits(models, "epistasis_model")) list(models) else as.list(models)
  scenarios <- lapply(models, as_models, call)
  orders <- unique(lengths(lapply(unlist(scenarios, recursive = FALSE), `[[`, "maf")))
  if (length(orders) != 1 || orders < 2 || any(lengths(scenarios) == 0)) {
    abort("{.arg models} must be one or more models, all of the same two to six SNPs.", call)
  }
  numbers <- Map(\(model, i) if (is_number(model)) model else i, models, seq_along(models))
  rlang::set_names(scenarios, labels_for(models, paste("Model", numbers)))
}

labels_for <- function(x, defaults) {
  make.unique(ifelse(rlang::names2(x) == "", defaults, rlang::names2(x)), sep = " ")
}

# A named list, with a `search` and a `test` for each method.
as_contenders <- function(n_snps, methods, test, evaluations, order, call) {
  methods <- if (inherits(methods, "swarmomics_search")) list(methods) else as.list(methods)
  if (length(methods) == 0) {
    abort("{.arg methods} must hold a method.", call)
  }
  contenders <- lapply(methods, function(method) {
    if (rlang::is_string(method, c("pattern", "interaction"))) {
      return(list(search = search_exhaustive(), test = choose_test(method, order, NULL, call)))
    }
    search <- as_search(method, list(), search_constructors(), call)
    if (is.character(method)) {
      search <- with_budget(search, evaluations %||% colony_evaluations(n_snps), n_snps)
    }
    list(search = search, test = choose_test(test, order, search, call))
  })
  own_names <- vapply(methods, \(method) if (is.character(method)) method else method$name, "")
  rlang::set_names(contenders, labels_for(methods, own_names))
}

#' @export
run_part.power_study_job <- function(job, shard, host) {
  inputs <- job$inputs
  units <- shard_units(shard, nrow(inputs$units))
  # A colony gains nothing from threads, so whole data sets go to forked processes.
  n_forks <- if (parallelly::supportsMulticore()) host$threads else 1L
  run_unit <- function(unit) {
    rlang::try_fetch(
      with_unit_seed(job$seed, unit, run_trials(inputs, unit, host$threads %/% n_forks)),
      error = identity
    )
  }
  batches <- unname(split(units, (seq_along(units) - 1) %/% (10 * n_forks)))
  trials <- lapply(seq_along(batches), function(i) {
    results <- parallel::mclapply(batches[[i]], run_unit, mc.cores = n_forks, mc.set.seed = FALSE)
    failed <- match(FALSE, vapply(results, is.data.frame, NA))
    if (!is.na(failed)) {
      cause <- if (rlang::is_condition(results[[failed]])) results[[failed]]
      abort("A simulated data set could not be searched.", quote(power_study()), parent = cause)
    }
    host$show_progress(i / length(batches))
    vctrs::vec_rbind(!!!results)
  })
  list(trials = vctrs::vec_rbind(!!!trials))
}

# A row for each run of each method on one data set.
run_trials <- function(inputs, unit, threads) {
  at <- inputs$units[unit, ]
  n_snps <- inputs$n_snps[[at$size]]
  genotypes <- rlang::exec(
    "simulate_epistasis", inputs$scenarios[[at$model]], n_snps, !!!inputs$simulation,
    threads = threads, .env = topenv()
  )
  as_keys <- function(table) {
    members <- as.matrix(table[paste0("snp", seq_len(inputs$order))])
    apply(members, 1, \(set) paste(sort(set, method = "radix"), collapse = " "))
  }
  planted <- as_keys(genotypes$truth)
  contenders <- inputs$contenders[[at$size]]
  plan <- expand.grid(
    run = seq_len(inputs$runs), method = names(contenders), stringsAsFactors = FALSE
  )
  results <- vapply(contenders[plan$method], function(contender) {
    started <- proc.time()
    hits <- suppressMessages(find_interactions(
      genotypes, "status", inputs$order, contender$search, contender$test, top = inputs$top,
      strata = if (!is.null(inputs$simulation[["strata"]])) "stratum", threads = threads,
      related = "ignore" # Simulated samples are unrelated.
    ))
    spent <- proc.time() - started
    is_true <- as_keys(hits) %in% planted
    is_reported <- hits[["selected"]] %||% (hits$p.adjusted <= significance_level)
    c(
      first = sum(utils::head(is_true, length(planted))), true = sum(is_true & is_reported),
      reported = sum(is_reported), evaluations = search_record(hits)$run$evaluations,
      seconds = spent[["user.self"]] + spent[["sys.self"]]
    )
  }, numeric(5), USE.NAMES = TRUE)
  vctrs::data_frame(
    unit = unit, model = names(inputs$scenarios)[[at$model]], n.snps = n_snps,
    method = plan$method, run = plan$run, planted = length(planted),
    !!!lapply(rlang::set_names(rownames(results)), \(name) unname(results[name, ]))
  )
}
