# TCGA's colorectal cohort.

crc_layers <- function() {
  files <- c(cnv = "mtx.cn.RData", mutation = "mtx.mut.RData", methylation = "mtx.methHM27.RData")
  lapply(files, \(file) load_public("omics", "crc_tcga", file))
}

crc_msi <- function() {
  path <- public_data("omics", "crc_tcga", "tmb_output_data_clinical_sample.txt")
  clinical <- utils::read.delim(path, comment.char = "#")
  is_high <- c(`MSI-H` = TRUE, `MSI-L` = FALSE, MSS = FALSE)[clinical$MSI_STATUS]
  stats::setNames(is_high, clinical$SAMPLE_ID)
}

genes_on_18q <- function() {
  genes <- utils::read.delim(public_data("omics", "chol_tcga", "genelocate.txt"))
  centromere_end <- 18.5e6 # In hg19.
  toupper(genes$Symbol[genes$chrom == "18" & genes$start > centromere_end])
}

crc_late_stage <- function() {
  history <- load_public("omics", "crc_tcga", "tbl.ptHistory.RData")
  stage <- history$Pathology.S.Stage
  stats::setNames(ifelse(is.na(stage), NA, grepl("III|IV", stage)), history$ptID)
}

with_every_layer <- function(layers) {
  shared <- Reduce(intersect, lapply(layers, rownames))
  lapply(layers, \(layer) layer[shared, ])
}
