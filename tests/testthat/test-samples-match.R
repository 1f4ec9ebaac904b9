withr::local_seed(1)
calls <- random_calls(300, 4, c(0.3, 0.5))
age <- calls[, 1] * calls[, 2] + rnorm(300, 0, 0.4)
y <- rbinom(300, 1, plogis(2 * age - 1))
expected <- tidy(find_interactions(calls, y, covariates = age))
shuffled <- sample(300)

with_ids <- function(ids) `rownames<-`(calls, ids)
adjusted <- \(x, covariates) tidy(quietly(find_interactions(x, y, covariates = covariates)))

test_that("IDs are found by their values, whatever holds them", {
  styles <- list(1e6 + sample(1e5, 300), 1:300, sprintf("%03d", 1:300), paste0(1:300, "E1"))
  for (ids in styles) {
    x <- with_ids(as_text(ids))
    tables <- list(
      data.frame(eid = ids, age), data.frame(age, mouse = ids), data.frame(FID = ids, age),
      data.frame(age, row.names = if (is.double(ids)) as.integer(ids) else ids),
      matrix(age, dimnames = list(as_text(ids), "age"))
    )
    for (table in tables) {
      expect_equal(adjusted(x, table[shuffled, , drop = FALSE]), expected)
    }
    lines <- c("Taxa, age", paste(as_text(ids), format(age, digits = 15), sep = ", ")[shuffled])
    expect_equal(adjusted(x, text_file(lines)), expected)
  }
})

test_that("numbers that meet some IDs by chance are not IDs", {
  x <- with_ids(1:300)
  table <- data.frame(age, visits = sample(20:280, 300, TRUE))
  expect_equal(adjusted(x, table), adjusted(calls, table))
  expect_refusal(
    adjusted(x, data.frame(a = sample(300), b = sample(300), age)), "Several columns .* disagree"
  )
})

test_that("matching by position is said, and IDs that match nothing are refused", {
  ids <- paste0("p", 1:300)
  search <- \(x, ...) find_interactions(x, setNames(y, rownames(x)), covariates = data.frame(...))
  expect_message(search(with_ids(ids), age), "by position, as it has no IDs")
  expect_message(hits <- search(calls, eid = 1e6 + 1:300, age), "as the data has no IDs")
  expect_equal(tidy(hits), expected)
  expect_refusal(search(with_ids(ids), eid = 1e6 + 1:300, age), "No sample ID")
  expect_refusal(search(with_ids(ids), who = replace(ids, 2, "p1"), age), "repeats the ID \"p1\"")
})

test_that("a sample that is there twice is refused, unless its family or source differs", {
  twice <- as_genotypes(with_ids(paste0("p", 1:300)))[c(1:300, 1), ]
  expect_refusal(find_interactions(twice, c(y, 1)), "repeats the ID \"p1\"")
  for (qualifier in c("FID", "SID")) {
    ids <- setNames(data.frame(rep(c("a", "b"), 150), rep(1:150, each = 2)), c(qualifier, "IID"))
    x <- quietly(as_genotypes(cbind(ids, calls), snps = colnames(calls)))
    expect_equal(adjusted(x, cbind(ids, age)[shuffled, ]), expected)
  }
})

test_that("covariates mix column names, tables and paths", {
  ids <- paste0("p", 1:300)
  x <- as_genotypes(with_ids(ids))
  pcs <- ancestry_pcs(x, 1)
  site <- rep(c("north", "south"), 150)
  sample_info(x)$age <- age
  path <- text_file(c("who\tsite", paste(ids, site, sep = "\t")[shuffled]))
  hits <- quietly(find_interactions(x, y, covariates = list("age", pcs[shuffled, ], path)))
  expect_equal(tidy(hits), adjusted(calls, data.frame(age, pcs$PC1, site)))
  expect_output(print(hits), "As slopes: age and PC1\nAs categories: site")
})

test_that("sample information is replaced by ID, and samples can be renamed", {
  x <- as_genotypes(with_ids(paste0("p", 1:300)))
  table <- data.frame(who = rownames(x), age = replace(abs(age), 1, -9))
  quietly(sample_info(x) <- table[shuffled, ])
  expect_equal(sample_info(x)$age, replace(abs(age), 1, NA))
  sample_info(x)$sample <- toupper(rownames(x))
  expect_equal(rownames(x)[1:2], c("P1", "P2"))
  expect_equal(sample_info(x)$age[[2]], abs(age)[[2]])
})

