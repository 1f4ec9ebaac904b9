# A data frame from a delimited text file with a header. A line below the header that matches
# `subheader` is not data: its fields become an attribute.
#
# fread() skips ragged lines in silence, so it gets only lines whose fields have been counted.
read_delimited <- function(path, call, subheader = NULL) {
  lines <- read_text(path, call)
  layout <- find_layout(lines, subheader, path, call)
  rows <- tempfile()
  on.exit(unlink(rows))
  writeLines(layout$rows, rows, useBytes = TRUE)
  table <- reading(path, call, fread_quietly(
    rows,
    sep = layout$sep, dec = layout$dec, keepLeadingZeros = TRUE, integer64 = "character"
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

read_text <- function(path, call) {
  check_file(path, call)
  lines <- reading(path, call, readLines(path, warn = FALSE, encoding = "UTF-8", skipNul = TRUE))
  if (!all(validUTF8(lines))) {
    abort(
      c(
        "Line {which(!validUTF8(lines))[1]} of {.file {path}} is not UTF-8 text.",
        i = "Save the file as UTF-8, such as with a spreadsheet's {.val CSV UTF-8}."
      ),
      call
    )
  }
  c(sub("^\ufeff", "", utils::head(lines, 1), perl = TRUE), lines[-1])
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
