hits <- find_interactions(sim_snps, "status", top = 10)

test_that("glance() reports the work done", {
  summary <- glance(hits)
  expect_equal(
    summary[c("method", "n.cases", "n.significant", "evaluations", "coverage")],
    tibble(
      method = "exhaustive", n.cases = 300, n.significant = 1, evaluations = 4950, coverage = 1
    )
  )
  expect_gt(summary$seconds, 0)
})

test_that("tidy() gives a plain tibble", {
  expect_setequal(names(attributes(tidy(hits))), c("names", "row.names", "class"))
  expect_identical(class(tidy(hits)), class(tibble()))
})

test_that("the printout names the test and the case", {
  expect_output(print(hits), "by the interaction test\n300 cases \\(status = case\\)")
  genes <- rank_genes(sim_omics, sim_stage, "pso", particles = 20)
  expect_output(print(genes), "80 cases \\(outcome = late\\).*expression 160 .80 cases, 80 contr")
})

test_that("results survive saving, subsetting and dplyr", {
  expect_identical(unserialize(serialize(hits, NULL)), hits)
  expect_output(print(hits[0, 1:2]), "interaction test")
  skip_if_not_installed("dplyr")
  changed <- hits |>
    dplyr::filter(p.value < 0.001) |>
    dplyr::mutate(extra = 1) |>
    dplyr::arrange(snp2) |>
    dplyr::select(snp1, kind, extra)
  expect_equal(glance(changed), glance(hits))
  expect_output(print(dplyr::count(hits, kind)), "none +9")
  expect_output(print(dplyr::summarise(dplyr::group_by(hits, kind), n = dplyr::n())), "none +9")
})

test_that("accessors refuse what a result does not have", {
  expect_refusal(iteration_trace(hits), "no iterations")
  expect_refusal(feature_sets(hits), "rank_genes")
  expect_refusal(iteration_trace(sim_snps), "must be a result")
})

test_that("objects saved in every released format open whole", {
  for (path in list.files(test_path("saved"), "[0-9][.]rds$", full.names = TRUE)) {
    saved <- readRDS(path)
    expect_identical(as.matrix(saved$genotypes), saved$calls)
    expect_identical(as.matrix(saved$omics), saved$levels)
    expect_equal(test_interactions(saved$genotypes, saved$hits)$n, saved$hits$n)
    expect_equal(nrow(rank_genes(saved$omics, sim_stage)), 4)
    expect_equal(nrow(iteration_trace(saved$hits)), 2)
    expect_equal(nrow(swarm_network(saved$genes)), 17)
    expect_output(print(saved$hits), "joint test")
    expect_output(print(saved$genes), "80 cases.*dsfpso")
    expect_equal(glance(saved$hits)$n.features, 6)
    # Format 1 knows its cohort by rlang's hash, which later versions of rlang have changed.
    if (rlang::hash(list(1:2)) == "2f3f725ca35d96bd4599ac17417c4419" || !grepl("format-1", path)) {
      expect_true(was_searched(saved$genotypes, search_record(saved$hits)))
    }
    expect_false(was_searched(saved$genotypes[-1, ], search_record(saved$hits)))
    expect_equal(nrow(audit_interactions(saved$genotypes, saved$hits[1:2, ])), 2)
    expect_equal(sum(clump_interactions(saved$genotypes, saved$hits)$n.clumped), nrow(saved$hits))
    expect_equal(nrow(plot_entropy(saved$hits)$data), 2)
  }
})

test_that("a full table prints its main columns, and a selection all of its own", {
  expect_output(print(hits), "p.adjusted kind.*Also: neg.log10.p, fdr, p.joint")
  expect_output(print(hits[c("snp1", "p.joint")]), "snp1 +p.joint")
})
