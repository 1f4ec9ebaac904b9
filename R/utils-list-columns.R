#' Columns that hold lists
#'
#' `cells`, `clumped`, `genes` and `cuts` hold a table or a vector in each row. Take one out with
#' `[[`, or all with `as.list()` or `lapply()`.
#'
#' [utils::write.csv()], `data.table::fwrite()` and readr write each as one field, with `|` between
#' its values. A table is written as its header and rows, with `:` between the columns.
#' `write.csv()` does not quote such fields, so for it and for readr, a character within a name that
#' would split one is encoded as in a URL: a comma becomes `%2C`.
#' @examples
#' effects <- test_interactions(sim_snps, data.frame(snp1 = "snp12", snp2 = "snp57"), "status")
#' effects$cells[[1]]
#'
#' path <- tempfile(fileext = ".csv")
#' write.csv(effects, path)
#' read.table(text = chartr("|", "\n", read.csv(path)$cells[1]), sep = ":", header = TRUE)
#' @name list_columns
NULL

# fwrite() calls no method and takes only vectors. So a table is held as its text, with the table
# itself as an attribute, and NULL is held as NA.
list_column <- function(values) {
  hold <- \(x) if (is.data.frame(x)) structure(table_as_text(x), table = x) else x %||% NA
  vctrs::new_vctr(lapply(unname(values), hold), class = "swarmomics_list")
}

# The first of each of the `groups` of rows, with the `labels` of all. A row that led a clump before
# brings that with it.
with_clumps <- function(table, groups, labels) {
  earlier <- table[["clumped"]]
  if (!is.null(earlier) && !is.list(earlier)) {
    fields <- strsplit(as.character(earlier), "|", fixed = TRUE)
    earlier <- lapply(fields, \(x) if (is.numeric(labels)) as.integer(x) else utils::URLdecode(x))
  }
  sizes <- table[["n.clumped"]] %||% rep(NA, nrow(table))
  members <- as.list(labels)
  if (!is.null(earlier)) members[!is.na(sizes)] <- as.list(earlier)[!is.na(sizes)]
  sizes <- as.integer(replace(sizes, is.na(sizes), 1))
  groups <- unname(groups)
  with_columns(table[vapply(groups, `[[`, 1L, 1), ], list(
    n.clumped = vapply(groups, \(rows) sum(sizes[rows]), 1L),
    clumped = list_column(lapply(groups, \(rows) unlist(members[rows])))
  ))
}

held_value <- function(element) {
  attr(element, "table") %||% if (!identical(element, NA)) element
}

table_as_text <- function(table) {
  rows <- do.call(paste, c(unname(as.list(table)), sep = ":"))
  paste(c(paste(names(table), collapse = ":"), rows), collapse = "|")
}

#' @export
`[[.swarmomics_list` <- function(x, i, ...) held_value(.subset2(x, i))

#' @export
as.list.swarmomics_list <- function(x, ...) lapply(unclass(x), held_value)

#' @export
as.character.swarmomics_list <- function(x, ...) {
  as_field <- function(element) {
    if (is.null(held_value(element))) {
      return(NA_character_)
    }
    if (is.character(element) && is.null(attr(element, "table"))) {
      is_unsafe <- grepl("[,;|\"\t\r\n%]", element)
      element[is_unsafe] <- utils::URLencode(element[is_unsafe], reserved = TRUE, repeated = TRUE)
    }
    paste(element, collapse = "|")
  }
  vapply(unclass(x), as_field, "")
}

#' @export
format.swarmomics_list <- function(x, ...) {
  in_short <- function(value) {
    if (is.data.frame(value)) {
      return(sprintf("<%d x %d table>", nrow(value), ncol(value)))
    }
    toString(if (is.double(value)) signif(value, 3) else value, width = 30)
  }
  vapply(as.list(x), in_short, "")
}

#' @exportS3Method vctrs::vec_ptype_abbr
vec_ptype_abbr.swarmomics_list <- function(x, ...) "list"

# A join fills the rows that it adds with NULL.
#' @exportS3Method vctrs::vec_restore
vec_restore.swarmomics_list <- function(x, to, ...) list_column(unclass(x))
