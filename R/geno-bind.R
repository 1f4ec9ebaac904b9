#' Combine genotypes
#'
#' `rbind()` joins sets of different samples, and `cbind()` sets of different SNPs.
#'
#' `rbind()` aligns SNPs by name. Where a set counts the other allele, on either strand, its calls
#' are reversed; a SNP with other alleles is an error. `cbind()` aligns samples by ID, or by
#' position if a set has no IDs. Calls that a set lacks are missing, and a message counts them.
#'
#' `as.data.frame()` gives the calls. So `cbind()` with a data frame first gives a data frame, whose
#' rows are joined by position; [sample_info<-()] matches them by ID.
#'
#' @param ... [genotypes] objects.
#' @param deparse.level Not used.
#' @returns A [genotypes] object with every sample and SNP, in order of first appearance.
#' @examples
#' genotypes <- read_genotypes(system.file("extdata", "sim.bed", package = "swarmomics"))
#' rbind(genotypes[1:10, 1:3], genotypes[11:20, 3:1])
#' cbind(genotypes[1:10, 1:3], genotypes[10:1, 4:6])
#' @name bind_genotypes
NULL

#' @rdname bind_genotypes
#' @export
rbind.genotypes <- function(..., deparse.level = 1) { # nolint: object_name_linter.
  bind_sets(list(...), bind_samples, current_env())
}

#' @rdname bind_genotypes
#' @export
cbind.genotypes <- function(..., deparse.level = 1) { # nolint: object_name_linter.
  bind_sets(list(...), bind_snps, current_env())
}

#' @export
as.data.frame.genotypes <- function(x, row.names = NULL, # nolint: object_name_linter.
                                    optional = FALSE, ...) {
  # That is how data.frame() and cbind() ask, which do not show what the calls are joined to.
  if (optional && !is.null(x$ids)) {
    inform(c(
      "Joined the genotypes to the table by position, not by ID.",
      i = "To match by ID, use {.code sample_info(genotypes) <- table}."
    ))
  }
  as.data.frame(as.matrix(x), row.names = row.names, optional = optional)
}

bind_sets <- function(sets, bind, call) {
  sets <- Filter(Negate(is.null), sets)
  for (set in sets) {
    if (!inherits(set, "genotypes")) {
      abort(
        c(
          "Genotypes can only be joined to genotypes, not to {describe_value(set)}.",
          i = "Add sample information with {.code sample_info(genotypes) <- table}."
        ),
        call
      )
    }
    check_genotypes(set, call)
  }
  host <- new_host("Joining", call = call)
  given <- unique(unlist(lapply(sets, \(set) if (isTRUE(set$has_autosomes)) set$autosomes)))
  if (length(given) > 1) {
    abort("The sets differ in their number of {.arg autosomes}: {given}.", call)
  }
  whole <- Reduce(\(x, y) bind(x, y, host, call), sets)
  with_guess(with_autosomes(whole, given), max(vapply(sets, autosomes_of, 1)))
}

bind_samples <- function(x, y, host, call) {
  if (is.null(x$ids) != is.null(y$ids)) {
    abort("The samples of one set have IDs, but those of another have none.", call)
  }
  shared <- x$ids[id_key(x$ids) %in% id_key(y$ids)]
  if (length(shared) > 0) {
    abort(
      c("Two sets have the sample{?s} {.val {some(shared)}}.", i = "{.fn cbind} joins their SNPs."),
      call
    )
  }
  names <- union(x$snps$snp, y$snps$snp)
  check_overlap(length(names), ncol(x), ncol(y), "SNP", call)
  in_x <- match(names, x$snps$snp)
  in_y <- match(names, y$snps$snp)
  aligned <- align_alleles(x$snps[in_x, ], y$snps[in_y, ], !is.na(in_x + in_y), call)
  bottom <- with_missing_snps(loaded_calls(y$packed), in_y)
  bottom[, aligned$swapped] <- swapped_bytes[as.integer(bottom[, aligned$swapped]) + 1L]
  top <- with_missing_snps(loaded_calls(x$packed), in_x)
  packed <- stack_packed_cpp(top, nrow(x), bottom, nrow(y), host)
  sites <- tidy_sites(fill_columns(x$snps[in_x, ], aligned$sites))
  new_genotypes(packed, sites, stack_samples(x$samples, y$samples), c(x$ids, y$ids))
}

