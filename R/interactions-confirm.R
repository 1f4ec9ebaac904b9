# A significant interaction is tested again in a larger model, if the data call for one.

# Terms join that model at this p-value, which for SNPs is corrected for their number.
rival_level <- 0.01

# How far LD may reach from a member: in base pairs, and at most in SNPs on each side.
nearby_distance <- 1e6
nearby_snps <- 250

# What accounts for the interaction of one `set` of columns, and its `log_p` beside that. NULL if it
# still passes `limit`. `named` is how many of the model's terms the user gave.
explain_set <- function(set, genotypes, model, named, sites, limit, host) {
  calls <- unpack_cpp(genotypes$packed[, set], nrow(genotypes))[model$rows, ]
  design <- cbind(design_of(model$terms), lower_order_design(calls))
  fit <- fit_outcome(model$y, design)
  rivals <- rival_terms(calls, model$terms[seq_len(named)], design, fit)
  near <- setdiff(unlist(lapply(set, near_columns, sites)), set)
  for (member in set) {
    snp <- best_nearby_snp(near, genotypes, model, design, fit, host)
    if (is.null(snp) || snp$log_p > log(rival_level / length(near))) break
    rivals <- c(rivals, list(snp))
    design <- cbind(design, snp$columns)
    fit <- fit_outcome(model$y, design)
  }
  if (length(rivals) > 0) {
    larger <- with_terms(model, lapply(rivals, `[[`, "columns"))
    log_p <- test_sets(genotypes, larger, rbind(set), "interaction", host)$interaction$log_p
    if (log_p > limit) {
      strongest <- rivals[[which.min(vapply(rivals, `[[`, 1, "log_p"))]]
      return(list(by = strongest$name, log_p = log_p))
    }
  }
  if (has_linked_members(set, calls, model, named, sites)) list(by = "linkage")
}

# A function that gives the log p-value of the score test for adding some columns to a `fit`.
score_tester <- function(design, fit) {
  roots <- sqrt(pmax(fit$variance, 1e-8))
  known <- cbind(1, design) * roots
  directions <- whitening(crossprod(known))
  along_known <- \(columns) crossprod(directions, crossprod(known, columns))
  response <- fit$residual / roots
  fitted <- along_known(response)
  function(columns) {
    columns <- columns * roots
    absorbed <- along_known(columns)
    products <- crossprod(columns)
    new <- whitening(products - crossprod(absorbed), diag(products), 1e-8)
    scores <- crossprod(new, crossprod(columns, response) - crossprod(absorbed, fitted))
    log_p_of(sum(scores^2), ncol(new))
  }
}

# A member whose effect differs by a covariate seems to interact with any SNP that tells of it.
rival_terms <- function(calls, terms, design, fit) {
  if (ncol(terms) == 0) {
    return(list())
  }
  calls[is.na(calls)] <- 0L
  log_p_for <- score_tester(design, fit)
  rivals <- lapply(names(terms), function(name) {
    by <- design_of(terms[name])
    members <- if (ncol(by) > 10) calls else cbind(calls == 1, calls == 2)
    columns <- do.call(cbind, lapply(seq_len(ncol(members)), \(j) members[, j] * by))
    list(name = name, columns = columns, log_p = log_p_for(columns))
  })
  Filter(\(rival) rival$log_p <= log(rival_level), rivals)
}

# Sites, with each SNP's `place` in the order of the genome, and the SNPs `along` it.
ordered_sites <- function(snps) {
  sites <- snp_sites(snps)
  along <- order(sites$chrom, sites$pos, method = "radix")
  c(sites, list(along = along, place = order(along)))
}

near_columns <- function(column, sites, distance = nearby_distance, window = nearby_snps) {
  place <- sites$place[[column]]
  near <- sites$along[max(1, place - window):min(length(sites$along), place + window)]
  gap <- abs(sites$pos[near] - sites$pos[[column]])
  near[sites$chrom[near] == sites$chrom[[column]] & (is.na(gap) | gap <= distance)]
}

# A quick score picks a few candidates. It understates SNPs in LD with the members, so the full one
# decides.
best_nearby_snp <- function(near, genotypes, model, design, fit, host) {
  if (length(near) == 0) {
    return(NULL)
  }
  quick <- main_effect_log_p(genotypes$packed, nrow(genotypes), near, model, fit, host)
  log_p_for <- score_tester(design, fit)
  candidates <- lapply(near[utils::head(order(quick), 8)], function(snp) {
    columns <- indicators_of(feature_factor(genotypes$packed, nrow(genotypes), snp, model$rows))
    list(name = genotypes$snps$snp[[snp]], columns = columns, log_p = log_p_for(columns))
  })
  candidates[[which.min(vapply(candidates, `[[`, 1, "log_p"))]]
}

# Two SNPs in LD mark a haplotype, and no test can tell their interaction from a variant on it that
# was not genotyped. An interaction correlates its members too, but in opposite directions inside
# and outside the baseline, or in only one of them.
has_linked_members <- function(set, calls, model, named, sites) {
  design <- design_of(model$terms[seq_len(named)])
  is_complete <- stats::complete.cases(calls)
  is_counted <- is_complete & is_baseline(model$y)
  r_among <- \(counted) member_correlations(calls, design, counted)
  in_baseline <- r_among(is_counted)
  in_all <- r_among(is_complete)
  in_rest <- if (any(is_complete & !is_counted)) r_among(is_complete & !is_counted) else in_all
  r2 <- pmin(in_baseline^2, in_all^2) * (in_baseline * in_all > 0 & in_baseline * in_rest > 0)
  apart <- \(places) abs(outer(places[set], places[set], `-`))
  # Where SNPs lie between two distant members, as in a cross, they would have shown that variant.
  is_open <- is.na(apart(sites$pos)) | apart(sites$place) == 1
  is_linked <- outer(sites$chrom[set], sites$chrom[set], `==`) & is_clear_ld(r2, sum(is_counted)) &
    ((apart(sites$pos) <= nearby_distance) %in% TRUE | (is_open & r2 >= strong_ld))
  any(is_linked[upper.tri(r2)])
}

strong_ld <- 0.1

is_clear_ld <- function(r2, n) n * r2 > stats::qchisq(1e-3, 1, lower.tail = FALSE)

# Among the samples that are `counted`, and after the covariates.
member_correlations <- function(calls, design, counted) {
  covariates <- cbind(1, design)[counted, , drop = FALSE]
  calls <- calls[counted, , drop = FALSE]
  absorbed <- crossprod(whitening(crossprod(covariates)), crossprod(covariates, calls))
  products <- crossprod(calls) - crossprod(absorbed)
  products / tcrossprod(sqrt(pmax(diag(products), 1e-8)))
}

# Fills in a report's `explained_by`, from the best row down, until `wanted` rows have stood.
# `columns` are those of the genotypes that its sets stand for.
confirm_report <- function(report, columns, guard, limit, wanted, host) {
  passing <- which(report$interaction$log_p <= limit)
  sites <- if (length(passing) > 0) ordered_sites(guard$genotypes$snps)
  for (row in passing) {
    if (sum(is.na(report$explained_by[seq_len(row - 1)])) >= wanted) break
    why <- explain_set(
      columns[report$sets[row, ]], guard$genotypes,
      model_of_class(guard$adjusted, report$interaction[["class"]][row]),
      ncol(guard$model$terms), sites, limit, without_progress(host)
    )
    report$explained_by[row] <- why$by %||% NA
    report$interaction$log_p[row] <- why$log_p %||% report$interaction$log_p[row]
    host$show_progress(row / sum(report$ranked_by <= limit))
  }
  report
}
