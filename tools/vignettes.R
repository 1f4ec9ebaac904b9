# Knits the named vignettes of data-raw/vignettes, which need time or downloads, so that the
# package builds without either. They run in .build/vignettes, which keeps their checkpoints.

name <- commandArgs(trailingOnly = TRUE)
root <- getwd()
folder <- file.path(root, ".build", "vignettes")
dir.create(folder, showWarnings = FALSE, recursive = TRUE)
setwd(folder)

# The public data sets that the tests read serve instead of downloads.
if (nzchar(Sys.getenv("SWARMOMICS_TEST_DATA"))) {
  options(swarmomics.from = Sys.getenv("SWARMOMICS_TEST_DATA"))
}
options(cli.progress_show_after = Inf)
knitr::opts_knit$set(root.dir = folder, package.dir = root)
knitr::opts_chunk$set(
  fig.path = paste0("figures/", name, "-"), dpi = 96, error = FALSE, fig.cap = ""
)
own_figures <- \(folder) Sys.glob(file.path(folder, "figures", paste0(name, "-*")))
unlink(c(own_figures("."), own_figures(file.path(root, "vignettes"))))
# What was found in a checkpoint is no part of the page.
show_message <- knitr::hooks_markdown()$message
knitr::render_markdown()
knitr::knit_hooks$set(
  message = \(x, options) if (!grepl("checkpoints/", x)) show_message(x, options)
)
page_file <- knitr::knit(
  file.path(root, "data-raw", "vignettes", paste0(name, ".Rmd")), paste0(name, ".md"),
  quiet = TRUE
)

page <- readLines(page_file, encoding = "UTF-8")
note <- sprintf(
  "<!-- Made by `make vignettes` from data-raw/vignettes/%s.Rmd. Edit that file. -->", name
)
writeLines(
  append(page, c("", note), which(page == "---")[[2]]),
  file.path(root, "vignettes", paste0(name, ".Rmd")), useBytes = TRUE
)
# A palette makes the figures a third of the size.
if (nzchar(Sys.which("pngquant"))) {
  system2("pngquant", c("--force --strip --nofs --ext .png 128", shQuote(own_figures("."))))
}
dir.create(file.path(root, "vignettes", "figures"), showWarnings = FALSE)
invisible(file.copy(own_figures("."), file.path(root, "vignettes", "figures")))
