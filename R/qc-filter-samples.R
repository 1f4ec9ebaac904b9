#' Filter samples by quality
#'
#' Drops the samples that fail the usual checks, and says how many each dropped. The steps run in
#' the order of the arguments, and `NULL` or `FALSE` skips one. A step that the SNPs are too few for
#' is skipped too, with a message. Run it before [filter_snps()].
#'
#' @inheritParams find_interactions
#' @param call_rate The least share of autosomal SNPs with a call. PLINK's `--mind` is one minus
#'   this.
#' @param heterozygosity The most standard deviations that a sample's share of heterozygous calls
#'   may lie from the median. Contamination raises it. The deviation is estimated from the middle
#'   80% of the samples.
#' @param sex_check Whether to drop samples whose X contradicts their `sex`: males with over half
#'   the heterozygotes of a typical female, and females with under a tenth, unless the females
#'   are inbred.
#' @param duplicates Whether to keep only one of samples with a kinship over 0.354: the one with
#'   most calls.
#' @param kinship Of relatives with at least this kinship, as few as possible are dropped. By
#'   default, families, crosses and breeding panels are kept, as a search models them: see
#'   [safeguards].
#' @param strata Groups such as ancestries, which differ in heterozygosity without any fault: column
#'   names, a vector or a table.
#' @param sex The samples' sex, as a column name, a vector or a table. By default a column named
#'   `sex` or `gender`.
#' @returns A [genotypes] object. [filter_report()] lists the samples that were dropped.
#' @seealso [related_samples()]
#' @examples
#' set.seed(1)
#' calls <- matrix(rbinom(50 * 2000, 2, 0.4), 50, dimnames = list(paste0("id", 1:50), NULL))
#' calls[2, ] <- calls[1, ]
#' calls[3, 1:500] <- NA
#' filter_report(filter_samples(calls))
#' @export
filter_samples <- function(x, call_rate = 0.95, heterozygosity = 4, sex_check = TRUE,
                           duplicates = TRUE, kinship = 0.177, ..., strata = NULL, sex = NULL,
                           threads = NULL) {
  call <- current_env()
  check_dots_empty(...)
  check_number(call_rate, 0, 1, allow_null = TRUE)
  check_number(heterozygosity, 0, Inf, allow_null = TRUE)
  check_flag(sex_check %||% FALSE, arg = "sex_check")
  check_flag(duplicates %||% FALSE, arg = "duplicates")
  check_number(kinship, 0.01, 0.5, allow_null = TRUE)
  host <- new_host("Filtering", threads)
  genotypes <- import_genotypes(x, used = named_columns(strata, sex), threads = threads)$genotypes
  calls <- count_by_sample(genotypes, autosomal_columns(genotypes), host)
  stratum <- integer(nrow(genotypes))
  if (!is.null(strata)) {
    stratum <- vctrs::vec_group_id(sample_values(strata, genotypes, "strata", call))
  }
  spares_families <- missing(kinship)

  checks <- list(
    call_rate = if (!is.null(call_rate)) {
      \(rows) failing(rows, calls$rate < call_rate - 1e-12, calls$rate)
    },
    heterozygosity = if (!is.null(heterozygosity)) {
      \(rows) odd_heterozygosity(rows, calls, stratum, heterozygosity)
    },
    sex = if (isTRUE(sex_check)) \(rows) contradicted_sex(rows, genotypes, sex, host, call),
    duplicate = if (isTRUE(duplicates)) \(rows) spare_relatives(rows, genotypes, calls, NULL, host),
    relative = if (!is.null(kinship)) {
      \(rows) spare_relatives(rows, genotypes, calls, kinship, host, spares_families)
    }
  )
  kept <- rows_by_id(genotypes)
  dropped <- list()
  for (step in names(Filter(Negate(is.null), checks))) {
    dropped[[step]] <- checks[[step]](kept)
    if (is.data.frame(dropped[[step]])) kept <- setdiff(kept, dropped[[step]]$row)
  }
  inform_of_sample_filter(dropped, length(kept), nrow(genotypes))
  if (length(kept) == 0) abort("No sample passes.")

  rows <- vctrs::vec_rbind(
    !!!Filter(is.data.frame, dropped), .names_to = "step",
    .ptype = vctrs::data_frame(step = character(), failing(integer(), NA, NA_real_))
  )
  labels <- as.character(sample_labels(genotypes))
  report <- tibble(
    sample = labels[rows$row], step = rows$step, value = rows$value, kept = labels[rows$kept]
  )
  genotypes <- subset_genotypes(genotypes, sort(kept), NULL, host)
  genotypes$dropped_samples <- vctrs::vec_rbind(genotypes[["dropped_samples"]], report)
  genotypes$last_filtered <- "samples"
  with_sample_qc(genotypes, dropped, call_rate, heterozygosity, kinship)
}

