#' Write a result up as one HTML page
#'
#' The page describes the data and its quality control, and the model. It has the QQ plot, the hits
#' with their effects and plots, and a paragraph of methods with versions and references. It needs
#' no other file and no network, and writing it needs no pandoc.
#'
#' Significant rows are clumped, unless they are already. Those of [find_interactions()] are then
#' audited, and their effects are estimated. If no row is significant, the page says so and shows
#' the best three. To report chosen rows, give only those. Genes from [annotate_genes()] are shown.
#'
#' The page holds no sample's ID or values. Its plots summarise groups, and give no number for a
#' group of under five samples. That is not formal anonymity: totals can still give a small group
#' away.
#'
#' @param result A result of [find_interactions()] or [rank_genes()], or some of its rows, before or
#'   after any follow-ups.
#' @param x The data that was searched, in any form that the search takes.
#' @param file The path to write, as a string. An earlier report there is replaced.
#' @param ... Must be empty.
#' @param outcome,covariates,strata,sex,subject,genes As in the search. Column names are remembered;
#'   values, tables and files must be given again. `sex` is for [find_interactions()], and `subject`
#'   and `genes` for [rank_genes()].
#' @param replication A result of [test_interactions()], [pool_interactions()] or [test_genes()] on
#'   other samples, to show as a table. By default `result`, if it is one.
#' @param top The most hits to show, from 1 to 100.
#' @param title The page's title, as a string.
#' @param overwrite Whether to replace a file that is not a report.
#' @inheritParams find_interactions
#' @returns `file`, invisibly.
#' @family follow-ups
#' @examples
#' hits <- find_interactions(sim_snps, "status")
#' path <- write_report(hits, sim_snps, tempfile(fileext = ".html"), title = "A simulated study")
#' if (interactive()) browseURL(path)
#' @export
write_report <- function(result, x, file, ..., outcome = NULL, covariates = NULL, strata = NULL,
                         sex = NULL, subject = NULL, genes = NULL, replication = NULL, top = 10,
                         title = NULL, overwrite = FALSE, threads = NULL) {
  call <- current_env()
  check_dots_empty(...)
  if (!inherits(result, c("swarmomics_interactions", "swarmomics_genes"))) {
    abort(
      "{.arg result} must come from {.fn find_interactions} or {.fn rank_genes}, not be
       {describe_value(result)}."
    )
  }
  if (missing(x) || missing(file)) {
    abort("Give the data that was searched as {.arg x}, and a path as {.arg file}.")
  }
  check_number(top, 1, 100, whole = TRUE)
  check_flag(overwrite)
  if (!is.null(title) && !rlang::is_string(title)) {
    abort("{.arg title} must be a string, not {describe_value(title)}.")
  }
  check_report_file(file, overwrite, call)
  record <- search_record(result)
  if (!is.null(record$tested) && !isTRUE(record$tested$shares_samples)) {
    replication <- replication %||% result
  }
  given <- list(
    outcome = outcome, covariates = covariates, strata = strata, sex = sex, subject = subject,
    genes = genes
  )
  content <- suppressMessages(
    report_content(as_searched(result), x, given, replication, top, threads, call),
    "swarmomics_message"
  )
  page <- report_page(title %||% content$title, content$verdict, content$sections)
  rlang::try_fetch(
    writeLines(enc2utf8(page), file, useBytes = TRUE),
    warning = \(problem) abort("Could not write {.file {file}}.", call, problem)
  )
  invisible(file)
}

# A list of the `title`, the `verdict` and the `sections`, which are named by their headings.
report_content <- function(result, x, given, replication, top, threads, call) {
  UseMethod("report_content")
}

check_report_file <- function(file, overwrite, call) {
  if (!rlang::is_string(file) || file == "" || dir.exists(file)) {
    abort("{.arg file} must be the path of a file, not {describe_value(file)}.", call)
  }
  if (!dir.exists(dirname(file))) abort("There is no folder {.file {dirname(file)}}.", call)
  if (!overwrite && isTRUE(file.size(file) > 0)) {
    start <- charToRaw(report_start)
    if (!identical(readBin(file, "raw", length(start)), start)) {
      abort(
        c(
          "{.file {file}} exists, and is not a report.",
          i = "Choose another {.arg file}, or set {.code overwrite = TRUE}."
        ),
        call
      )
    }
  }
}

# The rows with the search's p-values, and without what a later test put in their place.
as_searched <- function(result) {
  if (!all(c("search.p.value", "search.p.adjusted") %in% names(result))) {
    return(result)
  }
  if ("search.score" %in% names(result)) result$score <- result$search.score
  with_columns(
    result[setdiff(names(result), c(tested_columns, "direction"))],
    list(
      p.value = result$search.p.value, p.adjusted = result$search.p.adjusted,
      neg.log10.p = -log10(pmax(result$search.p.value, .Machine$double.xmin))
    )
  )
}

refuse_given <- function(given, unused, verb, call) {
  unused <- names(Filter(Negate(is.null), given[unused]))
  if (length(unused) > 0) abort("A result of {.fn {verb}} does not take {.arg {unused}}.", call)
}

# Other data would put one study's effects under another's p-values. Version 0.1.0 chose its samples
# and its tests by other rules.
check_reported_study <- function(record, model, is_alike, call) {
  counts <- \(outcome) as.numeric(unlist(outcome$counts))
  terms <- record$data$adjusted_for
  is_same <- is_alike && length(attr(model, "adjusted_for")) == length(terms) &&
    identical(counts(summarise_outcome(model$y)), counts(record$data$outcome))
  if (!is_same && !is_of_first_version(record)) {
    adjustment <- if (length(terms) > 0) "adjusted for {some(terms)}" else "without covariates"
    abort(
      c(
        "{.arg x}, or its outcome or covariates, is not what was searched.",
        x = paste0("The search had {record$data$outcome$text}, ", adjustment, "."),
        x = "This is {describe_follow_up(model)}.",
        x = if (!is_alike) "These data do not reproduce the result's best rows.",
        i = "Give the data after its filters. Tests in another cohort go in {.arg replication}."
      ),
      call
    )
  }
}
