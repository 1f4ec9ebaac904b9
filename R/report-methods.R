# A report's paragraph of methods. It tells what the record holds, and nothing that it does not.

# By the name of the method that each describes.
method_references <- c(
  ieaco = "Guan B, Zhao Y (2019). Self-adjusting ant colony optimization based on information
    entropy for detecting epistatic interactions. Genes. doi:10.3390/genes10020114",
  dsfpso = "Li H, Li S-J, Shang J, Liu J-X, Zheng C-H (2019). A dynamic scale-free network particle
    swarm optimization for extracting features on multi-omics data. Journal of Computational
    Biology. doi:10.1089/cmb.2018.0185",
  antepiseeker = "Wang Y, Liu X, Robbins K, Rekaya R (2010). AntEpiSeeker: detecting epistatic
    interactions for case-control studies using a two-stage ant colony optimization algorithm. BMC
    Research Notes.",
  epiaco = "Sun Y, Shang J, Liu J-X, Li S, Zheng C-H (2017). epiACO: a method for identifying
    epistasis based on ant colony optimization algorithm. BioData Mining.",
  moderated = "Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential
    expression in microarray experiments. Statistical Applications in Genetics and Molecular
    Biology."
)

cite_method <- function(name) {
  authors <- c(
    ieaco = "Guan and Zhao 2019", dsfpso = "Li et al. 2019", antepiseeker = "Wang et al. 2010",
    epiaco = "Sun et al. 2017", moderated = "Smyth 2004"
  )
  if (name %in% names(authors)) sprintf(" (%s)", authors[[name]]) else ""
}

# The references are those that the `sentences` cite.
methods_section <- function(record, sentences) {
  now <- software_versions()
  then <- record$software
  made_by <- paste0(
    "The analysis used swarmomics", if (!is.null(then)) paste0(" ", then[["swarmomics"]]),
    if ("R" %in% names(then)) paste(" in R", then[["R"]]), "."
  )
  if (!identical(then, now)) {
    made_by <- sprintf("%s Its follow-up used swarmomics %s in R %s.", made_by, now[[1]], now[[2]])
  }
  text <- paste(c(made_by, vapply(record$data[["qc"]], qc_sentence, ""), sentences), collapse = " ")
  is_cited <- \(name) grepl(cite_method(name), text, fixed = TRUE)
  package <- utils::packageDescription("swarmomics")
  references <- c(
    sprintf("swarmomics: %s. R package version %s.", package$Title, (then %||% now)[[1]]),
    "R Core Team. R: A Language and Environment for Statistical Computing. R Foundation for
     Statistical Computing, Vienna.",
    method_references[Filter(is_cited, names(method_references))]
  )
  list(html("p", text), html("h3", "References"), html_list(gsub("\\s+", " ", references), "ol"))
}

qc_sentence <- function(run) {
  is_done <- !is.na(run$n_dropped)
  if (!any(is_done)) {
    return("")
  }
  steps <- paste(format_count(run$n_dropped), "with", run$reasons)[is_done]
  sprintf("Of %s, filters removed %s.", count_of(run$n, run$noun), paste(steps, collapse = "; "))
}

samples_sentences <- function(record) {
  data <- record$data
  # Strata that were given as values have NA for their names.
  strata <- if (data$outcome$family == "survival") unlist(data$arguments$strata)
  terms <- setdiff(data$adjusted_for, strata)
  how <- if (anyNA(strata)) "adjusted for or stratified by" else "adjusted for"
  c(
    sprintf("The samples were %s.", data$outcome$text),
    if (length(terms) > 0) sprintf("Models were %s %s.", how, in_words(terms)),
    if (length(strata) > 0 && !anyNA(strata)) {
      sprintf("Baseline hazards were stratified by %s.", in_words(strata))
    },
    if (data$outcome$family == "classes") {
      "The class that stood out most counted, after Sidak's correction for the classes."
    },
    sprintf("Relatedness: %s.", sub("^(.)", "\\L\\1", data$relatives, perl = TRUE))
  )
}

replication_sentences <- function(table) {
  if (is.null(table)) {
    return(NULL)
  }
  is_shared <- optional_record(table)$tested$shares_samples
  c(
    sprintf(
      "Chosen hits (%s) were tested again%s.", format_count(nrow(table)),
      if (isTRUE(is_shared)) ", in samples that may have been searched" else " for replication"
    ),
    if ("effect.allele1" %in% names(table) && !all(is.na(table$effect.allele1))) {
      "Alleles were aligned between cohorts."
    },
    if ("n.cohorts" %in% names(table)) {
      sprintf(
        "Estimates from up to %s were pooled by inverse variance, with a fixed effect and with
         random effects (restricted maximum likelihood). Heterogeneity was tested by Cochran's Q.",
        count_of(max(table$n.cohorts, 0), "cohort")
      )
    }
  )
}

