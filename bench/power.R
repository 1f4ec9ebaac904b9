# How often the true pair ranks first among 5000 SNPs, in the IEACO paper's simulated models.

source("bench/common.R")

search_with <- function(...) function(genotypes, y) find_interactions(genotypes, y, ..., top = 1)

cat("Model 4, 100 data sets\n")
print(power_of(
  list(ieaco = search_with(method = "ieaco"), aco = search_with(method = "aco")),
  paper_models$`4`, 100
))

for (model in c("1", "3")) {
  cat("\nModel", model, "by the exhaustive search, 400 data sets\n")
  searches <- list(pattern = search_with(test = "pattern"), joint = search_with(test = "joint"))
  print(power_of(searches, paper_models[[model]], 400))
}
