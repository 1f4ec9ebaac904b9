#' Make omics data from layers or from one wide table
#'
#' Layers are matched by sample ID, so they may hold different samples in any order. Each feature
#' uses the samples that have it.
#'
#' A layer holds numbers, or text. Text with empty cells or `WT` is read as mutated or not. Other
#' text must have at most three categories in a feature.
#'
#' @param x A named list of layers: matrices or data frames whose features are named by gene, with
#'   sample IDs on either axis. Or one wide data frame or matrix, with samples in rows.
#' @param genes Which gene each feature belongs to, when features are not named by gene: a character
#'   vector named by feature, or a data frame with the columns `feature`, `gene` and, for a wide
#'   table, optionally `layer`. A wide table's other columns are kept as sample information.
#' @returns An [omics] object.
#' @examples
#' as_omics(sim_omics)
#'
#' wide <- data.frame(
#'   id = c("p1", "p2", "p3", "p4"),
#'   tp53_rna = c(5.1, 7.3, 2.2, 6.4),
#'   tp53_mutated = c("R175H", "", "", "R273C")
#' )
#' feature_info(as_omics(wide, genes = c(tp53_rna = "TP53", tp53_mutated = "TP53")))
#' @export
as_omics <- function(x, genes = NULL) {
  import_omics(x, genes)
}

# `used` names columns that are not features, and `known_ids` helps to find the samples' axis.
import_omics <- function(x, genes, used = NULL, known_ids = NULL, call = caller_env()) {
  if (inherits(x, "omics")) {
    check_format_version(x$format_version, call)
    if (!is.null(genes)) {
      x$features$gene <- map_genes(x$features$feature, as_gene_map(genes, call), call)
    }
    return(x)
  }
  map <- as_gene_map(genes, call)
  if (is.data.frame(x) || is.matrix(x)) {
    return(omics_from_wide(x, map, used, call))
  }
  if (!rlang::is_bare_list(x) || !rlang::is_dictionaryish(x) || length(x) == 0) {
    abort(
      "{.arg x} must be a list of layers with distinct names, a data frame, a matrix or an
       {.cls omics} object, not {describe_value(x)}.",
      call
    )
  }
  omics_from_layers(x, map, known_ids, call)
}

as_gene_map <- function(genes, call) {
  if (is.null(genes)) {
    return(NULL)
  }
  if (is_text(genes) && !is.null(names(genes))) {
    genes <- list2DF(list(feature = names(genes), gene = unname(genes)))
  }
  if (!is.data.frame(genes) || !all(c("feature", "gene") %in% names(genes))) {
    abort(
      "{.arg genes} must be a character vector named by feature, or a data frame with the columns
       {.field feature} and {.field gene}.",
      call
    )
  }
  columns <- intersect(c("feature", "gene", "layer"), names(genes))
  map <- unique(as_tibble(lapply(.subset(genes, columns), as_text)))
  repeated <- map$feature[duplicated(map$feature)]
  if (length(repeated) > 0) {
    abort("{.arg genes} maps {.val {some(unique(repeated))}} more than once.", call)
  }
  if (any(vapply(map, \(values) any(is_blank(values)), NA))) {
    abort("{.arg genes} has empty values. Leave out the features that have no gene.", call)
  }
  map
}

# A feature that the map does not name keeps its own name as its gene.
map_genes <- function(names, map, call) {
  if (is.null(map)) {
    return(names)
  }
  genes <- map$gene[match(names, map$feature)]
  if (all(is.na(genes))) {
    abort("{.arg genes} names none of the features, such as {.val {some(names, 3)}}.", call)
  }
  ifelse(is.na(genes), names, genes)
}