correction_sentence <- function(record, tests) {
  n <- record$settings$permutations
  how <- if (n > 0) {
    paste(count_of(n, "permutation"), "of the whole search")
  } else {
    paste("Bonferroni's correction for", tests)
  }
  sprintf("The family-wise error rate was held at %s by %s.", significance_level, how)
}

search_phrase <- function(record) {
  search <- record$settings$search
  if (is_exhaustive(search)) {
    return("exhaustively")
  }
  parameters <- describe_parameters(search)
  paste0(
    "by the method \"", search$name, "\"", cite_method(search$name),
    if (parameters != "") paste(", with", parameters)
  )
}

interaction_methods <- function(record, has_hits, was_clumped, has_strata) {
  settings <- record$settings
  data <- record$data
  models <- c(
    binary = "logistic", classes = "logistic", quantitative = "linear", survival = "Cox"
  )[[data$outcome$family]]
  tests <- c(
    interaction = "an interaction beyond all lower-order terms, with genotypes as factors",
    joint = "any association with the outcome", conditional = "a contribution from every member",
    pattern = "association under simple genetic models"
  )
  is_guarded <- settings$test == "interaction" && !is_of_first_version(record) &&
    isTRUE(data$analysis$safeguards)
  c(
    samples_sentences(record),
    sprintf(
      "Sets of %d among %s were searched %s, and tested for %s.", as.integer(settings$order),
      count_of(data$n_features, "SNP"), search_phrase(record), tests[[settings$test]]
    ),
    if (!is.null(settings$min_distance)) {
      sprintf("Members lay at least %s bp apart.", format_count(settings$min_distance))
    },
    if (length(data$strong) > 0) {
      sprintf("The test was adjusted for %s.", count_of(length(data$strong), "strong SNP"))
    },
    correction_sentence(record, count_of(data$n_sets, "set")),
    if (is_guarded) {
      "Sets that passed were tested again, and set aside if a nearby SNP, a covariate, linkage or
       the scale explained them."
    },
    if (has_hits) {
      c(
        if (was_clumped) "Linked sets were clumped." else clumping_sentence(),
        sprintf("Each lead was audited for %s.", in_words(c(
          "sparse cells", "uneven missingness", "linkage", "nearby main effects",
          if (has_strata) "differences between strata", "dependence on the scale"
        ))),
        sprintf("Effects are from %s regression on the products of allele counts.", models)
      )
    }
  )
}

clumping_sentence <- function() {
  defaults <- formals(clump_interactions)
  sprintf(
    "Sets were clumped where their members had r2 of at least %s, within %s kb if placed.",
    defaults$r2, format_count(defaults$distance / 1000)
  )
}

gene_methods <- function(record, has_hits) {
  search <- record$settings$search
  data <- record$data
  is_moderated <- isTRUE(data$analysis$safeguards) && data$outcome$family != "survival" &&
    !is_of_first_version(record)
  how <- if (is_tested(search)) {
    paste0(
      "Each feature was tested for an effect of its own",
      if (is_moderated) paste0(", by ranks and by a moderated t test", cite_method("moderated")),
      if (search$name == "auto" && !isTRUE(record$findings$lacks_pairs)) {
        ", and for an interaction with any other feature"
      },
      ". A gene took its best p-value, after Sidak's correction for its features."
    )
  } else {
    sprintf("Features were searched %s. Genes took their features' scores.", search_phrase(record))
  }
  c(
    samples_sentences(record),
    sprintf(
      "In all, %s were ranked from %s in %s.", count_of(length(data$genes), "gene"),
      count_of(data$n_features, "feature"), count_of(length(data$layer_sizes), "layer")
    ),
    if (!is.null(data$n_subjects)) "Samples were compared within subjects.", how,
    if (has_verdict(record)) correction_sentence(record, "the genes"),
    if (isTRUE(record$settings$resamples > 0)) {
      sprintf("Stability was measured in %s.", count_of(record$settings$resamples, "resample"))
    },
    if (has_hits) "Genes whose best features were correlated were clumped."
  )
}
