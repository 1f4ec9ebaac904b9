# fread() judges a file by this many lines, and silently skips ragged ones among them.
n_head_lines <- 110

# A data frame from a delimited text file with a header. A line below the header that matches
# `subheader` is not data: its fields become an attribute.
read_delimited <- function(path, call, subheader = NULL) {
  check_file(path, call)
  source <- path
  if (grepl("\\.(b?gz|bz2|xz)$", path, ignore.case = TRUE)) {
    source <- tempfile()
    on.exit(unlink(source))
    reading(path, call, decompress(path, source))
  }
  layout <- find_layout(read_head(source, path, call), subheader, path, call)
  table <- reading(path, call, fread_quietly(
    source,
    sep = layout$sep, dec = layout$dec, skip = layout$n_header_lines,
    keepLeadingZeros = TRUE, integer64 = "character"
  ))
  structure(drop_empty_parts(name_columns(table, layout$header)), subheader = layout$subheader)
}

fread_quietly <- function(source, ...) {
  data.table::fread(
    file = source, ..., header = FALSE, encoding = "UTF-8", blank.lines.skip = TRUE,
    data.table = FALSE, showProgress = FALSE
  )
}

# Readers warn where they leave data out, so here a warning is an error too.
reading <- function(path, call, expr) {
  fail <- function(problem) {
    abort(c("Cannot read {.file {path}}.", x = "{conditionMessage(problem)}"), call)
  }
  first_warning <- NULL
  result <- withCallingHandlers(
    tryCatch(expr, error = function(problem) fail(first_warning %||% problem)),
    warning = function(problem) {
      # Leaving fread() in mid-call would spoil the next one.
      first_warning <<- first_warning %||% problem
      invokeRestart("muffleWarning")
    }
  )
  if (is.null(first_warning)) result else fail(first_warning)
}

decompress <- function(path, target) {
  input <- gzfile(path, "rb")
  on.exit(close(input))
  output <- file(target, "wb")
  on.exit(close(output), add = TRUE)
  while (length(bytes <- readBin(input, "raw", 2^22)) > 0) writeBin(bytes, output)
}

read_head <- function(source, path, call, n = n_head_lines) {
  lines <- reading(path, call, readLines(source, n, warn = FALSE, encoding = "UTF-8"))
  if (!all(validUTF8(lines))) {
    abort(
      c(
        "Line {which(!validUTF8(lines))[1]} of {.file {path}} is not UTF-8 text.",
        i = "Save the file as UTF-8, such as with a spreadsheet's {.val CSV UTF-8}."
      ),
      call
    )
  }
  sub("^\ufeff", "", lines, perl = TRUE)
}

split_line <- function(line, sep) {
  scan(
    text = line, what = "", sep = if (sep == " ") "" else sep, quote = "\"", quiet = TRUE,
    na.strings = character(), strip.white = TRUE
  )
}

count_fields <- function(lines, sep) {
  unquoted <- gsub("\"[^\"]*\"", "x", lines, perl = TRUE, useBytes = TRUE)
  if (sep == " ") {
    unquoted <- gsub("^ +| +(?= |$)", "", unquoted, perl = TRUE, useBytes = TRUE)
  }
  separator <- charToRaw(sep)
  vapply(unquoted, \(line) sum(charToRaw(line) == separator) + 1, 1, USE.NAMES = FALSE)
}

commonest <- function(values) values[which.max(tabulate(match(values, values)))]

# The separator that splits the most lines alike. The first lines settle it.
find_separator <- function(lines) {
  separators <- c("\t", ";", ",", " ", "|")
  agreement <- vapply(separators, function(sep) {
    widths <- count_fields(utils::head(lines, 20), sep)
    widths <- widths[widths > 1]
    if (length(widths) == 0) 0 else sum(abs(widths - commonest(widths) + 0.5) < 1)
  }, 1)
  separators[[which.max(agreement)]]
}