# Each check gives its failing rows, or in words why it was skipped.
failing <- function(rows, fails, values, kept = NA_integer_) {
  rows <- sort(rows[fails[rows] %in% TRUE])
  vctrs::data_frame(row = rows, value = values[rows], kept = kept[rows])
}

# A few thousand SNPs at a time, as a count takes twice the memory of the calls.
count_by_sample <- function(genotypes, columns, host) {
  none <- numeric(nrow(genotypes))
  sums <- list(heterozygous = none, missing = none)
  for (some in split(columns, seq_along(columns) %/% 8192)) {
    markers <- new_markers(genotypes, seq_len(nrow(genotypes)), some, host)
    sums <- Map(`+`, sums, count_marker_calls(markers, host))
  }
  called <- length(columns) - sums$missing
  list(called = called, rate = called / length(columns), share = sums$heterozygous / called)
}

odd_heterozygosity <- function(rows, calls, stratum, limit) {
  rows <- rows[calls$called[rows] > 0]
  if (!isTRUE(stats::median(calls$share[rows] * calls$called[rows]) >= 20)) {
    return("too few calls are heterozygous")
  }
  deviation <- numeric(length(stratum))
  for (group in split(rows, stratum[rows])) {
    middle <- stats::quantile(calls$share[group], c(0.1, 0.5, 0.9), names = FALSE)
    by_chance <- sqrt(middle[[2]] * (1 - middle[[2]]) / calls$called[group])
    spread <- pmax((middle[[3]] - middle[[1]]) / (2 * stats::qnorm(0.9)), by_chance)
    deviation[group] <- (calls$share[group] - middle[[2]]) / spread
  }
  failing(rows, abs(deviation) > limit, calls$share)
}

contradicted_sex <- function(rows, genotypes, sex, host, call) {
  on_x <- which(chromosomes_of(genotypes) %in% "X")
  sex <- sex_if_needed(sex, genotypes, length(on_x) > 0, call)
  male <- if (!is.null(sex)) is_male(sex)
  if (length(on_x) == 0 || is.null(male)) {
    return(if (length(on_x) == 0) "no SNP is on X" else "it is not known which samples are male")
  }
  calls <- count_by_sample(genotypes, on_x, host)
  typical <- stats::median(calls$share[rows][male[rows] %in% FALSE], na.rm = TRUE)
  if (!isTRUE(typical * length(on_x) >= 10)) {
    return("females have too few heterozygous calls on X")
  }
  ratio <- replace(calls$share / typical, typical * calls$called < 10, NA)
  # In a small population, a female may have two copies of one X.
  of_females <- ratio[rows][male[rows] %in% FALSE]
  are_outbred <- mean(of_females >= 0.1 & of_females < 0.5, na.rm = TRUE) < 0.02
  failing(rows, ifelse(male, ratio > 0.5, ratio < 0.1 & are_outbred), calls$share)
}

# Without a `kinship`, the duplicates.
spare_relatives <- function(rows, genotypes, calls, kinship, host, spares_families = FALSE) {
  survey <- survey_relatives(genotypes, rows, host, kinship %||% close_kinship)
  design <- plan_for_relatives(survey, genotypes, host)$design
  if (is.null(survey$pairs)) {
    return("too few SNPs are common and independent")
  }
  if (spares_families && !is.null(design)) {
    return(paste("a search will use a mixed model for", design))
  }
  least <- kinship %||% if (is.null(design)) duplicate_kinship else identical_kinship
  pairs <- survey$pairs[survey$pairs$is_sure & survey$pairs$kinship >= least, ]
  out <- break_pairs(pairs, 1 - calls$rate[rows])
  links <- vctrs::data_frame(
    one = c(pairs$first, pairs$second), other = c(pairs$second, pairs$first),
    kinship = rep(pairs$kinship, 2)
  )
  links <- links[links$one %in% out & !links$other %in% out, ]
  links <- links[order(-links$kinship), ]
  link <- match(seq_len(nrow(genotypes)), rows[links$one])
  failing(rows, !is.na(link), links$kinship[link], rows[links$other[link]])
}

inform_of_sample_filter <- function(dropped, n_kept, n_samples) {
  reasons <- sample_drop_reasons
  lines <- vapply(names(dropped), function(step) {
    if (is.character(dropped[[step]])) {
      sprintf("Did not look for %s, as %s.", reasons[[step]], dropped[[step]])
    } else {
      sprintf("Dropped %s with %s.", format_count(nrow(dropped[[step]])), reasons[[step]])
    }
  }, "")
  inform_of_steps(n_kept, n_samples, "sample", lines)
}