test_that("no order of rows, name of the ID column or file changes any verb or follow-up", {
  genotypes <- as_genotypes(with_ids(1e6 + sample(1e5, 300)))
  omics <- as_omics(list(rna = as.matrix(genotypes) + rnorm(1200)), NULL, sample_info(genotypes))
  values <- list(outcome = y, covariates = round(age, 3), strata = rep(c("a", "b", "c"), 100))
  everything <- function(...) {
    hits <- find_interactions(genotypes, ..., top = 2)
    given <- list(...)
    list(
      tidy(hits), tidy(rank_genes(omics, ...)), tidy(test_interactions(genotypes, hits, ...)),
      tidy(audit_interactions(genotypes, hits, ...)), tidy(clump_interactions(genotypes, hits)),
      plot_genotype_risk(genotypes, hits, outcome = given$outcome)$data,
      filter_report(filter_snps(genotypes, given$outcome, hwe_p = 0.7, strata = given$strata))
    )
  }
  expected <- quietly(do.call(everything, values))
  disguise <- function(column) {
    name <- sample(c("eid", "Taxa", "FID", "x y", "status", "PC1", "age", "sample"), 1)
    table <- setNames(data.frame(as.integer(rownames(genotypes)), column), c(name, "value"))
    table <- table[sample(300), sample(2)]
    if (runif(1) < 0.5) {
      return(table)
    }
    path <- tempfile(tmpdir = folder)
    utils::write.table(table, path, sep = sample(c(",", "\t", " "), 1), row.names = FALSE)
    path
  }
  folder <- withr::local_tempdir()
  for (round in 1:6) {
    tables <- lapply(values, disguise)
    tables$covariates <- list(age = tables$covariates)
    tables$strata <- list(site = tables$strata)
    expect_equal(quietly(do.call(everything, tables)), expected)
  }
})

test_that("a sample takes the row of its own aliquot", {
  ids <- sprintf("TCGA-AA-%04d-01A-11R", 1:3)
  data <- list(ids = paste0(ids, "-B"), samples = tibble(.rows = 3))
  table <- data.frame(barcode = c(paste0(ids, "-A"), data$ids[3:2]), plate = 1:5)
  expect_equal(quietly(sample_values(table, data, "covariates", NULL))$plate, c(1, 5, 4))
})

test_that("IDs match as R and write.csv() leave them", {
  values_for <- function(ids, table) {
    data <- list(ids = ids, samples = tibble(.rows = length(ids)))
    c(quietly(sample_values(table, data, "covariates", NULL)))
  }
  shuffled <- c(3, 1, 4, 2, 6, 5)
  table <- data.frame(mouse = shuffled, age = shuffled + 0.5)
  expected <- list(age = 1:6 + 0.5)
  path <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(table, path)
  for (given in list(table, path, utils::read.csv(path))) {
    for (ids in list(as.character(1:6), sprintf("%03d", 1:6), paste0("X", 1:6))) {
      expect_equal(values_for(ids, given), expected)
    }
  }
  dashed <- transform(table, mouse = paste0("P-", mouse))
  expect_equal(values_for(paste0("P.", 1:6), dashed), expected)
  expect_equal(values_for(c("7", "007"), data.frame(id = "007", age = 1)), list(age = c(NA, 1)))
  table$age <- scale(table$age, FALSE, FALSE)
  expect_equal(values_for(as.character(1:6), table), expected)
  headerless <- data.frame(V1 = c(1, 1, 2), V2 = letters[3:1], V3 = 1)
  expect_named(values_for(letters[1:3], headerless), "V3")
})

test_that("a named column of sample information goes by its names", {
  genotypes <- as_genotypes(`rownames<-`(random_calls(3, 2), c("id1", "id2", "id3")))
  sample_info(genotypes)$age <- c(id3 = 30, id1 = 10, id2 = 20)
  expect_equal(sample_info(genotypes)$age, c(10, 20, 30))
})