find_layout <- function(lines, subheader, path, call) {
  filled <- grep("[^[:space:],;\"]", lines, perl = TRUE)
  sep <- find_separator(lines[filled])
  widths <- count_fields(lines, sep)
  width <- commonest(rev(widths[filled]))
  header_line <- find_header(lines, filled, sep, width)
  rows <- filled[filled > header_line]
  second <- if (!is.null(subheader)) rows[1][grepl(subheader, lines[rows[1]])]
  rows <- setdiff(rows, second)
  if (is.na(header_line) || length(rows) == 0) {
    abort("{.file {path}} must have a header and at least one row below it.", call)
  }
  header <- split_line(lines[[header_line]], sep)
  header_fits <- length(header) >= width - 1 && all(header[-seq_len(width)] == "")
  ragged <- c(header_line[!header_fits], rows[widths[rows] != width])
  if (length(ragged) > 0) {
    abort(
      "Line {ragged[1]} of {.file {path}} has {widths[ragged[1]]} field{?s}, but most lines have
       {width}.",
      call
    )
  }
  list(
    sep = sep,
    dec = find_decimal_mark(lines[rows], sep, path, call),
    header = header,
    subheader = if (length(second) > 0) split_line(lines[[second]], sep),
    n_header_lines = max(header_line, second)
  )
}

# Titles fill few of the columns. One full line after "#" is a header, but several are comments.
find_header <- function(lines, filled, sep, width) {
  is_full <- function(line) {
    fields <- suppressWarnings(split_line(lines[[line]], sep))
    sum(nzchar(fields)) > width / 2 || (width == 2 && length(fields) == 2 && nzchar(fields[[2]]))
  }
  commented <- filled[cumsum(!startsWith(lines[filled], "#")) == 0]
  commented <- commented[!startsWith(lines[commented], "# ")]
  commented <- Filter(is_full, commented)
  if (length(commented) == 1) {
    return(commented)
  }
  Find(is_full, filled[!startsWith(lines[filled], "#")]) %||% NA
}

find_decimal_mark <- function(lines, sep, path, call) {
  has_field <- function(pattern) {
    any(grepl(sprintf("(^|[%s\"])-?%s($|[%s\"])", sep, pattern, sep), lines, perl = TRUE))
  }
  if (sep == "," || !any(grepl(",", lines, fixed = TRUE)) || !has_field("\\d+,\\d+(?i:e.\\d+)?")) {
    return(".")
  }
  could_be_thousands <- !has_field("(0,\\d+|\\d{4,},\\d+|\\d+,(\\d\\d?|\\d{4,}))(?i:e.\\d+)?")
  if (could_be_thousands && sep != ";") {
    abort(
      c(
        "{.file {path}} has numbers such as 1,234, where the comma may mark decimals or thousands.",
        i = "Save them with a decimal point and without a thousands mark."
      ),
      call
    )
  }
  ","
}

is_blank <- function(values) {
  if (is.character(values)) is.na(values) | values == "" else is.na(values)
}

# A header may lack a name for the row names, or differ by a separator at the end of the line.
name_columns <- function(table, header) {
  if (length(header) < ncol(table) && !all(is_blank(table[[ncol(table)]]))) {
    header <- c("", header)
  }
  names(table) <- c(header, "")[seq_along(table)]
  table
}

drop_empty_parts <- function(table) {
  unnamed <- which(names(table) == "")
  empty_columns <- unnamed[vapply(.subset(table, unnamed), \(values) all(is_blank(values)), NA)]
  columns <- .subset(table, setdiff(seq_along(table), empty_columns))
  empty_rows <- seq_len(nrow(table))
  for (values in columns) {
    empty_rows <- empty_rows[is_blank(values[empty_rows])]
    if (length(empty_rows) == 0) break
  }
  if (length(empty_rows) > 0) {
    columns <- lapply(columns, `[`, -empty_rows)
  }
  if (names(columns)[[1]] == "") {
    names(columns)[[1]] <- "id"
  }
  list2DF(columns)
}
