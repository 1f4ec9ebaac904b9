# Passing over calls, whether they are in memory or in their file.

# A pass gains nothing from larger blocks.
max_pass_bytes <- 2^23

# `x` has `packed` calls, of which it uses some `columns`. This puts those in memory.
with_calls_held <- function(x) {
  if (is_stored(x$packed)) {
    x$packed <- x$packed[, x$columns, drop = FALSE]
    x$columns <- seq_along(x$columns)
  }
  x
}

# A list of `visit(packed, columns, host)` for one block of `columns` after another, in memory.
over_blocks <- function(packed, columns, host, visit) {
  if (!is_stored(packed)) {
    return(list(visit(packed, columns, host)))
  }
  blocks <- in_runs_of(columns, snps_per_pass(packed))
  lapply(seq_along(blocks), function(i) {
    if (length(blocks) > 1) host$show_progress((i - 1) / length(blocks))
    visit(packed[, blocks[[i]], drop = FALSE], seq_along(blocks[[i]]), without_progress(host))
  })
}

# A row for each column, of its samples at levels 0, 1, 2 and missing. `rows` are ascending.
count_levels <- function(packed, n_rows, rows, columns, host) {
  do.call(rbind, over_blocks(packed, columns, host, function(packed, columns, host) {
    count_levels_cpp(packed, n_rows, rows, columns, host)
  }))
}

# How many calls of each column are off its commonest level. The core counts only those.
call_density <- function(packed, n_rows, columns, host) {
  counts <- count_levels(packed, n_rows, seq_len(n_rows), columns, without_progress(host))
  n_rows - pmax(counts[, 1], counts[, 2], counts[, 3])
}

# The sums of `first` and of `second`, at levels 0, 1 and 2 of each column.
sums_by_level <- function(packed, first, second, columns, host) {
  sums <- do.call(cbind, over_blocks(packed, columns, host, function(packed, columns, host) {
    sum_by_level_cpp(packed, first, second, columns, host)
  }))
  list(sums[1:3, , drop = FALSE], sums[4:6, , drop = FALSE])
}

# R would let several spent blocks pile up before it freed any.
free_spent_blocks <- function(packed) {
  if (prod(dim(packed)) > 8 * max_pass_bytes) gc(verbose = FALSE, full = FALSE)
  invisible()
}
