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

/// The logistic fit of `covariates`, as `cell_covariates()` gives them in R, and of a term for each
/// cell. Each column of `contrasts` is one that the terms must meet.
// [[Rcpp::export(rng = false)]]
Rcpp::List fit_cells_cpp(const std::vector<bool>& is_case, const Rcpp::List& covariates,
                         const Rcpp::IntegerVector& cells, const Rcpp::NumericMatrix& contrasts) {
  const auto design = field<Rcpp::NumericMatrix>(covariates, "design");
  const auto profiles =
      as_indices(field<Rcpp::IntegerVector>(covariates, "profiles"), design.ncol());
  const auto n_cells = static_cast<std::size_t>(contrasts.nrow());
  const std::vector<std::uint32_t> places = as_indices(cells, n_cells);
  std::vector<Sample> samples(places.size());
  for (std::uint32_t i = 0; i < samples.size(); ++i)
    samples[i] = {i, is_case.at(i) ? Channels{{0, 1}} : Channels{{1, 0}}, profiles.at(i), i};
  Contrasts model{std::vector<Cell>(n_cells),
                  std::vector<std::uint32_t>(n_cells),
                  {contrasts.begin(), contrasts.end()}};
  std::iota(model.group_of_cell.begin(), model.group_of_cell.end(), 0);
  for (const Sample& sample : samples) model.cells[places[sample.index]].add(sample.weights);

  const Covariates rows = as_covariates(design);
  const Observations observations(
      rows, list_observations(samples, {places.begin(), places.end()}, n_cells, design.ncol()),
      n_cells);
  LogisticFitter fitter;
  const LogisticFit fit =
      fitter.fit(model, observations,
                 {fitter.fit_terms(model), field<std::vector<double>>(covariates, "slopes")});
  CellDerivatives at = observations.new_derivatives();
  observations.evaluate(fit.coefficients, at);
  const auto risk_of = [&](const Sample& sample) {
    const std::vector<double>& slopes = fit.coefficients.slopes;
    const double log_odds = fit.coefficients.terms[places[sample.index]] +
                            dot(slopes.data(), rows.row(sample.profile), slopes.size());
    return 1 / (1 + std::exp(-log_odds));
  };
  return named_list({{"terms", Rcpp::wrap(fit.coefficients.terms)},
                     {"risks", column_of<Rcpp::NumericVector>(samples, risk_of)},
                     {"variances", Rcpp::wrap(at.variances)},
                     {"sums", Rcpp::wrap(at.covariate_sums)},
                     {"information", Rcpp::wrap(at.information)}});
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
