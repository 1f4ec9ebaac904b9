page_text <- function(path) gsub("base64,[^\"]*", "", paste(readLines(path), collapse = " "))

test_that("a pair planted in real linkage goes from PLINK's files to a report", {
  withr::local_seed(1)
  stem <- public_data("genotypes", "snpstats_exercise", c("chr10.bed", "stratum.txt"))
  study <- quietly(read_genotypes(stem[[1]], seq(1, 28501, 40), covariates = stem[[2]]))
  pair <- order(-snp_info(study)$maf)[1:2]
  calls <- as.matrix(study[, sort(pair)])
  quietly(sample_info(study)$planted <- xor_outcome(calls[, 1], calls[, 2]))
  study <- quietly(filter_snps(study, "planted", strata = "stratum"))
  hits <- quietly(find_interactions(study, "planted", strata = "stratum", top = 1))
  text <- page_text(write_report(hits, study, withr::local_tempfile()))
  expect_match(text, paste0("correction: ", colnames(calls)[[1]], " .+ ", colnames(calls)[[2]]))
  expect_no_match(text, "jpt[.]|ceu[.]")
})

test_that("survival in leukaemia goes from two tables to a report", {
  files <- public_data("outcomes", "aml_amlsg", c("mutations.csv", "clinical.csv"))
  aml <- quietly(read_omics(files[[1]], clinical = files[[2]]))
  genes <- quietly(rank_genes(aml, c("os_days", "died"), family = "survival"))
  text <- page_text(write_report(genes, aml, withr::local_tempfile(), top = 1))
  expect_match(text, "The strongest is TP53.*904 events")
  expect_no_match(text, "PD[0-9]{4}")
})
