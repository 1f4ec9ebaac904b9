# Finds the separator, the header and the rows among the lines of a delimited file.

split_line <- function(line, sep) {
  scan(
    text = line, what = "", sep = if (sep == " ") "" else sep, quote = "\"", quiet = TRUE,
    na.strings = character(), strip.white = TRUE
  )
}

count_fields <- function(lines, sep) {
  unquoted <- lines
  has_quotes <- grepl("\"", lines, fixed = TRUE, useBytes = TRUE)
  unquoted[has_quotes] <- gsub("\"[^\"]*\"", "x", lines[has_quotes], perl = TRUE, useBytes = TRUE)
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

# A quoted field may run over several lines, which become one. The rest are left empty, so that
# messages keep the file's line numbers.
join_quoted_lines <- function(lines) {
  is_open <- function(text) {
    grepl("(^|[\t;,])\"[^\"]*$", gsub("\"[^\"]*\"", "x", text, perl = TRUE), perl = TRUE)
  }
  for (line in which(is_open(lines))) {
    last <- line
    while (is_open(lines[[line]]) && last < min(line + 100, length(lines))) {
      last <- last + 1
      lines[c(line, last)] <- c(paste(lines[[line]], lines[[last]]), "")
    }
  }
  lines
}

find_layout <- function(lines, subheader, path, call) {
  if (any(grepl("\"", lines, fixed = TRUE, useBytes = TRUE))) {
    lines <- join_quoted_lines(lines)
  }
  filled <- grep("[^[:space:],;\"-]", lines, perl = TRUE, useBytes = TRUE)
  sep <- find_separator(lines[filled])
  widths <- count_fields(lines, sep)
  width <- commonest(rev(widths[filled]))
  header_line <- find_header(lines, filled, sep, width)
  rows <- filled[which(filled > header_line)]
  second <- if (!is.null(subheader)) rows[1][grepl(subheader, lines[rows[1]])]
  rows <- drop_total_row(setdiff(rows, second), lines, path)
  if (length(rows) == 0) {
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
    rows = lines[rows]
  )
}

drop_total_row <- function(rows, lines, path) {
  last <- utils::tail(rows, 1)
  if (!any(grepl("^\"?(grand )?(totals?|sum)\"?[\t;,]", tolower(substr(lines[last], 1, 20))))) {
    return(rows)
  }
  inform("Skipped the totals on line {last} of {.file {basename(path)}}.")
  setdiff(rows, last)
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
