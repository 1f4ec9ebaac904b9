# Bioconductor's containers.

# Features by samples. A column of symbols in the row data goes before each feature's own name.
experiment_matrix <- function(experiment, name, call) {
  if (is.matrix(experiment)) {
    return(experiment)
  }
  if (!inherits(experiment, "SummarizedExperiment")) {
    abort(
      "Experiment {.val {name}} is {describe_value(experiment)}. Turn it into a matrix of genes by
       samples.",
      call
    )
  }
  assays <- SummarizedExperiment::assayNames(experiment)
  if (length(assays) > 1) {
    inform("Using the first assay of {.val {name}}, {.val {assays[1]}}.")
  }
  values <- as.matrix(SummarizedExperiment::assay(experiment))
  about <- SummarizedExperiment::rowData(experiment)
  column <- stats::na.omit(
    match(c("symbol", "genesymbol", "hugosymbol", "genename"), plain_name(names(about)))
  )
  if (length(column) > 0) {
    symbols <- as_text(about[[column[[1]]]])
    own <- rownames(values) %||% symbols
    rownames(values) <- ifelse(
      is_blank(symbols) | symbols == own, own, paste(symbols, own, sep = "|")
    )
  }
  values
}

omics_from_experiment <- function(x, map, call) {
  require_package("SummarizedExperiment", "to read `x`", call, on_bioconductor = TRUE)
  about <- SummarizedExperiment::colData(x)
  clinical <- as_tibble(
    Filter(is.atomic, as.list(about)), .rows = nrow(about), .name_repair = "minimal"
  )
  if (inherits(x, "SummarizedExperiment")) {
    name <- SummarizedExperiment::assayNames(x)[1] %||% "omics"
    layers <- rlang::set_names(list(t(experiment_matrix(x, name, call))), name)
  } else {
    layers <- lapply(rlang::set_names(names(x)), \(name) multi_assay_layer(x, name, call))
  }
  omics <- omics_from_layers(layers, map, call)
  rows <- seq_len(nrow(omics))
  if (!is.null(omics$ids)) {
    rows <- match_keys(id_key(omics$ids), id_key(rownames(about)))
  }
  add_sample_columns(omics, clinical[rows, ])
}

# Barcodes keep their sample types. Other names give way to the primary IDs that the layers share.
multi_assay_layer <- function(x, name, call) {
  layer <- t(experiment_matrix(x[[name]], name, call))
  map <- MultiAssayExperiment::sampleMap(x)
  map <- map[map$assay == name, ]
  primary <- map$primary[match(rownames(layer), map$colname)]
  if (!all(is_barcode(c(primary, rownames(layer))))) {
    rownames(layer) <- primary
  }
  layer
}
