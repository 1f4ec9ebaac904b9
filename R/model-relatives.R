# What a model does about related samples. It remembers that in the attribute "relatives", a line of
# text, and a mixed model has the attribute "kinship" too.

# Relatives are left out while that costs at most this share of the samples, duplicates aside.
few_relatives <- 0.05

# Where kinship varies this much among all pairs, families alone do not describe it.
least_structure <- 0.015

with_relatives <- function(model, genotypes, host, call) {
  analysis <- attr(model, "analysis")
  choice <- analysis$related
  if (choice == "ignore" || (choice == "auto" && !analysis$safeguards)) {
    return(model)
  }
  verdict <- recall_survey(
    "relatives", genotypes, list(model$rows, choice), host,
    judge_relatives(model, genotypes, choice, host, call)
  )
  if (!is.null(verdict$kinship)) {
    inform("{verdict$text}.")
  } else if (!is.null(verdict$left_out)) {
    inform("{verdict$text}. See {.fn related_samples}.")
    model <- subset_model(model, !model$rows %in% verdict$left_out)
  }
  structure(model, relatives = verdict$text, kinship = verdict$kinship)
}

# A line of `text`, with any rows that are `left_out`, or the `kinship` of a mixed model.
judge_relatives <- function(model, genotypes, choice, host, call) {
  survey <- survey_relatives(genotypes, rows_by_id(genotypes, model$rows), host)
  plan <- plan_for_relatives(survey, genotypes, host)
  if (choice == "model" || (choice == "auto" && !is.null(plan$design))) {
    return(judge_kinship(model, survey, plan$design, host, call))
  }
  if (is.null(survey$pairs)) {
    if (choice == "drop") refuse_few_markers(choice, call)
    return(list(text = "Too few independent SNPs to look for relatives"))
  }
  if (length(plan$left_out) == 0) {
    text <- "No duplicates or close relatives"
    if (survey$is_partial) text <- "No duplicates; one chromosome cannot show relatives"
    return(list(text = text))
  }
  pairs <- describe_pairs(survey$pairs[survey$pairs$is_sure, ])
  list(
    text = sprintf("Left out %s, for %s", count_of(length(plan$left_out), "sample"), pairs),
    left_out = survey$markers$rows[plan$left_out]
  )
}

# For the published methods, which stay the papers' analyses.
note_relatives <- function(model, genotypes, host) {
  pairs <- survey_relatives(genotypes, rows_by_id(genotypes, model$rows), host)$pairs
  if (!any(pairs$is_sure)) {
    return(model)
  }
  text <- paste("Not allowed for, as in the paper:", describe_pairs(pairs[pairs$is_sure, ]))
  inform(c("{text}.", i = "They make p-values too small. Set {.arg related} to allow for them."))
  structure(model, relatives = text)
}

describe_pairs <- function(pairs) {
  is_duplicate <- pairs$kinship >= duplicate_kinship
  counts <- c(duplicates = sum(is_duplicate), `close relatives` = sum(!is_duplicate))
  counts <- counts[counts > 0]
  paste(vapply(counts, count_of, "", "pair"), "of", names(counts), collapse = " and ")
}

refuse_few_markers <- function(choice, call) {
  abort(
    "{.code related = \"{choice}\"} needs more common, independent SNPs than {.arg x} has.", call
  )
}

# The places that would be `left_out`, and the `design` if it calls for a mixed model instead.
plan_for_relatives <- function(survey, genotypes, host) {
  markers <- survey$markers
  design <- if (!is.null(markers)) breeding_design(markers, survey$spread, genotypes)
  pairs <- survey$pairs
  if (NROW(pairs) == 0) {
    return(list(design = design))
  }
  missing <- count_marker_calls(markers, host)$missing
  cost <- \(pairs) length(break_pairs(pairs, missing))
  n_relatives <- cost(pairs) - cost(pairs[pairs$kinship >= duplicate_kinship, ])
  are_many <- n_relatives > max(3, few_relatives * length(missing))
  list(
    left_out = break_pairs(pairs[pairs$is_sure, ], missing),
    design = design %||% if (are_many) "families"
  )
}

# In a cross every SNP starts from two parents' alleles, and whole chromosomes are linked.
breeding_design <- function(markers, spread, genotypes) {
  is_biparental <- identical(markers$mating, "a backcross") ||
    mean(abs(markers$means - 1) < 0.25) > 0.9
  if (is_biparental && spread$is_linked && count_chromosomes(genotypes, markers) >= 3) {
    "a cross"
  } else if (markers$is_inbred && spread$structure > least_structure && spread$reach <= 0.2) {
    "inbred lines"
  }
}

judge_kinship <- function(model, survey, design, host, call) {
  if (is.null(survey$markers)) refuse_few_markers("model", call)
  covers_genome <- survey$spread$is_linked || length(survey$markers$columns) >= 1000
  is_everywhere <- !identical(design, "families") ||
    (survey$spread$structure > least_structure && covers_genome)
  family <- if (is.null(survey$pairs) || (is_everywhere && nrow(model) <= max_dense_kinship)) {
    rep(1L, nrow(model))
  } else {
    family_of(survey$pairs, nrow(model))
  }
  if (max(tabulate(family)) > max_family_size) {
    abort(
      c(
        "{format_count(max(tabulate(family)))} samples are related to one another, and a mixed model
         takes up to {format_count(max_family_size)}.",
        i = "Use {.code related = \"drop\"}, or analyse parts of them."
      ),
      call
    )
  }
  text <- paste0(
    "A mixed model allows for ", design %||% "kinship",
    if (identical(design, "families")) paste(", with", describe_pairs(survey$pairs))
  )
  kinship <- decompose_kinship(survey$markers, family, match(survey$markers$rows, model$rows), host)
  list(text = text, kinship = kinship)
}