omics_from_wide <- function(x, map, used, call) {
  columns <- column_names(x, "feature")
  id_column <- if (is.data.frame(x) && is.null(row_ids(x))) find_id_column(x)
  is_feature <- if (is.null(map)) {
    !is_sample_column(columns) & !seq_along(columns) %in% id_column
  } else {
    columns %in% map$feature
  }
  is_feature <- is_feature & !columns %in% used
  if (!any(is_feature)) {
    abort("The table has no feature columns{if (!is.null(map)) ' that `genes` names'}.", call)
  }
  samples <- table_columns(x, which(!is_feature), columns[!is_feature])
  unexplained <- setdiff(names(samples), used)
  if (length(unexplained) > 0) {
    inform("Kept as sample information, not as features: {.field {some(unexplained, 12)}}.")
  }

  positions <- which(is_feature)
  layer <- map[["layer"]][match(columns[positions], map$feature)] %||% "omics"
  by_layer <- split(positions, factor(layer, unique(layer)))
  as_layer <- function(j, name) {
    unname(as_numbers(if (is.matrix(x)) x[, j, drop = FALSE] else .subset(x, j), name, call))
  }
  positions <- unlist(by_layer, use.names = FALSE)
  features <- tibble(
    feature = columns[positions],
    gene = map_genes((colnames(x) %||% columns)[positions], map, call),
    layer = rep(names(by_layer), lengths(by_layer))
  )
  rows <- lapply(by_layer, \(j) seq_len(nrow(x)))
  ids <- row_ids(x) %||% column_ids(samples, !is_feature[[1]])
  new_omics(Map(as_layer, by_layer, names(by_layer)), rows, features, samples, ids)
}

omics_from_layers <- function(x, map, known_ids, call) {
  layers <- orient_layers(Map(as_layer_matrix, x, names(x), list(call)), known_ids)
  ids <- layer_sample_ids(layers, call)
  rows <- lapply(layers, function(layer) {
    if (is.null(ids)) seq_len(nrow(layer)) else match(id_key(ids), id_key(rownames(layer)))
  })
  for (name in names(layers)) {
    if (is.null(colnames(layers[[name]]))) {
      abort("The features of layer {.val {name}} must be named by gene.", call)
    }
  }
  names <- unlist(lapply(layers, colnames), use.names = FALSE)
  layer <- rep(names(layers), vapply(layers, ncol, 1L))
  features <- tibble(
    feature = make.unique(paste(layer, names, sep = ":")),
    gene = map_genes(names, map, call),
    layer = layer
  )
  samples <- tibble::new_tibble(list(), nrow = length(rows[[1]]))
  new_omics(layers, rows, features, samples, ids)
}

as_layer_matrix <- function(layer, name, call) {
  if ((!is.data.frame(layer) && !is.matrix(layer)) || any(dim(layer) == 0)) {
    abort(
      "Layer {.val {name}} must be a matrix or a data frame with data, not
       {describe_value(layer)}.",
      call
    )
  }
  if (is.matrix(layer)) {
    return(as_numbers(layer, name, call))
  }
  ids <- row_ids(layer)
  id_column <- if (is.null(ids)) find_id_column(layer) else NA
  if (!is.na(id_column)) {
    ids <- as_text(layer[[id_column]])
  }
  values <- as_numbers(.subset(layer, setdiff(seq_along(layer), id_column)), name, call)
  rownames(values) <- ids
  values
}

# Layers share genes as well as samples, so the outcome's IDs decide first. Without them, the first
# layer has its samples in rows, unless only its columns are TCGA barcodes.
orient_layers <- function(layers, known_ids) {
  known <- id_key(as.character(known_ids))
  evidence <- function(names) {
    keys <- id_key(as.character(names))
    sum(keys %in% known | startsWith(keys, "TCGA-"))
  }
  for (name in names(layers)) {
    if (evidence(colnames(layers[[name]])) > evidence(rownames(layers[[name]]))) {
      layers[[name]] <- t(layers[[name]])
    }
    known <- c(known, id_key(as.character(rownames(layers[[name]]))))
  }
  layers
}

layer_sample_ids <- function(layers, call) {
  ids <- lapply(layers, rownames)
  lacks_ids <- vapply(ids, is.null, NA)
  if (all(lacks_ids) && length(unique(vapply(layers, nrow, 1L))) == 1) {
    return(NULL)
  }
  if (any(lacks_ids)) {
    abort(
      "Layer{?s} {.val {names(layers)[lacks_ids]}} {?has/have} no sample IDs to match by.", call
    )
  }
  for (name in names(layers)) {
    check_distinct_ids(ids[[name]], paste("layer", name), call)
    others <- unlist(ids[names(ids) != name], use.names = FALSE)
    if (length(others) > 0 && !any(id_key(ids[[name]]) %in% id_key(others))) {
      abort(
        c(
          "Layer {.val {name}} shares no sample ID with the other layers.",
          i = "It has {.val {some(ids[[name]], 3)}}; they have {.val {some(others, 3)}}."
        ),
        call
      )
    }
  }
  all_ids <- unlist(ids, use.names = FALSE)
  all_ids[!duplicated(id_key(all_ids))]
}
