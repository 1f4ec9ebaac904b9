test_that("every kernel finds the linked pairs that cor() finds", {
  set.seed(1)
  for (case in list(c(4100, 12, 0.05), c(41, 530, 0), c(41, 330, 0.1))) {
    calls <- random_calls(case[[1]], case[[2]], c(0.05, 0.95), case[[3]])
    calls[, 2] <- 1L
    r2 <- suppressWarnings(cor(calls, use = "pairwise"))^2
    least <- 2.01 / case[[1]]
    ends <- pmin(seq_len(ncol(calls)) + 300, ncol(calls))
    is_linked <- r2 >= least & col(r2) > row(r2) & col(r2) <= ends
    expected <- unname(which(t(is_linked), arr.ind = TRUE)[, 2:1])
    genotypes <- as_genotypes(calls)
    for_each_kernel(function(...) {
      host <- new_host("", 2)
      expect_identical(linked_pairs(genotypes, seq_len(ncol(calls)), ends, least, host), expected)
    })
  }
})
