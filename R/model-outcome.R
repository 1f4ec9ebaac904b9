#' Kinds of outcome
#'
#' [find_interactions()], [rank_genes()] and their follow-ups take four families of outcome. The
#' printout of a result says which it used.
#'
#' | `family` | Chosen for | Model |
#' |---|---|---|
#' | `"binary"` | Two values | Logistic |
#' | `"quantitative"` | Other numbers | Linear |
#' | `"survival"` | A right-censored `survival::Surv()` | Cox, with Efron's rule for ties |
#' | `"classes"` | 3 to 10 labels | Logistic, each class against the rest |
#'
#' Three to five whole numbers could be a trait or classes, so they need `family`. With `family =
#' "survival"`, the outcome may also be two columns, of times and then events. Columns named `time`
#' and `event` are found by themselves.
#'
#' # Quantitative traits
#'
#' The trait is replaced by `qnorm((rank - 0.5) / n)`, unless `transform = "none"`. `statistic` is
#' F, on `df` and `df.residual`. Two safeguards can lower it, by giving a genotype combination less
#' weight: where a member's genotypes differ in variance (Bartlett's p < 0.01), and where its mean
#' lies in a tail that is heavier than a normal's, as happens with many ties.
#'
#' A scan rounds the trait to rule sets out, and tests the others on its exact values. Without
#' covariates, a row is lost to that with a chance under one in a million.
#'
#' # Survival
#'
#' `statistic` is the likelihood ratio of Cox fits, in which each of `strata` has its own baseline
#' hazard. The p-value is from the smaller of that and the score statistic. The search runs on each
#' genotype combination's observed and expected events, and refits a shortlist, as it does for
#' covariates. Sets of four or more are slow to refit, so keep `top` small for them.
#'
#' # Several classes
#'
#' A row shows the `class` that stands out most from the rest. Its p-values allow for that choice,
#' by Sidak's correction. A search is run once for each class. `case` picks one class instead.
#'
#' # Scale
#'
#' Two strong SNPs that simply add on one scale interact on every other. So an interaction that
#' passes the correction is tested again on other scales:
#'
#' * Cases and controls, and survival: risks or hazards that add.
#' * A trait: the ranks of the residuals from its measured values, and unless some are negative,
#'   from their logs. A scale does not count if it makes even spreads uneven. For counts, also means
#'   that multiply.
#' * Classes: risks, and the log odds between each two classes.
#'
#' If one of these fails the correction and removes more than half of the evidence, measured as
#' -log p, the row takes its p-value, and `explained.by` is `"scale"`.
#'
#' # Without safeguards
#'
#' `safeguards = FALSE` leaves all that out, and the corrections for small samples, repeated
#' patients and the other [safeguards] too. Statistics and p-values are then those of `glm()`,
#' `lm()` or `coxph()`, and can be far too small in a search. Degrees of freedom count every
#' occupied cell, where `coxph()` drops some that have no events.
#' @name outcome_families
NULL

family_names <- c("auto", "binary", "quantitative", "survival", "classes")

# How an outcome is to be analysed. NULL takes what an `earlier` analysis had, or else the default.
new_analysis <- function(family = NULL, transform = NULL, safeguards = NULL, related = NULL,
                         earlier = NULL, call = caller_env()) {
  family <- family %||% earlier$family %||% "auto"
  transform <- transform %||% earlier$transform %||% "rank"
  safeguards <- safeguards %||% earlier$safeguards %||% TRUE
  related <- related %||% earlier$related %||% "auto"
  check_choice(family, family_names, call = call)
  check_choice(transform, c("rank", "none"), call = call)
  check_flag(safeguards, call = call)
  check_choice(related, c("auto", "model", "drop", "ignore"), call = call)
  list(family = family, transform = transform, safeguards = safeguards, related = related)
}

