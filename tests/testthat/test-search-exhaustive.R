scan_cases <- list(
  "pairs, one past a tile" = list(order = 2, classes = c(33, 32), snps = 513, missing = 0),
  "pairs, unbalanced and missing" = list(
    order = 2, classes = c(15, 242), snps = 270, missing = 0.04
  ),
  "pairs, in several blocks" = list(order = 2, classes = c(4033, 1100), snps = 70, missing = 0),
  "pairs, mostly missing" = list(order = 2, classes = c(64, 64), snps = 131, missing = 0.6),
  "triples" = list(order = 3, classes = c(300, 211), snps = 37, missing = 0),
  "triples, in several blocks" = list(order = 3, classes = c(90, 4100), snps = 25, missing = 0.03),
  "quadruples" = list(order = 4, classes = c(129, 500), snps = 17, missing = 0.05),
  "sets of five" = list(order = 5, classes = c(200, 200), snps = 13, missing = 0),
  "sets of six" = list(order = 6, classes = c(100, 150), snps = 11, missing = 0.01)
)

for (name in names(scan_cases)) {
  test_that(paste("a scan's top rows are a naive scan's on every kernel:", name), {
    withr::local_seed(3)
    case <- scan_cases[[name]]
    y <- random_outcome(case$classes[[1]], case$classes[[2]])
    calls <- random_calls(length(y), case$snps, c(0.01, 0.99), case$missing)
    calls[, 5] <- rbinom(length(y), 2, 0.2 + 0.3 * y)
    calls[, 6:7] <- calls[, 5]
    calls[, 8] <- 2 * y
    calls[, 9] <- 0
    genotypes <- as_genotypes(calls)
    for (test in c("interaction", "joint", "conditional", if (case$order == 2) "pattern")) {
      scan <- function(top) {
        # Adjusting for the SNP that restates the outcome would leave nothing to rank.
        own_columns(quietly(find_interactions(
          genotypes, y, case$order, "exhaustive", test, top = top,
          safeguards = test != "interaction"
        )))
      }
      # With room for every set, none is screened out.
      every_set <- scan(1e6)
      expect_equal(nrow(every_set), choose(case$snps, case$order))
      if (test == "joint" && case$order == 2) {
        expect_within(every_set$neg.log10.p, slow_joint_scan(calls, y), 1e-6)
      }
      for_each_kernel(function(kernel) {
        for (top in c(1, 40, 400)) {
          expect_identical(scan(top), every_set[seq_len(top), ], info = paste(kernel, test, top))
        }
      })
    }
  })
}

test_that("triples across several tiles are those of a search without a screen", {
  withr::local_seed(4)
  genotypes <- as_genotypes(random_calls(100, 140, missing = 0.01))
  y <- random_outcome(40, 60)
  search <- function(...) {
    tidy(
      find_interactions(
        genotypes, y, 3, ..., test = "joint", snps = 1:2, partners = 2:140, top = 30
      )
    )
  }
  expected <- search(search_random(4e5))
  for_each_kernel(function(kernel) expect_identical(search("exhaustive"), expected))
})

test_that("weighted screens above order 2 lose no set, on any kernel", {
  withr::local_seed(5)
  ancestry <- runif(600)
  y <- rbinom(600, 1, plogis(3 * ancestry - 1.5))
  for (order in 3:4) {
    calls <- structured_calls(ancestry, c(22, 14)[order - 2], 0.3)
    calls[runif(length(calls)) < 0.02 * (order - 3)] <- NA
    genotypes <- as_genotypes(calls)
    model <- resolve_model(genotypes, y, NULL, ancestry)
    study <- new_study(genotypes$packed, 600, colnames(calls), model, order)
    for (test in c("interaction", "joint", "conditional")) {
      # A shard gives its shortlist as the screen left it: 210 sets for one row, or else all.
      shortlist <- function(top) {
        rankings <- list(new_ranking(test, top))
        run_search(study, search_exhaustive(), rankings, new_host(""), shard = 1:2)$rankings[[1]]
      }
      every_set <- shortlist(1e4)$sets
      expect_gt(nrow(every_set), 210)
      for_each_kernel(\(kernel) expect_identical(shortlist(1)$sets, every_set[1:210, ]))
    }
  }
})

test_that("adjusted triples are those of refitting every one", {
  withr::local_seed(5)
  ancestry <- runif(600)
  calls <- structured_calls(ancestry, 22, 0.3)
  y <- rbinom(600, 1, plogis(3 * ancestry - 1.5))
  search <- function(top) {
    own_columns(find_interactions(calls, y, 3, "exhaustive", covariates = ancestry, top = top))
  }
  expect_identical(search(5), search(5000)[1:5, ])
})

test_that("the automatic method goes by the size of the problem, and says so", {
  expect_message(find_interactions(sim_snps[1:9], "status", 3), "Testing all 56 sets of 3")
  withr::local_seed(1)
  genotypes <- as_genotypes(random_calls(2000, 720))
  outcomes <- list(binary = random_outcome(1000, 1000), quantitative = rnorm(2000))
  method_for <- function(test, family) {
    model <- quietly(resolve_model(genotypes, outcomes[[family]], NULL))
    study <- new_study(genotypes$packed, 2000, colnames(genotypes), model, 4)
    auto_search(c(study, test = test))$name
  }
  expect_equal(quietly(method_for("joint", "binary")), "exhaustive")
  expect_message(expect_equal(method_for("interaction", "binary"), "sweep"), "too many")
  expect_equal(quietly(method_for("joint", "quantitative")), "sweep")
})

test_that("the fitted bound loses no guarded interaction of a larger set", {
  withr::local_seed(6)
  for (order in 3:5) {
    genotypes <- as_genotypes(random_calls(700, c(30, 16, 12)[order - 2], missing = 0.01))
    for (y in list(random_outcome(350, 350), random_outcome(50, 650), rnorm(700))) {
      search <- \(top) own_columns(find_interactions(genotypes, y, order, "exhaustive", top = top))
      expected <- search(1e6)[1:15, ]
      for_each_kernel(\(kernel) expect_identical(search(15), expected))
    }
  }
})
