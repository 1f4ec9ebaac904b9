cohort_from <- function(seed) {
  withr::local_seed(seed)
  calls <- random_calls(300, 4, c(0.4, 0.4))
  calls[, 4] <- proxy_of(calls[, 1], 0.7)
  rownames(calls) <- paste0("cohort", seed, "_", 1:300)
  cohort <- quietly(placed_genotypes(calls, c("1", "2", "3", "1")))
  risk <- plogis(1.5 * calls[, 1] * calls[, 2] - 1)
  quietly(sample_info(cohort)$status <- rbinom(300, 1, risk))
  cohort
}
found_in <- cohort_from(1)
second <- cohort_from(2)
hits <- quietly(find_interactions(found_in, top = 3, related = "ignore"))
sites <- c("chrom1", "pos1", "chrom2", "pos2")
ranges <- data.frame(gene = c("a,\"b", "=1+1"), chrom = 1:2, start = 1, end = 1e5)

test_that("after any follow-up, every other keeps its columns", {
  tested <- \(hits, x = second) test_interactions(x, hits)
  steps <- list(
    test = tested, audit = \(hits) audit_interactions(found_in, hits),
    clump = \(hits) clump_interactions(found_in, hits), joint = joint_effects,
    annotate = \(hits) annotate_genes(hits, ranges),
    pool = \(hits) pool_interactions(tested(hits, found_in), tested(hits))
  )
  # What describes one cohort's test, or only the search's own rows, has no place after these.
  of_one_test <- c("p.joint", "p.conditional", "p.interaction")
  dropped <- list(
    pool = c(of_one_test, "statistic", "df", "p.additive", "cells", paste0("pooled.", c(
      effect_summary, pooling_columns
    ))),
    test = pooling_columns,
    joint = c(of_one_test, "kind", "explained.by", tested_columns, pooling_columns)
  )
  # Each two steps are neighbours, in each order, in one of the rows of a Williams square.
  orders <- lapply(0:5, \(shift) (c(0, 1, 5, 2, 4, 3) + shift) %% 6 + 1)
  # All 720 orders take minutes.
  if (nzchar(Sys.getenv("SWARMOMICS_EVERY_ORDER"))) {
    orders <- Filter(\(order) !anyDuplicated(order), asplit(expand.grid(rep(list(1:6), 6)), 1))
  }
  done <- list()
  for (order in orders) {
    table <- hits
    lost <- character()
    for (i in 1:6) {
      name <- names(steps)[[order[[i]]]]
      path <- toString(order[1:i])
      done[[path]] <- done[[path]] %||% quietly(steps[[name]](table))
      lost <- c(lost, setdiff(names(table), c(names(done[[path]]), dropped[[name]])))
      table <- done[[path]]
    }
    expect_equal(lost, character(), info = toString(names(steps)[order]))
    expect_equal(tidy(table)[1, c("snp1", sites)], tidy(hits)[1, c("snp1", sites)])
    expect_equal(c(table$gene1[[1]], table$gene2[[1]]), ranges$gene)
    expect_lt(table$search.p.value[[1]], 1e-3)
    kept <- grep("^(flags|n.clumped|(pooled.)?(estimate|tau2))$", names(table))
    expect_gte(length(kept), 4)
    expect_false(anyNA(table[1, kept]))
  }
  empty <- Reduce(\(table, step) quietly(step(table)), steps[names(steps) != "joint"], hits[0, ])
  expect_equal(nrow(empty), 0)
  expect_true(all(c(sites, "flags", "gene1", "tau2") %in% names(empty)))
})

test_that("a corrected p-value belongs to the test beside it", {
  again <- quietly(test_interactions(second, hits))
  expect_equal(again$p.adjusted, p.adjust(again$p.value))
  expect_equal(again$neg.log10.p, -log10(again$p.value))
  expect_equal(again$search.p.adjusted, hits$p.adjusted)
  expect_output(print(again), "Tested on")
  back <- quietly(test_interactions(found_in, again))
  expect_equal(back$p.adjusted, hits$p.adjusted)
  fewer <- quietly(test_interactions(found_in[1:250, ], hits[1, ]))
  expect_equal(fewer$p.adjusted / fewer$p.value, 6)

  with_search <- pool_interactions(back[1, ], again[1, ])
  expect_equal(with_search$p.adjusted / with_search$p.value, 6)
  without <- pool_interactions(again[1, ], quietly(test_interactions(cohort_from(3), hits[1, ])))
  expect_equal(without$p.adjusted / without$p.value, 1)
  expect_equal(without$odds.ratio, exp(without$estimate))
})

test_that("positions and genes follow their SNPs, in any order of members", {
  forward <- quietly(test_interactions(found_in, data.frame(snp1 = "s1", snp2 = "s2")))
  backward <- quietly(test_interactions(second, data.frame(snp1 = "s2", snp2 = "s1")))
  pooled <- pool_interactions(forward, annotate_genes(backward, ranges))
  expect_equal(c(pooled$pos1, pooled$pos2), c(1e4, 2e4))
  expect_equal(c(pooled$gene1, pooled$gene2), ranges$gene)
})

read_back <- function(table) {
  path <- withr::local_tempfile()
  utils::write.csv(table, path, row.names = FALSE)
  utils::read.csv(path)
}
retest <- \(x, rows, ...) quietly(test_interactions(x, rows, "status", related = "ignore", ...))
replicated <- retest(second, hits)

test_that("hits from a file keep their direction, and the search's correction", {
  turned <- second
  turned$snps[1, c("allele1", "allele2")] <- second$snps[1, c("allele2", "allele1")]
  live <- retest(turned, hits[1, ])
  expect_equal(live$estimate, -replicated$estimate[[1]])
  from_file <- retest(turned, read_back(hits[1, ]))
  expect_equal(from_file$estimate, live$estimate)
  expect_equal(from_file$p.adjusted / from_file$p.value, 1)
  sample_info(found_in)$noise <- sin(1:300)
  same <- retest(found_in, read_back(hits[1, ]), covariates = "noise")
  expect_equal(same$p.adjusted / same$p.value, 6)
})

test_that("cohorts pool from files, unless they are opposed or repeated", {
  third <- retest(cohort_from(3), hits)
  pooled <- pool_interactions(replicated, third)
  expect_equal(pool_interactions(read_back(replicated), read_back(third))$estimate, pooled$estimate)
  opposed <- read_back(retest(second, hits, case = 0))
  expect_refusal(pool_interactions(opposed, third), "are the controls")
  expect_refusal(pool_interactions(read_back(third), third), "twice")
  expect_refusal(pool_interactions(pooled, third), "twice")
  sample_info(second)$trait <- exp(sin(1:300))
  on_scale <- function(transform) {
    quietly(test_interactions(second, hits, "trait", family = "auto", transform = transform))
  }
  expect_refusal(pool_interactions(on_scale("rank"), on_scale("none")), "different scales")

  again <- retest(found_in, pooled)
  expect_equal(again$pooled.i2, pooled$i2)
  expect_false(any(pooling_columns %in% names(again)))
})

test_that("a row never mixes two cohorts, or forgets its clump", {
  joint <- quietly(joint_effects(replicated))
  expect_false("estimate" %in% names(joint))
  expect_equal(joint$tested.estimate[[1]], replicated$estimate[[1]])
  once <- clump_interactions(found_in, hits)
  expect_gt(once$n.clumped[[1]], 1)
  expect_equal(clump_interactions(found_in, once), once)
  expect_equal(clump_interactions(found_in, read_back(once))$clumped, once$clumped)
})
