#include <Rcpp/Lightest>
#include <numeric>
#include <string>
#include <vector>

#include "core/binary/logistic.h"
#include "core/binary/outcome_scan.h"
#include "r_convert.h"
#include "r_study.h"

using namespace swarmomics;

/// The fitted log odds of each profile, which is a column of `design`, beside an intercept.
// [[Rcpp::export(rng = false)]]
std::vector<double> fit_logistic_cpp(const Rcpp::NumericMatrix& design,
                                     const std::vector<double>& cases,
                                     const std::vector<double>& controls) {
  std::vector<Observation> listed(design.ncol());
  for (std::uint32_t i = 0; i < listed.size(); ++i)
    listed[i] = {i, 0, {{controls.at(i), cases.at(i)}}};
  const Observations observations(as_covariates(design), listed, 1);
  Coefficients fit{{0}, std::vector<double>(design.nrow())};
  // A fit stops once its deviance is settled. One more step settles the coefficients too.
  for (int round = 0; round < 2; ++round)
    fit = LogisticFitter().fit(one_cell_model(), observations, fit).coefficients;
  return observations.log_odds(fit);
}

/// Packs an outcome as a feature: level 1 in each of `case_rows`, and level 0 elsewhere.
// [[Rcpp::export(rng = false)]]
Rcpp::RawVector pack_cases_cpp(const Rcpp::IntegerVector& case_rows, int n_samples) {
  std::vector<Level> levels(n_samples);
  for (const std::uint32_t row : as_indices(case_rows, levels.size())) levels[row] = 1;
  Rcpp::RawVector bytes(packed_bytes(levels.size()));
  pack_feature(
      levels.size(), [&](std::size_t row) { return levels[row]; }, bytes.begin());
  return bytes;
}

/// Each outcome's best `sets`, with their `log_p`. `outcomes` are packed like the study's features,
/// with level 1 for a case.
// [[Rcpp::export(rng = false)]]
Rcpp::List scan_outcomes_cpp(const Rcpp::List& study, const Rcpp::RawMatrix& outcomes,
                             const Rcpp::List& scan, const Rcpp::List& host) {
  RStudy owner(study, host);
  const SearchContext context = owner.context();
  std::vector<Feature> columns(outcomes.ncol());
  std::iota(columns.begin(), columns.end(), 0);
  const BitPlanes planes(as_packed(outcomes, field<int>(study, "n_rows")), columns, 1,
                         context.planes.layout(), context.executor);
  const auto best =
      scan_outcomes(context, planes,
                    {as_test(field<std::string>(scan, "test")), field<std::size_t>(scan, "n_kept"),
                     as_shard(field<std::vector<int>>(scan, "shard")),
                     field<std::vector<double>>(scan, "risks")});
  Rcpp::List lists(best.size());
  for (R_xlen_t i = 0; i < lists.size(); ++i) {
    lists[i] = named_list({{"sets", wrap_sets(sets_of(best[i]), 2)},
                           {"log_p", column_of<Rcpp::NumericVector>(best[i], &Hit::log_p)}});
  }
  return lists;
}
