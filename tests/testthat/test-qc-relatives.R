slow_kinship <- function(a, b) {
  use <- !is.na(a + b)
  0.5 - sum((a - b)[use]^2) / (4 * min(sum(a[use] == 1), sum(b[use] == 1)))
}

test_that("kinship is KING's on every kernel, with missing calls", {
  withr::local_seed(1)
  calls <- sibling_calls(35, 201)
  calls[1:40, ][runif(40 * 201) < 0.1] <- NA
  for_each_kernel(function(kernel) {
    pairs <- related_samples(calls, -Inf)
    expect_equal(nrow(pairs), choose(70, 2))
    expected <- mapply(\(a, b) slow_kinship(calls[a, ], calls[b, ]), pairs$sample1, pairs$sample2)
    expect_equal(pairs$kinship, unname(expected))
  })
})

test_that("kinship agrees with PLINK 2", {
  skip_if(Sys.which("plink2") == "", "PLINK 2 is not installed")
  stem <- withr::local_tempfile()
  bed <- example_file("sim.bed")
  arguments <- c("--bfile", sub(".bed$", "", bed), "--make-king-table", "--out", stem)
  system2("plink2", shQuote(arguments), stdout = FALSE)
  theirs <- utils::read.delim(paste0(stem, ".kin0"))
  ours <- related_samples(bed, -Inf)
  row <- match(paste(theirs$IID2, theirs$IID1), paste(ours$sample1, ours$sample2))
  expect_within(
    as.matrix(ours[row, c("kinship", "ibs0")]), as.matrix(theirs[c("KINSHIP", "IBS0")]), 1e-5
  )
})

test_that("the screen loses no relative", {
  withr::local_seed(2)
  calls <- sibling_calls(150, 2000)
  calls[runif(length(calls)) < 0.03] <- NA
  host <- new_host("")
  markers <- common_markers(as_genotypes(calls), 1:300, host)
  screened <- kinship_pairs(markers, close_kinship, host)
  expect_equal(screened, kinship_pairs(markers, close_kinship, host, may_screen = FALSE))
  expect_equal(screened$second - screened$first, rep(150, 150))
})

test_that("inbred lines have a kinship too, and few SNPs get a caution", {
  withr::local_seed(3)
  lines <- 2 * (random_calls(40, 3000, c(0.1, 0.3)) > 0)
  expect_equal(
    unlist(related_samples(lines[c(1:40, 5), ])[1:4]), c(5, 41, 0.5, 0), ignore_attr = TRUE
  )
  expect_message(related_samples(random_calls(100, 100)), "chance alone")
})

test_that("families are the chains of pairs, and as few as can be are left out", {
  pairs <- data.frame(first = c(6, 2, 4, 4), second = c(7, 6, 5, 8))
  expect_equal(family_of(pairs, 8), c(1, 2, 3, 4, 4, 2, 2, 4))
  expect_equal(break_pairs(pairs, numeric(8)), c(4, 6))
})

test_that("the screen of strangers keeps every pair of siblings, on any kernel", {
  withr::local_seed(12)
  calls <- sibling_calls(290, 1600)[sample(580), ]
  calls[runif(length(calls)) < 0.01] <- NA
  markers <- new_markers(as_genotypes(calls), 1:580, 1:1600, new_host(""))
  expected <- kinship_pairs(markers, close_kinship, new_host(""), may_screen = FALSE)
  expect_gt(nrow(expected), 280)
  for_each_kernel(function(kernel) {
    expect_identical(kinship_pairs(markers, close_kinship, new_host("")), expected)
  })
})
