# A report has the `sets` that a ranking kept, their `n` and `bits`, and a table for each test.

for_core_outcomes <- function(study, host, run) {
  outcomes <- core_outcomes(study$y)
  Map(function(y, i) {
    study$y <- y
    if (!is.null(study$kinship)) study <- as_mixed_samples(study)
    in_core(run(study, with_share_of_progress(host, i, length(outcomes))))
  }, outcomes, seq_along(outcomes))
}

# The core's report on some of a study's `sets`. Only their members are laid out. Unless it
# `is_exact`, the covariates are not fitted again for each set.
test_study <- function(study, sets, tests, host, is_exact = TRUE) {
  test_some <- function(rows, study, host) {
    used <- sort(unique(c(sets[rows, ])))
    study$columns <- c(matrix(study$columns, study$n_digits)[, used])
    study$leads <- study$partners <- seq_along(used)
    members <- matrix(match(sets[rows, ], used), length(rows), ncol(sets))
    test_sets_cpp(with_reader(study), members, tests, is_exact, host)
  }
  most <- if (is_stored(study$packed)) 8 * snps_per_pass(study$packed) else Inf
  runs <- in_runs_of(seq_len(nrow(sets)), min(most, snps_in_memory(study$packed)) / ncol(sets))
  reports <- for_core_outcomes(study, host, function(study, host) {
    parts <- lapply(runs, test_some, study, host)
    if (length(parts) == 1) {
      return(parts[[1]])
    }
    rows <- vctrs::vec_rbind(!!!lapply(parts, report_rows))
    lapply(rows, \(column) if (is.list(column)) as.list(column) else column)
  })
  bits <- do.call(pmax, unname(lapply(reports, `[[`, "bits")))
  c(
    list(sets = sets, n = reports[[1]]$n, bits = bits),
    lapply(rlang::set_names(tests), \(test) best_of_classes(lapply(reports, `[[`, test)))
  )
}

# Of each set's interaction, on that of the outcome's other scales where it is weakest.
other_scale_log_p <- function(study, sets, host) {
  rescaled <- test_study(study, sets, "rescaled", host)$rescaled
  if (is.null(rescaled[["class"]])) {
    return(rescaled$log_p)
  }
  columns <- matrix(study$columns, study$n_digits)
  levels_of <- function(feature) {
    digits <- unpack_cpp(study$packed[, columns[, feature], drop = FALSE], study$n_rows)
    drop(digits[study$rows, , drop = FALSE] %*% 3^(study$n_digits - seq_len(study$n_digits)))
  }
  between_classes <- \(set) multinomial_log_p(study$y, sapply(set, levels_of))
  pmax(rescaled$log_p, apply(sets, 1, between_classes))
}

# An interaction takes the p-value of another scale if that misses the limit, and has lost over half
# of the evidence. That is judged without the strong SNPs, whose terms have the model's scale.
with_scale_check <- function(report, ranking, study, host) {
  report$ranked_by <- report$ranked_by %||% report[[ranking$test]]$log_p
  log_p <- report$interaction$log_p
  if (is.null(log_p)) {
    return(report)
  }
  report$explained_by <- rep(NA_character_, length(log_p))
  rows <- which(study$safeguards & log_p <= ranking$scale_limit)
  if (length(rows) > 0) {
    sets <- report$sets[rows, , drop = FALSE]
    plain <- study[["plain"]] %||% study
    own <- log_p[rows]
    if (!is.null(study[["plain"]])) {
      own <- test_study(plain, sets, "interaction", host)$interaction$log_p
    }
    other <- other_scale_log_p(plain, sets, host)
    is_scale <- other > pmax(own / 2, ranking$scale_limit)
    report$explained_by[rows[is_scale]] <- "scale"
    report$interaction$log_p[rows[is_scale]] <- other[is_scale]
  }
  report
}

# The best of several reports' rows. Ties break by member, as they do in the core.
merge_reports <- function(reports, capacity = reports[[1]]$capacity) {
  rows <- vctrs::vec_rbind(!!!lapply(reports, report_rows))
  best <- do.call(order, c(list(rows$ranked_by), unname(matrix_columns(rows$sets, "member"))))
  best <- best[!duplicated(vctrs::vec_group_id(rows$sets)[best])]
  as.list(vctrs::vec_slice(rows, utils::head(best, capacity)))
}

report_rows <- function(report) {
  columns <- lapply(report[names(report) != "capacity"], \(x) if (is.list(x)) list2DF(x) else x)
  vctrs::new_data_frame(columns, nrow(report$sets))
}

# One search from those of each class. Its trace is that of the class with the best set.
merge_classes <- function(searches, study, rankings, host) {
  if (length(searches) == 1) {
    return(searches[[1]])
  }
  gather <- \(...) lapply(unname(searches), \(found) Reduce(`[[`, list(...), found))
  merit <- if (length(rankings) > 0) {
    vapply(gather("rankings", 1), \(report) -min(report[[rankings[[1]]$test]]$log_p, 0), 1)
  } else {
    vapply(gather("best_fitness"), max, 1)
  }
  found <- searches[[which.max(merit)]]
  found$effort$evaluations <- sum(unlist(gather("effort", "evaluations")))
  for (i in seq_along(rankings)) {
    sets <- vctrs::vec_unique(do.call(rbind, gather("rankings", i, "sets")))
    found$rankings[[i]] <- if (is.null(found$rankings[[i]][["n"]])) {
      list(sets = sets, ranked_by = numeric(nrow(sets)), capacity = Inf)
    } else {
      rank_sets(study, sets, rankings[[i]], host)
    }
  }
  if (!is.null(found$bests)) {
    found$best_fitness <- unlist(gather("best_fitness"))
    found$bests <- test_study(study, do.call(rbind, gather("bests", "sets")), character(), host)
  }
  found
}

rank_sets <- function(study, sets, ranking, host) {
  # A report without rows still needs its columns.
  some_sets <- if (nrow(sets) > 0) sets else rbind(seq_len(study$order))
  report <- test_study(study, some_sets, union(ranking$test, ranking$reported), host)
  report$ranked_by <- report[[ranking$test]]$log_p
  n_kept <- sum(report$ranked_by[seq_len(nrow(sets))] <= ranking$log_p_limit)
  report$capacity <- if (ranking$per_feature) n_kept else min(n_kept, ranking$capacity)
  c(merge_reports(list(report)), list(capacity = ranking$capacity))
}
