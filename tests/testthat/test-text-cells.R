cells_of <- function(path, read) {
  layout <- peek_table(path, NULL)
  cells <- read(layout, cell_format(layout, 1, 2:3, "."))
  if (!is.null(cells)) mget(c("numbers", "text", "odd_text", "odd_offsets"), cells)
}

test_that("numbers are read as R reads them", {
  withr::local_seed(1)
  x <- rnorm(3000) * 10^sample(-30:30, 3000, TRUE)
  text <- c(
    sprintf(c("%.4f", "%.17g", "%.3E"), x), "+1", ".5", "5.", "-0", "007", "1e", "1e+", "Inf",
    "1e999", strrep("12", 12), "\"2.5\"", " 3 ", "", "NA", "-", "1.2.3", "1e5x", "--1"
  )
  layout <- peek_table(text_file(c("id,a,b", paste("x", text, text, sep = ","))), NULL)
  cells <- read_cells(layout, NULL, numbers = 2:3)
  expected <- parse_numbers(gsub("\"", "", text))
  expect_identical(cells$numbers[1, ], cells$numbers[2, ])
  expect_equal(is.na(cells$numbers[1, ]), is.na(expected))
  expect_lt(max(abs(cells$numbers[1, ] / expected - 1), na.rm = TRUE), 1e-15)
  # Later versions of R want digits in an exponent.
  bare <- if (is.na(suppressWarnings(as.numeric("1e")))) c("1e", "1e+")
  expect_setequal(cells$words, c("-", "1.2.3", "1e5x", "--1", bare))
})

test_that("the bytes give what the lines give, or give way to them", {
  by_lines <- \(layout, format) cells_by_lines(layout, format, NULL)
  # Enough rows to cross a piece of the file.
  rows <- sprintf("\"g\"\"%d\",%d.25,%s", 1:2e4, 1:2e4, c("null", "", "-1e-3", "NA"))
  for (path in c(
    text_file(c("title", "id,a,b", rows[1:9], ",,", rows, ""), eol = "\r\n"),
    text_file(c("id,a,b", rows), ".csv.gz", eol = "\r")
  )) {
    expect_identical(cells_of(path, stream_cells), cells_of(path, by_lines))
  }
  for (ending in list("Total,1,2", "short,1", c("\"two", "lines\",1,2"))) {
    expect_null(cells_of(text_file(c("id,a,b", rows[1:9], ending)), stream_cells))
  }
})

test_that("a fault far down a file is named", {
  rows <- c("gene,s1,s2", sprintf("g%d,1.5,2.5", 1:2e4))
  expect_refusal(read_omics(text_file(c(rows, "x,1", rows[2]))), "Line 20,002 .* has 2 fields")
  expect_refusal(read_omics(text_file(c(rows, "x,1,oops"))), "\"oops\" among the numbers")
  path <- text_file(rows, ".csv.gz")
  writeBin(utils::head(readBin(path, "raw", 1e6), -20), path)
  expect_refusal(read_omics(path), "truncated")
})
