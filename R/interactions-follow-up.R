# What the functions that follow up on hits have in common.

member_names <- function(hits, call) {
  columns <- paste0("snp", seq_len(max_order))
  columns <- columns[cumsum(!columns %in% names(hits)) == 0]
  if (!is.data.frame(hits) || length(columns) < 2) {
    abort(
      "{.arg hits} must be a data frame with the columns {.field snp1} and {.field snp2}, such as a
       result of {.fn find_interactions}.",
      call
    )
  }
  members <- matrix(unlist(lapply(.subset(hits, columns), as_text)), nrow(hits), length(columns))
  # Sets of several orders may share a table.
  members[is_blank(members)] <- NA
  lacking <- which(is.na(members[, 1]) | is.na(members[, 2]))
  if (length(lacking) > 0) {
    abort("Row {lacking[1]} of {.arg hits} lacks a SNP.", call)
  }
  repeated <- which(apply(members, 1, anyDuplicated, NA) > 0)
  if (length(repeated) > 0) {
    abort("Row {repeated[1]} of {.arg hits} names a SNP twice.", call)
  }
  members
}

# The hits' members as columns of the genotypes.
locate_members <- function(members, genotypes, allow_absent, call) {
  sets <- array(match(members, genotypes$snps$snp), dim(members))
  absent <- setdiff(members[is.na(sets)], NA)
  if (length(absent) > 0 && !allow_absent) {
    abort("{.arg hits} has SNPs that are not in {.arg x}: {.val {some(absent)}}.", call)
  }
  sets
}

# A search remembers its model's column names, but never the values of individual samples.
remember_arguments <- function(genotypes, ...) {
  lapply(list(...), function(value) {
    is_column <- \(part) names_columns(part) && all(part %in% names(genotypes$samples))
    parts <- if (rlang::is_bare_list(value)) value else list(value)
    if (length(value) > 0) if (all(vapply(parts, is_column, NA))) value else NA
  })
}

recall_arguments <- function(given, record, call) {
  for (arg in names(given)) {
    earlier <- record$data$arguments[[arg]]
    if (is.null(given[[arg]]) && anyNA(earlier)) {
      abort(
        c(
          "The search was given {.arg {arg}} as values or as a file, which its result does not
           store. Give them again.",
          i = if (arg != "outcome") "To go without, use {.code {arg} = character()}."
        ),
        call
      )
    }
    given[arg] <- list(given[[arg]] %||% earlier)
  }
  given
}

# The genotypes and the model, by default those of the search that `record` describes. Unless that
# reached X, only the `snps` of these names can call for sex. `choices` may hold `case`, and the
# arguments of new_analysis().
reopen_search <- function(x, record, arguments, choices = list(), snps = NULL, threads = NULL,
                          call = caller_env()) {
  analysis <- new_analysis(
    choices$family, choices$transform, choices$safeguards, choices$related, record$data$analysis,
    call
  )
  arguments <- recall_arguments(arguments, record, call)
  used <- do.call(named_columns, arguments)
  genotypes <- import_genotypes(x, used = used, call = call, given = arguments)$genotypes
  considered <- which(isTRUE(record$data$uses_sex) | genotypes$snps$snp %in% snps)
  plan <- plan_for_sex(genotypes, considered, if (length(arguments$sex) > 0) arguments$sex, call)
  model <- resolve_model(
    genotypes, arguments$outcome, choices$case, arguments$covariates, arguments$strata, plan$sex,
    analysis, earlier = record$data$outcome$labels,
    host = without_progress(new_host("", threads, call)), call = call
  )
  list(
    genotypes = genotypes, model = model, left_out = plan$left_out,
    is_changed = !identical(analysis, new_analysis(earlier = record$data$analysis))
  )
}

# Likewise, with the hits as columns of the genotypes (`sets`).
prepare_follow_up <- function(x, hits, arguments, choices, allow_absent = FALSE, threads = NULL,
                              call = caller_env()) {
  members <- member_names(hits, call)
  record <- optional_record(hits, call)
  data <- reopen_search(x, record, arguments, choices, members, threads, call)
  sets <- locate_members(members, data$genotypes, allow_absent, call)
  lacks_sex <- array(sets %in% data$left_out, dim(sets))
  if (any(lacks_sex) && !allow_absent) {
    abort("{.arg hits} has SNPs on X or Y, which need {.arg sex}.", call)
  }
  c(data, list(members = members, sets = sets, record = record, lacks_sex = lacks_sex))
}

