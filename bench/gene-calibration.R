# The default gene ranking on real data with shuffled labels, 200 times.
# Needs MultiAssayExperiment, and the public data sets in SWARMOMICS_TEST_DATA.

source("bench/common.R")
source("tests/testthat/helper-data.R")
source("tests/testthat/helper-crc.R")

calibrate <- function(omics, outcome) {
  outcome <- outcome[!is.na(outcome)]
  features <- feature_info(bin_features(omics))
  features <- features[features$levels > 1, ]
  n_layers <- tapply(features$layer, features$gene, \(layers) length(unique(layers)))
  n_levels <- tapply(features$levels, features$gene, sum)
  groups <- list(
    layers.2 = names(which(n_layers >= 2)),
    layers.3 = names(which(n_layers >= 3)),
    most.levels = names(which(n_levels >= quantile(n_levels, 0.9)))
  )
  runs <- over_seeds(200, function() {
    genes <- rank_genes(omics, setNames(sample(outcome), names(outcome)))
    excess <- \(group) mean(genes$gene[1:20] %in% group) / mean(genes$gene %in% group)
    c(
      any.significant = any(genes$p.adjusted < 0.05),
      vapply(c(p.05 = 0.05, p.01 = 0.01, p.001 = 0.001), \(level) mean(genes$p.value < level), 1),
      vapply(groups, excess, 1)
    )
  })
  colMeans(runs)
}

utils::data("miniACC", package = "MultiAssayExperiment")
acc <- suppressPackageStartupMessages(as_omics(miniACC))
crc <- as_omics(with_every_layer(crc_layers()))
print(digits = 2, rbind(
  miniACC = calibrate(acc, setNames(sample_info(acc)$vital_status, rownames(acc))),
  `CRC, MSI` = calibrate(crc, crc_msi()),
  `CRC, stage` = calibrate(crc, crc_late_stage()[substr(rownames(crc), 1, 12)])
))
