# Studies on real patterns of LD: snpStats's `for.exercise` data, written as a PLINK file set.
# Usage: Rscript bench/real-linkage.R chr10.bed stratum.txt

source("bench/common.R")
paths <- commandArgs(trailingOnly = TRUE)
set.seed(1)

genotypes <- read_genotypes(paths[[1]])
strata <- read.table(paths[[2]], header = TRUE)
ancestry <- as.integer(factor(strata$stratum[match(rownames(genotypes), strata$IID)])) - 1
calls <- as.matrix(genotypes)
calls[is.na(calls)] <- 0
common <- which(abs(colMeans(calls) - 1) < 0.5)
pcs <- ancestry_pcs(genotypes)

cat("An outcome that ancestry alone drives (30% against 70%): significant pairs\n")
y <- rbinom(nrow(calls), 1, 0.3 + 0.4 * ancestry)
adjustments <- list(none = list(), strata = list(strata = strata), pcs = list(covariates = pcs))
n_significant <- function(adjustment, test) {
  glance(do.call(find_interactions, c(list(genotypes, y, test = test), adjustment)))$n.significant
}
print(sapply(c("interaction", "joint"), \(test) sapply(adjustments, n_significant, test)))

planted_outcome <- function(pair) {
  carries <- sweep(calls[, pair], 2, colMeans(calls[, pair]), `>`)
  rbinom(nrow(calls), 1, plogis(1.7 * ancestry + 1.5 * xor(carries[, 1], carries[, 2]) - 1.6))
}
pair <- sort(sample(common, 2))
y <- planted_outcome(pair)
cat("\nThe same with", colnames(calls)[pair], "planted\n")
hits <- find_interactions(genotypes, y, strata = strata)
leads <- clump_interactions(genotypes, hits[hits$p.adjusted < 0.05, ])
audit <- audit_interactions(genotypes, leads, y, strata = strata)
print(tidy(audit)[c("snp1", "snp2", "p.adjusted", "n.clumped", "flags")])

# The best pair around one strong SNP, if it is significant within that region.
tagging <- over_seeds(600, function() {
  cause <- sample(common, 1)
  y <- rbinom(nrow(calls), 1, plogis(1.8 * (calls[, cause] - mean(calls[, cause]))))
  region <- setdiff(intersect(cause + -30:30, seq_len(ncol(calls))), cause)
  hit <- find_interactions(genotypes, y, snps = region, strata = ancestry, top = 1)
  audit <- audit_interactions(genotypes, hit, y, strata = ancestry)
  c(is_hit = hit$p.adjusted < 0.05, nearby = audit$flag.nearby, any = audit$flags != "")
})
planted <- over_seeds(300, function() {
  pair <- sample(common, 2)
  y <- planted_outcome(pair)
  hit <- find_interactions(genotypes, y, snps = pair, strata = ancestry)
  audit <- audit_interactions(genotypes, hit, y, strata = ancestry)
  c(is_hit = hit$p.value < 1e-6, nearby = audit$flag.nearby, any = audit$flags != "")
})
cat("\nThe share of hits that the audit flags\n")
summarise <- function(runs) c(hits = sum(runs[, "is_hit"]), colMeans(runs[runs[, "is_hit"], -1]))
print(rbind(`from tagging` = summarise(tagging), planted = summarise(planted)), digits = 2)
