library(lintr)

files <- list.files(
  c("R", "tests", "tools", "bench", "data-raw", "vignettes"), "[.](R|Rmd)$",
  recursive = TRUE, full.names = TRUE
)
lints <- parallel::mclapply(setdiff(files, "R/RcppExports.R"), lint)
for (found in Filter(length, lints)) print(found)
quit(status = as.integer(any(lengths(lints) > 0)))
