cat_line <- function(template, .envir = parent.frame()) {
  writeLines(strwrap(cli::format_inline(template, .envir = .envir), getOption("width"), exdent = 2))
}

cat_sample_columns <- function(x) {
  if (ncol(x$samples) > 0) {
    cat_line("Sample information: {some(names(x$samples))}")
  }
}

count_of <- function(count, noun) paste0(format_count(count), " ", noun, if (count != 1) "s")

# A narrow console drops the last columns, so those in `last` make way for the others.
print_table <- function(x, last = character(), ...) {
  print(tidy(x)[order(names(x) %in% last)], ...)
}
