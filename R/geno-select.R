# Keeping only the samples and SNPs that were asked for while a file is read.

# What the user asked of a reader.
# - `snps` and `samples` are the ones to keep.
# - `used` names columns that are not SNPs, and `known` some that are.
# - `has_positions` says whether SNPs were chosen by position.
# - Calls stay in a file that allows it if they do not fit `memory`, or exceed `most_loaded` bytes.
new_request <- function(selections = list(), used = NULL, map = NULL, hard_call = 0.5, call,
                        given = list(), memory = NULL, most_loaded = Inf) {
  check_number(hard_call, 0, 0.5, call = call)
  names <- unlist(lapply(Filter(is_text, selections), as.character), use.names = FALSE)
  list(
    snps = NULL, samples = NULL, used = used, known = c(names, map$snp), hard_call = hard_call,
    has_positions = length(names) < sum(lengths(selections)), given = given, memory = memory,
    most_loaded = most_loaded
  )
}

selected_samples <- function(request, ids, n_samples, call) {
  as_positions(request$samples %||% TRUE, ids, n_samples, "samples", call)
}

selected_snps <- function(request, names, call) {
  if (is.null(request$snps)) {
    return(seq_along(names))
  }
  columns <- unique(as_positions(request$snps, names, arg = "snps", call = call))
  if (length(columns) == 0) {
    abort("{.arg snps} selects no SNP.", call)
  }
  columns
}

# For files that give one SNP after another: `add(sites, packed)` each run, then `finish()`.
snp_stream <- function(samples, ids, request, host, call) {
  rows <- selected_samples(request, ids, nrow(samples), call)
  runs <- list()
  n_seen <- 0
  add <- function(sites, packed) {
    kept <- which(may_be_selected(request$snps, sites, n_seen))
    packed <- subset_packed_cpp(packed, nrow(samples), rows, kept, host)
    runs[[length(runs) + 1]] <<- list(sites = sites, kept = n_seen + kept, packed = packed)
    n_seen <<- n_seen + nrow(sites)
  }
  finish <- function() {
    sites <- tidy_sites(with_distinct_names(gather(runs, "sites", vctrs::vec_rbind)))
    columns <- selected_snps(request, sites$snp, call)
    packed <- gather(runs, "packed", cbind)
    packed <- with_missing_snps(packed, match(columns, gather(runs, "kept", c)))
    genotypes <- new_genotypes(packed, sites[columns, ], samples[rows, ], ids[rows])
    with_guess(genotypes, guess_autosomes(sites[["chrom"]]))
  }
  list(add = add, finish = finish, n_snps = \() n_seen)
}

# A SNP's final name depends on whether a later one repeats its ID, so this keeps a few too many.
may_be_selected <- function(selection, sites, n_before) {
  positions <- n_before + seq_len(nrow(sites))
  if (is_text(selection)) {
    wanted <- c(as.character(selection), sub("[.][0-9]+$", "", selection))
    site <- site_names(sites)
    sites$snp %in% wanted | site %in% wanted | paste(sites$snp, site, sep = "_") %in% wanted
  } else if (is.logical(selection) && length(selection) > 1) {
    selection[positions] %in% TRUE
  } else if (is.numeric(selection) && isTRUE(all(selection >= 0))) {
    positions %in% selection
  } else {
    rep(TRUE, nrow(sites))
  }
}

# A table is packed only as far as it is selected, but relatives and nearby SNPs are looked for
# among all its SNPs. This adds the others to `data`, from import_genotypes(), if they can be read.
with_other_snps <- function(data, read_all) {
  some <- data$genotypes
  has_others <- ncol(some) > length(unique(unlist(data$selected)))
  if (is.null(data$selected$snps) || has_others || is_stored(some$packed)) {
    return(data)
  }
  all <- tryCatch(suppressMessages(read_all()$genotypes), swarmomics_error = \(problem) NULL)
  columns <- match(some$snps$snp, all$snps$snp)
  if (anyNA(columns) || !identical(all$packed[, columns, drop = FALSE], some$packed)) {
    return(data)
  }
  data$genotypes$packed <- all$packed
  data$genotypes$snps <- all$snps
  data$selected <- lapply(data$selected, \(positions) columns[positions])
  data
}
