# In the order of the core's BinRule::Kind.
rule_kinds <- c("auto", "values", "sign", "quantiles", "cuts")

new_bin_rule <- function(kind, n_bins = 3, cuts = numeric()) {
  list(kind = match(kind, rule_kinds), n_bins = as.integer(n_bins), cuts = sort(as.numeric(cuts)))
}

as_bin_rule <- function(rule, layer, call) {
  cuts <- if (is.list(rule) && identical(names(rule), "cuts")) rule$cuts
  if (rlang::is_string(rule, c("auto", "values", "sign"))) {
    new_bin_rule(rule)
  } else if (is_number(rule) && rule %in% 2:max_levels) {
    new_bin_rule("quantiles", n_bins = rule)
  } else if (is.numeric(cuts) && !anyNA(cuts) && length(cuts) %in% seq_len(max_levels - 1)) {
    new_bin_rule("cuts", cuts = cuts)
  } else {
    abort(
      "The rule for layer {.val {layer}} must be {.val auto}, {.val values}, {.val sign}, a number
       from 2 to {max_levels}, or {.code list(cuts = )} with up to {max_levels - 1} numbers.",
      call
    )
  }
}

# Every feature's bins among the chosen samples, with its level packed as two base-3 digits.
bin_layers <- function(x, samples, host, call) {
  layers <- lapply(names(x$layers), function(name) {
    rule <- x$rules[[name]] %||% new_bin_rule("auto")
    is_nominal <- x$features$is_nominal[x$features$layer == name]
    bin_and_pack_cpp(x$layers[[name]], x$rows[[name]][samples], rule, is_nominal, host)
  })
  join <- function(part, with) do.call(with, lapply(layers, `[[`, part))
  binned <- Map(join, names(layers[[1]]), ifelse(vapply(layers[[1]], is.matrix, NA), "cbind", "c"))
  too_many <- x$features$feature[binned$n_levels > max_levels]
  if (length(too_many) > 0) {
    abort(
      "{.field {some(too_many, 3)}} {?has/have} more than {max_levels} values to keep as levels.",
      call
    )
  }
  binned
}

describe_bins <- function(x, call = caller_env()) {
  binned <- bin_layers(x, seq_len(nrow(x)), new_host("Binning"), call)
  tibble(
    rule = rule_kinds[binned$kind],
    levels = binned$n_levels,
    cuts = list_column(
      lapply(seq_len(ncol(x)), \(i) binned$cuts[seq_len(binned$n_levels[[i]] - 1), i])
    )
  )
}

level_matrix <- function(x, call = caller_env()) {
  binned <- bin_layers(x, seq_len(nrow(x)), new_host("Binning"), call)
  1L + unpack_cpp(binned$low, nrow(x)) + 3L * unpack_cpp(binned$high, nrow(x))
}
