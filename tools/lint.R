library(lintr)

files <- list.files(
  c("R", "tests", "tools", "bench", "data-raw", "vignettes"), "[.](R|Rmd)$",
  recursive = TRUE, full.names = TRUE
)
files <- setdiff(files, "R/RcppExports.R")

# lintr knows a method's name only if its generic is in the same file.
methods <- parseNamespaceFile(basename(getwd()), "..")$S3methods
is_method_name <- function(lint) {
  startsWith(lint$linter, "object_") &&
    sub(" <-.*", "", lint$line) %in% paste0(methods[, 1], ".", methods[, 2])
}
lints <- Filter(Negate(is_method_name), unlist(parallel::mclapply(files, lint), FALSE))
for (found in lints) print(found)

# The families of files in R/, each of which may use only itself and those before it.
families <- c(
  "utils", "text", "samples", "genome", "geno", "omics", "model", "qc", "search", "results", "job",
  "snps", "interactions", "genes", "sim", "plot", "report", "data", "swarmomics"
)
sources <- grep("^R/", files, value = TRUE)
level <- stats::setNames(match(sub("^R/([a-z]+)-.*", "\\1", sources), families), sources)
stopifnot("Each file in R/ belongs to a family" = !anyNA(level))
code <- lapply(sources, \(file) Filter(\(e) is.call(e) && e[[1]] == "<-", as.list(parse(file))))
home <- rep(level, lengths(code))
names(home) <- vapply(unlist(code), \(e) as.character(e[[2]]), "")
upward <- unlist(Map(function(file, definitions) {
  used <- unlist(lapply(definitions, \(e) codetools::findGlobals(as.function(list(e[[3]])))))
  sprintf("%s uses %s, of a later family", file, intersect(used, names(home)[home > level[[file]]]))
}, sources, code))
problems <- c(upward, sprintf("%s is defined twice", names(home)[duplicated(names(home))]))
writeLines(problems)
quit(status = as.integer(length(lints) + length(problems) > 0))
