# Turns what a layer holds into numbers.

wild_type_words <- c("", "WT", "WILD TYPE", "WILD-TYPE", "WILDTYPE")
absent_words <- c(setdiff(missing_words, c("", "-9")), "[NOT AVAILABLE]")

# A numeric matrix from a matrix or from a list of columns.
as_numbers <- function(values, layer, call) {
  if (is.matrix(values)) {
    convert <- if (is.character(values)) text_to_numbers else numeric_matrix
    return(convert(values, layer, call))
  }
  n_rows <- NROW(values[[1]])
  is_words <- vapply(values, is_text, NA)
  if (any(is_words)) {
    text <- vapply(values[is_words], as.character, character(n_rows))
    dim(text) <- c(n_rows, sum(is_words))
    colnames(text) <- names(values)[is_words]
    numbers <- text_to_numbers(text, layer, call)
    values[is_words] <- lapply(seq_len(ncol(numbers)), \(j) numbers[, j])
  }
  flat <- unlist(values, use.names = FALSE, recursive = FALSE)
  if (length(flat) != n_rows * length(values)) {
    abort("Each column of layer {.val {layer}} must be a plain vector.", call)
  }
  numeric_matrix(matrix(flat, n_rows, dimnames = list(NULL, names(values))), layer, call)
}

numeric_matrix <- function(values, layer, call) {
  if (!is.numeric(values) && !is.logical(values)) {
    abort("Layer {.val {layer}} must hold numbers or text, not {typeof(values)} values.", call)
  }
  values
}

text_to_numbers <- function(text, layer, call) {
  distinct <- unique(c(text))
  index <- array(match(text, distinct), dim(text), dimnames(text))
  words <- toupper(trimws(distinct))
  words[words %in% absent_words] <- NA
  number <- suppressWarnings(as.numeric(words))
  is_word <- !is.na(words) & words != "" & is.na(number)
  holding <- function(kind) colSums(array(kind[index], dim(index)))

  values <- array(number[index], dim(text), dimnames(text))
  n_words <- holding(is_word)
  n_numbers <- holding(!is.na(number))
  stray <- which(n_words > 0 & n_numbers > n_words)[1]
  if (!is.na(stray)) {
    row <- which(is_word[index[, stray]])[[1]]
    abort(
      "Layer {.val {layer}} has {.val {text[row, stray]}} among the numbers of column
       {.field {colnames(text)[stray] %||% stray}}, in row {row}.",
      call
    )
  }
  is_wild <- words %in% wild_type_words
  is_mutation <- (n_words > 0 | n_numbers == 0) & sum(holding(is_wild)) > 0 &
    (holding(is_wild) > 0 | mean(holding(is_wild) > 0) > 0.5)
  values[, is_mutation] <- replace(!is_wild, is.na(words), NA)[index[, is_mutation]]
  for (column in which(n_words > 0 & !is_mutation)) {
    values[, column] <- category_codes(words[index[, column]], colnames(text)[column], layer, call)
  }
  values
}

category_codes <- function(words, feature, layer, call) {
  categories <- sort(unique(words), method = "radix")
  if (length(categories) > 3) {
    abort(
      c(
        "Feature {.field {feature}} of layer {.val {layer}} has {length(categories)} categories.",
        i = "A feature is numbers, up to three categories, or mutations with {.val {''}} for none."
      ),
      call
    )
  }
  match(words, categories)
}