# The `study` of the members of some sets of one order, and those `sets` as its positions.
study_of_sets <- function(genotypes, model, sets) {
  members <- t(sets)
  members <- matrix(members[!is.na(members)], nrow(sets), byrow = TRUE)
  columns <- sort(unique(c(members)))
  study <- new_study(
    genotypes$packed, nrow(genotypes), genotypes$snps$snp, model, ncol(members), columns
  )
  list(study = study, sets = array(match(members, columns), dim(members)))
}

# The core's exact `n` and `tests` of the rows of `sets`, in which NA pads the smaller ones.
test_sets <- function(genotypes, model, sets, tests, host) {
  by_order <- split(seq_len(nrow(sets)), rowSums(!is.na(sets)))
  reports <- lapply(unname(by_order), function(rows) {
    members <- study_of_sets(genotypes, model, sets[rows, , drop = FALSE])
    report <- test_study(members$study, members$sets, tests, host)
    vctrs::data_frame(n = report$n, !!!lapply(report[tests], list2DF))
  })
  vctrs::vec_slice(vctrs::vec_rbind(!!!reports), order(as.integer(unlist(by_order))))
}

# Says which model a follow-up uses, unless it is plainly the search's. A table can lose its record,
# or gain rows from another search, so the rows' own p-values are the evidence.
check_follow_up_model <- function(hits, prepared, arguments, host, names_case = FALSE,
                                  call = caller_env()) {
  is_chosen <- !is.null(c(arguments$covariates, arguments$strata)) || prepared$is_changed
  fits <- if (!is_chosen) reproduces(hits, prepared, host)
  if (any(fits) && !all(fits)) {
    abort(
      c(
        "The rows of {.arg hits} come from searches with different models.",
        i = "Follow each search up by itself, or choose one model with {.arg covariates}, which may
             be {.code character()}."
      ),
      call
    )
  }
  is_the_searchs <- was_searched(prepared$genotypes, prepared$record) && all(fits)
  if (names_case || !is_the_searchs) {
    inform(c(
      "Using {describe_follow_up(prepared$model)}.",
      i = if (is.null(prepared$record) && !all(fits)) {
        "The p-values in {.arg hits} are from another model or other samples. If that search had
         {.arg covariates} or {.arg strata}, give them again."
      }
    ))
  }
}

describe_follow_up <- function(model) {
  terms <- attr(model, "adjusted_for")
  adjustment <- if (length(terms) > 0) "adjusted for {some(terms)}" else "without covariates"
  cli::format_inline(paste("{summarise_outcome(model$y)$text},", adjustment))
}

# Whether the model gives each row its `p.joint`, among the rows that can tell.
reproduces <- function(hits, prepared, host) {
  is_known <- rowSums(is.na(prepared$sets) != is.na(prepared$members) | prepared$lacks_sex) == 0
  rows <- which(is_known & hits[["p.joint"]] > 0 & hits[["p.joint"]] < 0.999)
  if (length(rows) > 0) {
    sets <- prepared$sets[rows, , drop = FALSE]
    log_p <- test_sets(prepared$genotypes, prepared$model, sets, "joint", host)$joint$log_p
    error <- abs(log_p - log(hits$p.joint[rows]))
    # A row may come near by chance, and a file may round.
    if (all(error < 0.06)) TRUE else if (any(error < 1e-7)) error < 1e-4 else FALSE
  }
}

# For a table without a record. Only a search's own rows can show that these are other samples: by
# p-values that do not reproduce, and by other frequencies, or else other numbers `n` of samples.
may_be_searched <- function(hits, prepared, aligned, n, host) {
  if (!"p.adjusted" %in% names(hits)) {
    return(FALSE)
  }
  gaps <- abs(aligned$frequency - aligned$earlier_frequency)
  differs <- if (all(is.na(gaps))) n != hits[["n"]] else gaps > 1e-6
  "estimate" %in% names(hits) || !any(differs, na.rm = TRUE) ||
    any(reproduces(hits, prepared, host))
}

# One set's calls, and the model, among the samples that have all its members.
complete_calls <- function(genotypes, model, set) {
  set <- set[!is.na(set)]
  calls <- unpack_cpp(genotypes$packed[, set, drop = FALSE], nrow(genotypes))
  calls <- calls[model$rows, , drop = FALSE]
  is_complete <- stats::complete.cases(calls)
  list(
    calls = calls[is_complete, , drop = FALSE],
    is_missing = is.na(calls),
    model = subset_model(model, is_complete)
  )
}
