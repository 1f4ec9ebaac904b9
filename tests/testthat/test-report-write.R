# The page without its images. `plots` are those that it would hold, which are not drawn.
report_of <- function(result, x, ...) {
  plots <- list()
  keep_plot <- function(plot, ...) {
    plots[[length(plots) + 1]] <<- plot
    NULL
  }
  original <- html_figure
  utils::assignInNamespace("html_figure", keep_plot, "swarmomics")
  withr::defer(utils::assignInNamespace("html_figure", original, "swarmomics"))
  path <- write_report(result, x, withr::local_tempfile(), ..., threads = 1)
  list(text = paste(readLines(path, encoding = "UTF-8"), collapse = " "), plots = plots)
}

withr::local_seed(1)
calls <- random_calls(300, 5, c(0.35, 0.35))
dimnames(calls) <- list(paste0("private", 1:300), c("<b>x</b>", "=1+1", "{a}", "s4", "s5"))
study <- quietly(placed_genotypes(calls, 1:5))
signal <- 2 * calls[, 1] * calls[, 2] + rnorm(300)
quietly(sample_info(study)[c("status", "trait", "time", "event", "class", "<i>age")] <- list(
  +(signal > 0.7), signal, rexp(300, exp(signal)), rbinom(300, 1, 0.8),
  as.character(cut(rank(signal), 3, c("<u>", "b", "c"))), rnorm(300)
))
study <- quietly(filter_snps(filter_samples(study, heterozygosity = NULL), "status", maf = 0.02))
hits <- find_interactions(study, "status", covariates = "<i>age", top = 1)

test_that("a report is one file, with the study's numbers and with names as text", {
  path <- withr::local_tempfile()
  expect_silent(write_report(hits, study, path, title = "<script>", threads = 1))
  text <- paste(readLines(path, encoding = "UTF-8"), collapse = " ")
  links <- regmatches(text, gregexpr("(src|href)=\"[^\"]{1,11}", text))[[1]]
  expect_match(links, "\"(data:image/|#)")
  expect_equal(sum(startsWith(links, "src")), 2)
  text <- gsub("base64,[^\"]*", "", text)
  expect_no_match(text, "<b>|<i>|<script|private")
  effect <- quietly(test_interactions(study, hits))
  parts <- c(
    "&lt;b&gt;x&lt;/b&gt; \u00d7 =1+1", "adjusted for &lt;i&gt;age", "frequency below 0.02",
    "Kept 300 of 300 samples", paste("swarmomics", packageVersion("swarmomics")),
    sprintf("%.1e", hits$p.adjusted), paste0(">", signif(effect$odds.ratio, 3))
  )
  for (part in parts) expect_match(text, part, fixed = TRUE)
})

test_that("only a report is replaced, and only the searched data is reported", {
  path <- text_file("a thesis")
  expect_refusal(write_report(hits, study, path), "is not a report")
  expect_equal(readLines(path), "a thesis")
  expect_no_error(check_report_file(path, TRUE, NULL))
  expect_no_error(check_report_file(text_file(report_page("a", "b", list())), FALSE, NULL))
  expect_refusal(write_report(hits, study, file.path(path, "a.html")), "no folder")
  expect_refusal(write_report(study, hits, path), "must come from")
  expect_refusal(report_of(hits, study[-1, ]), "not what was searched")
  expect_refusal(report_of(hits, study, covariates = "time"), "not what was searched")
})

test_that("every family is reported, without any small group's numbers", {
  outcomes <- list(quantitative = "trait", survival = c("time", "event"), classes = "class")
  effects <- c(quantitative = "Estimate", survival = "Hazard ratio", classes = "Odds ratio")
  for (family in names(outcomes)) {
    found <- quietly(find_interactions(study, outcomes[[family]], family = family, top = 1))
    report <- report_of(found, study)
    expect_match(report$text, paste(effects[[family]], "(95% interval)"), fixed = TRUE)
    expect_no_match(report$text, "<u>")
    cells <- report$plots[[2]]$data
    expect_equal(cells$label == "n < 5", cells$n %in% 1:4)
  }
  triple <- quietly(find_interactions(study, "trait", order = 3, top = 1))
  cells <- quietly(test_interactions(study, triple))$cells[[1]]
  text <- report_of(triple, study)$text
  is_shown <- vapply(sprintf(">%#.3g<", cells$mean), grepl, NA, text, fixed = TRUE)
  expect_equal(unname(is_shown), cells$n >= 5)
  expect_true(any(cells$n < 5))
})

test_that("a followed-up result is reported as searched, with its replication", {
  other <- study[1:200, ]
  other$ids <- paste0("other", 1:200)
  tested <- quietly(test_interactions(other, hits))
  text <- report_of(tested, study)$text
  expect_match(text, paste0(
    p_figures(hits$p.adjusted), ".*Replication.*", p_figures(tested$p.value)
  ))
  pooled <- pool_interactions(quietly(test_interactions(study, hits)), tested)
  expect_match(report_of(hits, study, replication = pooled)$text, "no independent replication")
})

test_that("rankings, empty results and those of version 0.1.0 are reported", {
  omics <- quietly(as_omics(sim_omics))[, 1:12]
  genes <- rank_genes(omics, sim_stage)
  report <- report_of(genes, omics, outcome = sim_stage)
  expect_match(report$text, paste0("strongest is ", genes$gene[[1]], ".*Smyth GK"))
  expect_no_match(report$text, names(sim_stage)[[1]])
  for (plot in report$plots) expect_lt(nrow(plot$data), 20)
  expect_match(report_of(genes[0, ], omics, outcome = sim_stage)$text, "no row to show")
  expect_match(report_of(hits[0, ], study)$text, "None of the rows.*no row to show")

  saved <- readRDS(test_path("saved", "format-1.rds"))
  expect_match(report_of(saved$hits, saved$genotypes, top = 1)$text, "swarmomics 0.1.0.*Guan B")
  expect_match(
    report_of(saved$genes, saved$omics, outcome = sim_stage)$text, "does not test them.*Li H"
  )
})

test_that("a ranking is reported only with its own data, and with its replication", {
  omics <- quietly(as_omics(sim_omics))[, 1:12]
  genes <- rank_genes(omics, sim_stage)
  shuffled <- rlang::set_names(withr::with_seed(1, sample(sim_stage)), names(sim_stage))
  expect_refusal(report_of(genes, omics, outcome = shuffled), "not what was searched")
  searched <- rank_genes(omics, sim_stage, method = "exhaustive")
  expect_refusal(report_of(searched, omics, outcome = shuffled), "not what was searched")
  expect_match(report_of(searched, omics, outcome = sim_stage)$text, "does not test them")
  tested <- quietly(test_genes(omics, genes[1:3, ], shuffled))
  expect_equal(tested$search.score, genes$score[1:3])
  expect_equal(plot_volcano(tested)$data$score, -log10(tested$p.value))
  expect_false(any(ranking_evidence %in% names(tested)))
  expect_refusal(report_of(tested, omics, outcome = shuffled), "not what was searched")
  text <- report_of(tested, omics, outcome = sim_stage)$text
  expect_match(text, "Tests of own effects.*tested again for replication")
  expect_refusal(report_of(hits, study, covariates = character()), "search had.*age")
  expect_no_match(report_of(hits, study)$text, "between strata")
})
