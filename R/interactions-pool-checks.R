# Whether some cohorts' estimates can be pooled.

check_one_outcome <- function(cohorts, labels, call) {
  kinds <- lapply(cohorts, \(x) intersect(c("odds.ratio", "hazard.ratio", "class"), names(x)))
  if (length(unique(kinds)) > 1) abort("The cohorts must have one kind of outcome.", call)
  contrasts <- lapply(cohorts, \(x) setdiff(tolower(x[["contrast"]]), c(NA, "")))
  labels <- rep(labels, lengths(contrasts))
  contrasts <- unlist(contrasts, use.names = FALSE)
  if (length(unique(contrasts)) < 2) {
    return(invisible())
  }
  if (!"odds.ratio" %in% kinds[[1]]) {
    abort(
      c(
        "The cohorts have the trait on different scales: {.val {unique(contrasts)}}.",
        i = "Test them all with one {.arg transform}."
      ),
      call
    )
  }
  opposite <- match(sub("^(.*) vs (.*)$", "\\2 vs \\1", contrasts), contrasts)
  first <- which(!is.na(opposite))[1]
  if (!is.na(first)) {
    abort(
      c(
        "The cases of {labels[first]} are the controls of {labels[opposite[first]]}.",
        i = "Test them all with one {.arg case}."
      ),
      call
    )
  }
  inform("Taking {.val {unique(contrasts)}} to be the same comparison.")
}

# A record names the samples. Without one, a repeat shows in the rows of the `sets`.
check_distinct_cohorts <- function(cohorts, sets, labels, call) {
  known <- lapply(cohorts, \(x) optional_record(x, call)$tested$cohorts)
  repeated <- rep(labels, lengths(known))[duplicated(unlist(known))]
  for (rows in sets) {
    rows <- rows[is.finite(rows$estimate + rows$error) & rows$estimate != 0, ]
    figures <- paste(rows$n, signif(abs(rows$estimate), 7), signif(rows$error, 7))
    repeated <- c(repeated, rows$cohort[duplicated(figures)])
  }
  if (length(repeated) > 0) {
    abort("The samples of {repeated[[1]]} are given twice. Pool each cohort once.", call)
  }
}