# With a row for each sample of the data.
resolve_outcome <- function(outcome, case, data, earlier = NULL, family = "auto",
                            call = caller_env()) {
  if (is.null(outcome)) {
    outcome <- find_outcome_columns(data, family, call)
    if (length(outcome) == 2) family <- "survival"
  }
  table <- sample_values(outcome, data, "outcome", call)
  is_surv <- ncol(table) == 1 && inherits(table[[1]], "Surv")
  if (is_surv && !family %in% c("auto", "survival")) {
    abort("{.arg outcome} is a {.fn Surv}, so {.arg family} cannot be {.val {family}}.", call)
  }
  y <- if (is_surv || family == "survival") {
    as_survival_outcome(table, case, call)
  } else {
    as_plain_outcome(outcome_values(table, family, call), names(table), family, case, earlier, call)
  }
  structure(y, patients = patient_ids(attr(table, "ids")), columns = names(table))
}

outcome_values <- function(table, family, call) {
  if (ncol(table) != 1 || !is.atomic(table[[1]]) || !is.null(dim(table[[1]]))) {
    abort(
      c(
        "{.arg outcome} must be one column of values.",
        x = if (ncol(table) > 1) "It has {.field {some(names(table))}}.",
        i = if (ncol(table) > 1) "If one holds IDs, they are not those of the data.",
        i = if (ncol(table) == 2) "For times and events, set {.code family = \"survival\"}."
      ),
      call
    )
  }
  values <- with_missing_as_na(table[[1]], names(table))
  is_plinks <- "iid" %in% plain_name(names(attr(table, "ids"))) && family %in% c("auto", "binary")
  if (is_plinks) as_plink_phenotype(values, names(table)) else values
}

as_plain_outcome <- function(values, name, family, case, earlier, call) {
  if (family == "auto") {
    is_known <- are_earlier_classes(values, earlier)
    family <- if (is_known) "classes" else choose_family(values, name, call)
  }
  if (family == "classes") {
    return(as_classes_outcome(values, name, case, earlier, call))
  }
  if (family == "binary") {
    return(as_binary_outcome(values, name, case, earlier, call))
  }
  if (!is.null(case)) {
    abort("{.field {name}} is a quantitative outcome, which has no {.arg case}.", call)
  }
  as_quantitative_outcome(as_covariate(values, name, call), name, call)
}

choose_family <- function(values, name, call) {
  distinct <- unique(values[!is.na(values)])
  if (length(distinct) < 3 || (is_text(values) && nlevels(as_classes(distinct)) < 3)) {
    return("binary")
  }
  if (is.factor(values) || are_dotted_labels(values)) {
    return("classes")
  }
  found <- sort(unique(as_covariate(values, name, call)))
  numbers <- if (is.factor(found)) parse_numbers(levels(found)) else found
  if (anyNA(numbers)) {
    return("classes")
  }
  if (length(numbers) <= 5 && all(numbers == round(numbers))) {
    abort(
      c(
        "{.field {name}} has the values {numbers}, which could be a trait or classes.",
        i = "Set {.arg family} to {.val quantitative} or {.val classes}. If one of them marks
             missing samples, make it `NA`."
      ),
      call
    )
  }
  "quantitative"
}

as_plink_phenotype <- function(values, name) {
  known <- without_plink_zeros(values)
  n_zeros <- sum(is.na(known) & !is.na(values))
  if (n_zeros > 0) {
    inform("Took 0 for missing in {.field {name}}, as PLINK does: {count_of(n_zeros, 'value')}.")
  }
  known
}

find_outcome_columns <- function(data, family, call) {
  columns <- names(data$samples)
  found <- columns[plain_name(columns) %in% outcome_column_names]
  times <- columns[match(c("time", "event"), plain_name(columns))]
  if (!anyNA(times) && (family == "survival" || (family == "auto" && length(found) == 0))) {
    return(times)
  }
  if (length(found) != 1) {
    abort(
      c(
        "{.arg outcome} is needed: a column name, or a value for each sample.",
        i = if (length(columns) > 0) "The sample columns are {.field {some(columns, 12)}}."
      ),
      call
    )
  }
  found
}
