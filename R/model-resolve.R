# The model that a verb's arguments describe. `earlier` are the outcome's labels in the search that
# is followed up, if any. Genotypes are checked for relatives on `host`. An `exposure` is the first
# term.
resolve_model <- function(data, outcome, case, covariates = NULL, strata = NULL, sex = NULL,
                          analysis = new_analysis(), earlier = NULL, host = NULL, exposure = NULL,
                          call = caller_env()) {
  check_distinct_ids(data$ids, "the data", call)
  y <- resolve_outcome(outcome, case, data, earlier, analysis$family, call)
  values_of <- function(value, arg, convert = as_covariate) {
    if (length(value) == 0) {
      return(data$samples[0])
    }
    table <- sample_values(value, data, arg, call)
    name <- intersect(attr(y, "columns"), names(table))
    if (length(name) > 0) {
      abort("{.arg {arg}} holds the outcome, {.field {name}}.", call)
    }
    table[] <- Map(convert, table, names(table), list(call))
    table
  }
  strata <- values_of(strata, "strata", as_stratum)
  stratum <- if (ncol(strata) > 0) interaction(strata, drop = TRUE, sep = ", ")
  exposure <- values_of(exposure, "exposure")
  if (ncol(exposure) > 1) {
    abort("{.arg exposure} must be one column, not {.field {some(names(exposure))}}.", call)
  }
  covariates <- values_of(covariates, "covariates")
  if (!is.null(sex)) check_sexes_agree(c(list(sex = sex), sex_columns(covariates)), call)
  terms <- vctrs::vec_cbind(
    exposure, covariates, !!!rlang::set_names(list(stratum), toString(names(strata))), sex = sex,
    .name_repair = make.unique
  )
  model <- new_model(
    seq_len(nrow(y)), y, terms, stratum, paste(as.integer(stratum), sex, character(nrow(y))),
    adjusted_for = unique(c(names(covariates), names(strata), if (!is.null(sex)) "sex")),
    analysis = analysis
  )
  model <- keep_complete(model, "y", "an outcome")
  model <- keep_complete(model, "terms", "a covariate or stratum")
  attributes(model$y)[c("patients", "columns")] <- NULL
  if (analysis$safeguards) {
    patients <- patient_ids(data$samples) %||% attr(y, "patients")
    model <- one_sample_per_patient(model, data, patients, call)
  }
  if (!is.null(host)) model <- with_relatives(model, data, host, call)
  model$y <- settle_outcome(model$y, model, analysis)
  check_model(model, call)
}

keep_complete <- function(model, part, words) {
  is_complete <- vctrs::vec_detect_complete(model[[part]])
  if (!all(is_complete)) {
    inform("Left out {count_of(sum(!is_complete), 'sample')} without {words}.")
  }
  subset_model(model, is_complete)
}

check_model <- function(model, call) {
  if (!can_fit(model$y)) {
    abort("The samples that can be analysed must include {attr(model$y, 'needs')}.", call)
  }
  n_terms <- sum(
    vapply(model$terms, \(term) if (is.factor(term)) nlevels(droplevels(term)) - 1 else 1, 1)
  )
  if (n_terms > min(max_model_terms, length(model$rows) / least_samples_per_term)) {
    abort(
      c(
        "The covariates and strata make {n_terms} term{?s} for {length(model$rows)} samples.",
        i = "The limit is {max_model_terms}, and one for every {least_samples_per_term} samples.
             Merge small strata, and leave out columns of IDs. Matched pairs cannot be searched for
             SNPs; for genes, give {.arg subject}."
      ),
      call
    )
  }
  if (n_terms > 0) check_outcome_is_left(model, call)
  model
}

# Terms that give the outcome away leave nothing for any feature to explain.
check_outcome_is_left <- function(model, call) {
  deviance_given <- \(terms) fit_outcome(model$y, design_of(model$terms[terms]))$deviance
  least <- 1e-5 * deviance_given(0)
  if (deviance_given(TRUE) < least) {
    names <- names(model$terms)
    culprits <- Find(\(name) deviance_given(name) < least, names) %||% names
    abort(
      c(
        "{.field {some(culprits)}} predict{?s/} the outcome perfectly, leaving nothing to test.",
        i = "Leave out a covariate or stratum that separates the classes or restates the outcome."
      ),
      call
    )
  }
}
