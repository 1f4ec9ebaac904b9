is_whole_table <- function(x) is.data.frame(x) && all(vapply(x, NROW, 1) == nrow(x))

table_columns <- function(x, positions, names) {
  columns <- if (is.matrix(x)) lapply(positions, \(j) unname(x[, j])) else .subset(x, positions)
  tibble::new_tibble(rlang::set_names(columns, names), nrow = nrow(x))
}

column_names <- function(x, prefix) distinct_names(colnames(x) %||% character(ncol(x)), prefix)

distinct_names <- function(names, prefix) {
  unnamed <- is.na(names) | names == ""
  make.unique(replace(names, unnamed, paste0(prefix, which(unnamed))))
}

matrix_columns <- function(matrix, prefix) {
  slots <- seq_len(ncol(matrix))
  rlang::set_names(lapply(slots, \(slot) matrix[, slot]), paste0(prefix, slots))
}

# A column for each member of the sets, such as snp1 and snp2.
member_columns <- function(sets, values, prefix) {
  matrix_columns(array(values[c(sets)], dim(sets)), prefix)
}

# Adds or replaces columns, and keeps a result's class and record.
with_columns <- function(hits, columns) {
  hits <- if (tibble::is_tibble(hits)) hits else as_tibble(hits)
  hits[names(columns)] <- columns
  hits
}

commonest <- function(values) values[which.max(tabulate(match(values, values)))]

evenly_spaced <- function(n, at_most) round(seq(1, n, length.out = min(n, at_most)))

thinned <- function(values, at_most) values[evenly_spaced(length(values), at_most)]

# In as few runs of up to `size` as there can be, which are about equally long. At least one.
in_runs_of <- function(values, size) {
  n_runs <- max(1, ceiling(length(values) / size))
  ends <- floor(0:n_runs * as.numeric(length(values)) / n_runs)
  lapply(seq_len(n_runs), \(i) values[ends[[i]] + seq_len(ends[[i + 1]] - ends[[i]])])
}
