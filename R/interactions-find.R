#' Find SNPs that interact
#'
#' Searches sets of SNPs for those most strongly related to an outcome: cases and controls, a
#' trait, survival or several classes. The tests below are those of cases and controls;
#' [outcome_families] gives what differs for the others, and [safeguards] what is done about
#' relatives, strong SNPs and other causes of false interactions.
#'
#' # Tests
#'
#' A sample with a missing call is left out of the sets that hold that SNP, and of no others.
#' Genotype combinations that no sample has add no degree of freedom.
#'
#' * `"interaction"`: do the SNPs act together, beyond their separate effects? The likelihood ratio
#'   of the saturated logistic model against the one with all lower-order terms, with genotypes as
#'   factors. It can miss a pair whose joint effect is nearly the product of two separate ones.
#' * `"joint"`: is the set associated at all? Pearson's chi-square, as in the IEACO paper. One
#'   strong SNP passes it with any partner, which `kind` shows.
#' * `"conditional"`: does every member add something? The largest p-value of the likelihood ratios
#'   for leaving one member out.
#' * `"pattern"`: does a pair follow a simple genetic model? It tries five trends of one degree of
#'   freedom in the minor alleles (additive x additive, and each pairing of dominant and recessive)
#'   and the joint test. The p-value is the smaller of ten times the best trend's and twice the
#'   joint test's. It has much more power than the joint test where such a model holds, and like it,
#'   tests association rather than interaction.
#'
#' Pearson's statistic is too large when classes are unbalanced, and the likelihood ratio when many
#' cells are sparse. The joint and pattern tests, and the others above order 2, therefore take their
#' p-value from the smaller of the two. Above order 2, the interaction test also discounts each
#' cell's part in that by its leverage over its size, as fitted risks understate the variance of
#' small cells. For pairs, the likelihood ratio is first divided by Williams's factor,
#' `1 + (8 + 2 * terms) / n`, where `terms` counts the covariates' coefficients. The interaction
#' test's factor is larger if its evidence lies in cells of few samples. A factor under 1.01 is left
#' out.
#'
#' # Covariates, strata and sex
#'
#' These join every logistic model, and `statistic` is then always the likelihood ratio of exact
#' fits. Samples that lack one are left out. The search itself runs on tables whose samples are
#' weighted by their fitted risk, which removes the confounding. A list over four times as long as
#' `top` is kept from it, and refitted in order until no further set is likely to enter, or for at
#' most `1.5 * top + 1000` sets. So a pair that confounding hides is found, but the last rows kept
#' are not guaranteed to be the exact next best.
#'
#' If SNPs on X or Y are searched, every set is adjusted for sex. Without `sex` they are left out.
#'
#' # Permutations
#'
#' Each permutation repeats the whole search on a new outcome, and `p.adjusted` is the share of them
#' that find as small a p-value. This allows for linkage disequilibrium, and for how little of the
#' space a colony or swarm visits. Each new outcome keeps the classes, residuals or times of every
#' stratum and sex, and follows the fitted effects of the covariates. For the interaction test it
#' also keeps the significant effects of up to 20 single SNPs, and for the conditional test the
#' strongest one.
#'
#' @inheritParams as_genotypes
#' @param outcome The name of a column, a vector with a value for each sample, or a table of IDs and
#'   one column of values, or its path: see [sample_matching]. By default, the phenotype of a PLINK
#'   file or the one column with a name such as `status`, `class` or `phenotype`.
#' @param order The number of SNPs in a set, from 2 to 6.
#' @param method `"exhaustive"`, `"sweep"` or `"random"`; a colony: `"ieaco"`, `"aco"`,
#'   `"antepiseeker"`, `"antminer"` or `"epiaco"`; a swarm: `"dsfpso"`, `"pso"`, `"sfpso"`,
#'   `"sipso"` or `"dmspso"`; or a search such as [search_ieaco()]. `"auto"` is exhaustive for
#'   pairs, and for larger sets while that should take under 20 minutes on one thread; beyond, it is
#'   the sweep.
#' @param test What ranks the sets that the search visits: `"interaction"`, `"joint"`,
#'   `"conditional"` or `"pattern"`. `"auto"` is `"joint"` for the colonies and swarms, as
#'   in their papers, and `"interaction"` otherwise.
#' @param ... Parameters of a `method` given by name, such as `rho = 0.1`.
#' @param family `"auto"`, `"binary"`, `"quantitative"`, `"survival"` or `"classes"`: see
#'   [outcome_families].
#' @param transform For a quantitative outcome: `"rank"` for the normal scores of its ranks, or
#'   `"none"`.
#' @param safeguards `FALSE` gives the textbook tests, which are not safe in a search: see
#'   [safeguards].
#' @param related What to do about duplicates and relatives: `"auto"`, `"model"`, `"drop"` or
#'   `"ignore"`. See [safeguards].
#' @param min_distance Sets with members closer than this on one chromosome, in base pairs, are left
#'   out. SNPs without a position are not affected.
#' @param case The outcome's value for cases. By default the words in the labels decide, such as
#'   "case", "tumour" or "deceased" against "control", "normal" or "living"; or else the larger
#'   value or the second level. The result prints it. With several classes, the one to compare
#'   with the rest.
#' @param snps The SNPs to search: names, positions or a logical vector. By default all.
#' @param partners A second selection of SNPs. Only sets with one member from `snps` and the rest
#'   from `partners` are searched.
#' @param top The number of rows to keep, up to ten million.
#' @param covariates What to adjust for: column names, a vector, a table or its path, or a list of
#'   these, such as `list("age", pcs)`. Numbers enter as slopes; factors and text by category, so
#'   make a factor of batch numbers. Up to 200 terms, and one for every five samples.
#' @param strata Groups with their own baseline risk, such as ancestries or centres: given like
#'   `covariates`, and crossed if there are several.
#' @param sex The samples' sex, given like `outcome`. By default a column named `sex` or `gender`,
#'   if there are SNPs on X or Y.
#' @param permutations The number of permutations, from 19, or 0 for Bonferroni's correction.
#' @param threads The number of threads. By default, all that [parallelly::availableCores()] allows.
#'   Results do not depend on it; use [set.seed()] to repeat a stochastic search.
#' @param shard,checkpoint,BPPARAM,n_shards For work that outgrows one machine or one sitting: see
#'   [merge_shards()].
#' @param memory The bytes that the search may hold of the calls of a `.bed` or `.pgen`, by default
#'   as in [read_genotypes()]. If they do not fit, an exhaustive search goes block by block, with
#'   the same result. Others need their `snps` to fit. See `vignette("large-studies")`.
#' @returns A tibble with a row for each set, best first:
#' * `snp1`, `snp2`, ...: the members, in the order of the data; then `chrom1`, `pos1`, ... if
#'   known.
#' * `effect.allele1`, ..., `other.allele1`, ..., `frequency1`, ...: if the data name alleles, the
#'   one that is counted, the other, and the former's frequency. A replication aligns by them.
#' * `class`: with several classes, the one that stands out.
#' * `n`: the samples used.
#' * `statistic`, `df`, `p.value`: from `test`. A quantitative outcome has `df.residual` too.
#' * `neg.log10.p`: finite even where `p.value` rounds to 0.
#' * `p.adjusted`: Bonferroni's correction over all possible sets, visited or not; or the
#'   family-wise p-value from `permutations`. Pairs within `min_distance` do not count.
#' * `fdr`: Benjamini and Hochberg's rate over all possible sets. Those that are not in the table
#'   count as p = 1, so a larger `top` can lower it.
#' * `p.joint`, `p.conditional`, `p.interaction`: each test's uncorrected p-value.
#' * `kind`: `"interaction"` if that test passes the correction at 0.05. Otherwise `"joint effect"`
#'   if the conditional test passes it, or if the joint test does and every member adds something:
#'   `p.conditional` is below 0.05 over the number of SNPs, or below both 0.01 and the cube root of
#'   `p.joint`. Otherwise `"passenger"` if the joint test passes it. Otherwise `"none"`.
#' * `explained.by`: what accounts for an interaction that would have passed: a SNP, a covariate,
#'   `"scale"` or `"linkage"`. Otherwise `NA`.
#' * `pattern`: for the pattern test, the coding of `snp1` and of `snp2` that fitted, or
#'   `"general"`.
#' * `selected`: for a colony, whether its published last step reports the set. IEACO and ACO report
#'   each iteration's best, if significant. AntEpiSeeker and AntMiner report the significant sets
#'   that share no SNP with a better one that they report, and epiACO its memory.
#'
#' [glance()][glance.swarmomics_result] and [iteration_trace()] describe the search,
#' [plot_qq()] shows its p-values against chance, and [joint_effects()] gives the sets that matter
#' without interacting.
#' @examples
#' find_interactions(sim_snps, "status")
#'
#' # The IEACO paper's analysis, on a PLINK file
#' set.seed(1)
#' bed <- system.file("extdata", "sim.bed", package = "swarmomics")
#' find_interactions(bed, method = "ieaco", top = 5)
#' @export
find_interactions <- function(x, outcome = NULL, order = 2, method = "auto", test = "auto", ...,
                              family = "auto", transform = "rank", safeguards = TRUE,
                              case = NULL, snps = NULL, partners = NULL, top = 1000,
                              covariates = NULL, strata = NULL, sex = NULL, permutations = 0,
                              threads = NULL, shard = NULL, checkpoint = NULL,
                              BPPARAM = NULL, n_shards = NULL, # nolint: object_name_linter.
                              related = "auto", min_distance = 0, memory = NULL) {
  started <- Sys.time()
  call <- current_env()
  check_number(order, 2, max_order, whole = TRUE)
  check_number(top, 1, max_top, whole = TRUE)
  check_permutations(permutations)
  check_number(min_distance, 0, Inf)
  check_memory(memory)
  analysis <- new_analysis(family, transform, safeguards, related)
  split <- new_split(shard, checkpoint, BPPARAM, n_shards, threads)
  search <- as_search(method, list(...), search_constructors())
  test <- choose_test(test, order, search)
  host <- new_host("Searching", threads)
  host$surveys <- checkpoint
  memory <- memory %||% own_memory(x) %||% memory_per_worker(split)

  used <- named_columns(outcome, covariates, strata, sex)
  given <- list(outcome = outcome, covariates = covariates, strata = strata)
  read <- function(...) {
    request <- new_request(
      list(...), used, call = call, given = given, memory = memory,
      most_loaded = if (split$is_split) max_copied_bytes else Inf
    )
    import_genotypes(x, list(...), used, threads, call = call, request = request)
  }
  data <- with_other_snps(read(snps = snps, partners = partners), read)
  genotypes <- data$genotypes
  leads <- data$selected$snps %||% seq_len(ncol(genotypes))
  partners <- data$selected$partners %||% leads
  plan <- plan_for_sex(genotypes, union(leads, partners), sex, call)
  inform_of_lone_shard(split, is_stored(genotypes$packed) && safeguards)
  is_as_published <- inherits(search, "published_search") && related == "auto" && safeguards
  if (is_as_published) analysis$related <- "ignore"
  model <- resolve_model(
    genotypes, outcome, case, covariates, strata, plan$sex, analysis, host = host
  )
  if (is_as_published) model <- note_relatives(model, genotypes, host)
  study <- new_study(
    genotypes$packed, nrow(genotypes), genotypes$snps$snp, model, order,
    setdiff(leads, plan$left_out), setdiff(partners, plan$left_out)
  )
  study <- with_spacing(study, genotypes$snps, min_distance)
  study[c("test", "top")] <- list(test, top)
  if (search$name == "auto") search <- auto_search(study)
  check_search_fits(study, search, call)
  search <- complete_search(search, study, call)

  settings <- list(
    search = search, order = order, test = test, top = top, permutations = permutations
  )
  if (min_distance > 0) settings$min_distance <- min_distance
  # Without main effects, a colony or a sweep would have nothing to follow.
  strong <- if (safeguards && test == "interaction") {
    columns <- if (is_exhaustive(search)) find_strong_snps(genotypes, model, study$columns, host)
    genotypes$snps$snp[columns]
  }
  data <- describe_data(
    model, length(study$names), study$n_sets,
    uses_sex = !is.null(plan$sex), cohort = cohort_fingerprint(genotypes),
    sketch = if (keeps_sketch(split$shard)) sketch_cohort(genotypes, model$rows, host),
    autosomes = autosomes_of(genotypes), strong = strong, qc = genotypes[["qc"]],
    arguments = remember_arguments(
      genotypes, outcome = outcome, covariates = covariates, strata = strata, sex = sex
    )
  )
  job <- interaction_job(genotypes, study, model, settings, data, host)
  result <- run_job(job, split, host, call, data = list(genotypes = genotypes, model = model))
  with_seconds(result, seconds_since(started))
}

# On one thread. An estimate that is three times too low still keeps a search within an hour.
max_automatic_seconds <- 1200

# Depends only on the problem, so that it is the same on every machine.
auto_search <- function(study) {
  if (study$order == 2) {
    return(search_exhaustive())
  }
  sets <- "{format_count(study$n_sets)} sets of {study$order}"
  if (search_seconds(search_exhaustive(), study) <= max_automatic_seconds) {
    inform(paste0("Testing all ", sets, "."))
    return(search_exhaustive())
  }
  inform(paste0("The ", sets, " are too many to test them all, so the method is {.val sweep}."))
  search_sweep()
}