bind_snps <- function(x, y, host, call) {
  shared <- intersect(x$snps$snp, y$snps$snp)
  if (length(shared) > 0) {
    abort(
      c("Two sets have the SNP{?s} {.val {some(shared)}}.", i = "{.fn rbind} joins their samples."),
      call
    )
  }
  rows <- align_samples(x, y, call)
  packed <- cbind(with_missing_samples(x, rows$x, host), with_missing_samples(y, rows$y, host))
  first <- x$samples[rows$x, ]
  second <- y$samples[rows$y, ]
  differs <- \(name) any(as_text(first[[name]]) != as_text(second[[name]]), na.rm = TRUE)
  disputed <- Filter(differs, intersect(names(first), names(second)))
  if (length(disputed) > 0) {
    abort("The sets disagree on their samples' {.field {some(disputed)}}.", call)
  }
  sites <- tidy_sites(vctrs::vec_rbind(x$snps, y$snps))
  new_genotypes(packed, sites, fill_columns(first, second), coalesce(x$ids[rows$x], y$ids[rows$y]))
}

# For each sample of the whole, its row in `x` and in `y`.
align_samples <- function(x, y, call) {
  if (is.null(x$ids) || is.null(y$ids)) {
    if (nrow(x) != nrow(y)) {
      abort("Sets without sample IDs must be of one size, not {nrow(x)} and {nrow(y)}.", call)
    }
    inform("Matched the samples by position, as a set has no IDs.")
  }
  if (is.null(x$ids) || is.null(y$ids) || identical(x$ids, y$ids)) {
    return(list(x = seq_len(nrow(x)), y = seq_len(nrow(y))))
  }
  for (ids in list(x$ids, y$ids)) check_distinct_ids(ids, "a set", call)
  keys <- union(id_key(x$ids), id_key(y$ids))
  check_overlap(length(keys), nrow(x), nrow(y), "sample", call)
  list(x = match(keys, id_key(x$ids)), y = match(keys, id_key(y$ids)))
}

check_overlap <- function(n_all, n_first, n_second, noun, call) {
  n_shared <- n_first + n_second - n_all
  if (n_shared == 0) {
    abort("The sets have no {noun} in common.", call)
  }
  if (n_shared < n_all) {
    inform("Calls are missing for {count_of(n_all - n_shared, noun)} that only one set has.")
  }
}

# Which SNPs of `second` are `swapped`, and its `sites` as they are once that is undone.
align_alleles <- function(first, second, is_shared, call) {
  alleles <- function(sites) {
    lapply(c("allele1", "allele2"), \(name) sites[[name]] %||% rep(NA_character_, nrow(sites)))
  }
  ours <- alleles(first)
  theirs <- alleles(second)
  relation <- compare_alleles(ours[[1]], ours[[2]], theirs[[1]], theirs[[2]])
  mismatched <- first$snp[relation == "mismatched"]
  if (length(mismatched) > 0) {
    abort("The sets have other alleles at {.val {some(mismatched)}}.", call)
  }
  is_known <- \(pair) !is.na(pair[[1]]) | !is.na(pair[[2]])
  n_unknown <- sum(is_shared & is_known(ours) != is_known(theirs))
  if (n_unknown > 0) {
    inform("Joined {count_of(n_unknown, 'SNP')} without aligning alleles, which one set lacks.")
  }
  swapped <- which(relation == "swapped")
  if (length(swapped) > 0) {
    inform("Reversed {count_of(length(swapped), 'SNP')} that counted the other allele.")
    second$allele1 <- replace(theirs[[1]], swapped, theirs[[2]][swapped])
    second$allele2 <- replace(theirs[[2]], swapped, theirs[[1]][swapped])
  }
  list(swapped = swapped, sites = second)
}

# For each byte of packed calls, the one that counts the other allele.
swapped_bytes <- local({
  codes <- outer(0:255, 4^(0:3), \(byte, place) byte %/% place %% 4)
  as.raw(array(c(3, 1, 2, 0)[codes + 1], dim(codes)) %*% 4^(0:3))
})

with_missing_samples <- function(x, rows, host) {
  packed <- loaded_calls(x$packed)
  if (anyNA(rows)) {
    packed <- stack_packed_cpp(packed, nrow(x), matrix(missing_byte, 1, ncol(x)), 1, host)
  }
  subset_packed_cpp(
    packed, nrow(x) + anyNA(rows), replace(rows, is.na(rows), nrow(x) + 1L), seq_len(ncol(x)), host
  )
}

# `first`, with what it lacks from `second`.
fill_columns <- function(first, second) {
  for (name in names(second)) {
    if (is.null(first[[name]]) || anyNA(first[[name]])) {
      both <- alike(first[[name]] %||% second[[name]], second[[name]])
      first[[name]] <- coalesce(both[[1]], both[[2]])
    }
  }
  first
}

stack_samples <- function(first, second) {
  for (name in intersect(names(first), names(second))) {
    both <- alike(first[[name]], second[[name]])
    first[[name]] <- both[[1]]
    second[[name]] <- both[[2]]
  }
  vctrs::vec_rbind(first, second)
}

# Two columns in their common type, or else as text.
alike <- function(first, second) {
  tryCatch(
    vctrs::vec_cast_common(first, second),
    vctrs_error_incompatible_type = \(error) list(as_text(first), as_text(second))
  )
}
