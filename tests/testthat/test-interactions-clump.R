withr::local_seed(1)
calls <- random_calls(800, 6, c(0.3, 0.5))
calls[, 2] <- proxy_of(calls[, 1], 0.8)
calls[, 4] <- proxy_of(calls[, 3], 0.8)
calls[, 6] <- calls[, 1]
genotypes <- placed_genotypes(
  calls, c("1", "1", "2", "2", "2", "1"), c(1e5, 2e5, 1e5, 2e5, 3e5, 9e6)
)
hits <- data.frame(
  snp1 = c("s2", "s1", "s4", "s1", "s6", "s1"), snp2 = c("s3", "s3", "s2", "s5", "s3", "s2"),
  p.value = c(2, 1, 3, 4, 5, 6) * 1e-9
)

test_that("rows join a lead when each member is near and linked", {
  leads <- clump_interactions(genotypes, hits)
  expect_equal(as.list(leads$clumped), list(c(2, 1, 3), 4, 5, 6))
  expect_equal(leads$n.clumped, c(3, 1, 1, 1))
  expect_equal(leads$p.value, c(1, 4, 5, 6) * 1e-9)
})

test_that("the thresholds are r2 as cor() gives it, and distance where it is known", {
  r2 <- cor(calls[, 1], calls[, 2])^2
  expect_equal(nrow(clump_interactions(genotypes, hits[1:2, ], r2 = r2 - 1e-6)), 1)
  expect_equal(nrow(clump_interactions(genotypes, hits[1:2, ], r2 = r2 + 1e-6)), 2)
  expect_equal(nrow(clump_interactions(genotypes, hits[1:2, ], distance = 99999)), 2)
  expect_equal(clump_interactions(calls, hits)$clumped[[1]], c(2, 1, 3, 5))
})

test_that("results keep their class, and may be empty", {
  result <- find_interactions(genotypes, rep(0:1, 400))
  expect_output(print(clump_interactions(genotypes, result)), "interaction test")
  expect_equal(nrow(clump_interactions(genotypes, result[0, ])), 0)
  expect_refusal(clump_interactions(genotypes[, 1:2], hits), "not in `x`")
})
