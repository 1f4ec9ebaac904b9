# A cohort in which the first SNP has these alleles, and counts the first or the second of them.
cohort_of <- function(seed, effect, alleles = c("A", "G"), counts_second = FALSE, maf = 0.3) {
  withr::local_seed(seed)
  calls <- random_calls(800, 2, c(maf, maf))
  y <- rbinom(800, 1, plogis(effect * calls[, 1] * calls[, 2] - 0.3))
  if (counts_second) calls[, 1] <- 2 - calls[, 1]
  genotypes <- placed_genotypes(calls)
  genotypes$snps[1, c("allele1", "allele2")] <- as.list(alleles)
  sample_info(genotypes)$status <- y
  genotypes
}
pair <- data.frame(snp1 = "s1", snp2 = "s2")
tested <- \(..., hits = pair) quietly(test_interactions(cohort_of(...), hits, "status"))

test_that("pooled estimates are metafor's", {
  skip_if_not_installed("metafor")
  for (effects in list(c(0.1, 0.9, 0.5, 1.4), c(0.5, 0.5))) {
    cohorts <- Map(tested, seq_along(effects), effects)
    rows <- do.call(rbind, cohorts)
    fixed <- metafor::rma(rows$estimate, sei = rows$std.error, method = "FE")
    random <- metafor::rma(rows$estimate, sei = rows$std.error, control = list(threshold = 1e-10))
    pooled <- pool_interactions(cohorts)
    expect_within(
      unlist(pooled[match("estimate", names(pooled)):match("i2", names(pooled))]),
      c(
        fixed$b, fixed$se, fixed$pval, random$b, random$se, random$pval, random$tau2, fixed$QE,
        fixed$QEp, random$I2 / 100
      ),
      1e-6
    )
    expect_equal(pooled$n, 800 * length(effects))
  }
})

test_that("cohorts are aligned by allele, strand, order of members and frequency", {
  expected <- pool_interactions(tested(1, 0.8), tested(2, 0.8))$estimate
  turned <- tested(2, 0.8, c("C", "T"), TRUE, hits = data.frame(snp1 = "s2", snp2 = "s1"))
  expect_equal(pool_interactions(tested(1, 0.8), turned)$estimate, expected)
  ambiguous <- \(...) list(
    a = tested(1, 0.8, c("A", "T"), ...), b = tested(2, 0.8, c("A", "T"), TRUE, ...)
  )
  expect_equal(pool_interactions(ambiguous())$estimate, expected)

  unclear <- pool_interactions(ambiguous(maf = 0.45))
  expect_equal(
    list(unclear$n.cohorts, unclear$note, unclear$tau2), list(1L, "b cannot be aligned", NA_real_)
  )
  expect_match(pool_interactions(tested(1, 1), tested(2, 1, c("A", "C")))$note, "cohort 2 cannot")
  expect_refusal(pool_interactions(tested(1, 1)), "two or more")
})

test_that("a replication on the other strand keeps its sign, or else has none", {
  replicated <- function(maf, counts_second) {
    hits <- find_interactions(cohort_of(1, 0.8, c("A", "T"), maf = maf), "status")
    tidy(tested(2, 0.8, c("A", "T"), counts_second, maf, hits = hits))
  }
  expect_equal(replicated(0.3, TRUE), replicated(0.3, FALSE))
  expect_equal(replicated(0.3, TRUE)$note, "s1 was aligned by its frequency")
  unclear <- replicated(0.45, TRUE)
  expect_equal(list(unclear$estimate, unclear$note), list(NA_real_, "s1 is strand-ambiguous"))
  expect_lt(unclear$p.value, 0.01)
})
