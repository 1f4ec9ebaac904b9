# The limits that ?swarmomics states.

# Single precision counts samples exactly up to 2^24.
max_samples <- 1e7

max_snps <- 1e8

max_order <- 6

max_levels <- 8

max_top <- 1e7

max_permutations <- 1e6

# A search's budget is limited to far above any use that finishes.
max_agents <- 1e6

max_iterations <- 1e8

max_evaluations <- 1e15

# An exhaustive search's counters hold this many sets.
max_exhaustive_sets <- 1e18

max_shards <- 1e5

# Of a file, in a search of sets above pairs.
max_blocks <- 1e6

# Less was probably meant in other units than bytes.
least_memory <- 1e4

max_line_bytes <- 2^28

# The family-wise level behind the words "significant" and `kind`.
significance_level <- 0.05

check_data_size <- function(n_samples, n_snps, call) {
  if (n_samples > max_samples || n_snps > max_snps) {
    abort(
      "The data has {count_of(n_samples, 'sample')} and {count_of(n_snps, 'SNP')}, but the limits
       are {format_count(max_samples)} and {format_count(max_snps)}.",
      call
    )
  }
}

max_model_terms <- 200

# With fewer samples for each term, as in matched pairs, logistic likelihood ratios are inflated.
least_samples_per_term <- 5

# AntMiner keeps a bit for each pair of samples.
max_antminer_samples <- 50000

# A mixed model decomposes the kinship of each family, in cubic time. Up to the first size, all the
# samples may count as one family.
max_dense_kinship <- 5000
max_family_size <- 20000

bytes_per_snp <- function(n_samples) (n_samples + 3L) %/% 4L
