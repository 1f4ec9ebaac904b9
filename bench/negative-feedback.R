# IEACO's two readings of negative feedback, and plain ACO, on the same simulated data sets.
# vignette("power-study") runs the marked parts, and holds the figures.

source("bench/common.R")

## ---- readings
readings <- list(
  aco = "aco", ieaco = "ieaco", raised = search_ieaco(negative_feedback = "raised")
)

## ---- paired
# Of the data sets on which only one of two searches succeeds, how many are the first one's?
paired <- function(first, second) {
  wins <- sum(first > second)
  losses <- sum(first < second)
  p <- if (wins + losses > 0) binom.test(wins, wins + losses)$p.value else 1
  data.frame(wins, losses, p.value = sprintf("%.2g", p))
}
paired_power <- function(study) {
  trials <- attr(study, "trials")
  trials$models <- ifelse(trials$model %in% paste("Model", 1:4), "1 to 4", "5 to 8")
  do.call(rbind, by(trials, trials[c("n.snps", "models")], function(rows) {
    first <- split(rows$first, rows$method)
    data.frame(
      rows[1, c("models", "n.snps")], lapply(first[names(readings)], \(x) 100 * mean(x)),
      paired(first$ieaco, first$raised)
    )
  }))
}

## ---- amd-seeds
cfh <- c("rs380390", "rs1329428")
on_amd <- do.call(rbind, lapply(1:50, function(seed) {
  set.seed(seed)
  amd <- simulate_amd()
  do.call(rbind, Map(name = names(readings), readings, f = function(name, search) {
    hits <- suppressMessages(find_interactions(amd, method = search, top = 20))
    data.frame(
      name, cfh.leads = sum(hits$snp1 %in% cfh | hits$snp2 %in% cfh) >= 10,
      best.chi.square = max(hits$statistic),
      percent.new = with(glance(hits), 100 * distinct.sets / evaluations)
    )
  }))
}))

## ---- amd-tables
by_reading <- split(on_amd[-1], on_amd$name)
amd_means <- t(sapply(by_reading, colMeans))
amd_means[, "cfh.leads"] <- 100 * amd_means[, "cfh.leads"]
amd_paired <- do.call(rbind, Map(paired, by_reading$ieaco, by_reading$raised))

## ---- report
print(amd_means, digits = 3)
print(amd_paired)

# The vignette's study starts with the same methods, so it draws the same numbers for them.
set.seed(1)
study <- power_study(methods = readings, datasets = 50)
print(paired_power(study), row.names = FALSE)
