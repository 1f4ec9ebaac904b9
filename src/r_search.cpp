#include <Rcpp/Lightest>
#include <deque>
#include <string>
#include <vector>

#include "core/search/pair_scan.h"
#include "core/search/random_search.h"
#include "core/search/report.h"
#include "r_convert.h"
#include "r_executor.h"

using namespace swarmomics;
using Rcpp::IntegerVector;
using Rcpp::List;
using Rcpp::NumericVector;

namespace {

BitPlanes as_planes(const List& study, Executor& executor) {
  const PackedFeatures packed =
      as_packed(field<Rcpp::RawMatrix>(study, "packed"), field<int>(study, "n_rows"));
  const auto rows = as_indices(field<IntegerVector>(study, "rows"), packed.n_samples);
  const auto is_case = field<std::vector<bool>>(study, "is_case");
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < rows.size(); ++i) samples.push_back({rows[i], is_case.at(i)});
  return {packed, as_indices(field<IntegerVector>(study, "columns"), packed.n_features),
          SampleLayout(samples), executor};
}

List wrap_test(const std::vector<SetReport>& reports, TestResult SetReport::*test) {
  const auto part = [&](auto member) {
    return [=](const SetReport& report) { return (report.*test).*member; };
  };
  return named_list({{"statistic", column_of<NumericVector>(reports, part(&TestResult::statistic))},
                     {"df", column_of<IntegerVector>(reports, part(&TestResult::df))},
                     {"log_p", column_of<NumericVector>(reports, part(&TestResult::log_p))}});
}

List wrap_report(const SearchContext& context, const std::vector<FeatureSet>& sets) {
  const std::vector<SetReport> reports = report_sets(context, sets);
  return named_list(
      {{"sets", wrap_sets(sets, context.space.order())},
       {"n", column_of<IntegerVector>(reports, &SetReport::n_samples)},
       {"information", column_of<NumericVector>(reports, &SetReport::mutual_information)},
       {"interaction", wrap_test(reports, &SetReport::interaction)},
       {"joint", wrap_test(reports, &SetReport::joint)},
       {"conditional", wrap_test(reports, &SetReport::conditional)}});
}

List wrap_effort(const Effort& effort) {
  return named_list({{"evaluations", Rcpp::wrap(static_cast<double>(effort.evaluations))},
                     {"distinct_sets", Rcpp::wrap(static_cast<double>(effort.distinct_sets))}});
}

List wrap_colony(const ColonyResult& colony) {
  const auto& steps = colony.trace;
  const List trace =
      named_list({{"entropy", column_of<NumericVector>(steps, &ColonyStep::entropy)},
                  {"is_negative", column_of<Rcpp::LogicalVector>(steps, &ColonyStep::is_negative)},
                  {"best_score", column_of<NumericVector>(steps, &ColonyStep::best_score)}});
  return named_list({{"effort", wrap_effort(colony.effort)},
                     {"trace", trace},
                     {"pheromone", Rcpp::wrap(colony.pheromone)}});
}

List wrap_swarm(const SearchContext& context, const SwarmResult& swarm) {
  const auto& steps = swarm.trace;
  const List trace = named_list(
      {{"inertia", column_of<NumericVector>(steps, &SwarmStep::inertia)},
       {"n.global", column_of<IntegerVector>(steps, &SwarmStep::n_global)},
       {"n.fully.informed", column_of<IntegerVector>(steps, &SwarmStep::n_fully_informed)},
       {"n.best.neighbour", column_of<IntegerVector>(steps, &SwarmStep::n_best_neighbour)},
       {"best.score", column_of<NumericVector>(steps, &SwarmStep::best_fitness)},
       {"mean.score", column_of<NumericVector>(steps, &SwarmStep::mean_fitness)}});
  const List links =
      named_list({{"newcomer", column_of<IntegerVector>(swarm.links, &Link::newcomer)},
                  {"member", column_of<IntegerVector>(swarm.links, &Link::member)},
                  {"step", column_of<IntegerVector>(swarm.links, &Link::step)}});
  return named_list({{"effort", wrap_effort(swarm.effort)},
                     {"trace", trace},
                     {"links", links},
                     {"bests", wrap_report(context, swarm.personal_bests)},
                     {"best_fitness", Rcpp::wrap(swarm.personal_best_fitness)}});
}

List run_engine(const SearchContext& context, const List& method) {
  const auto engine = field<std::string>(method, "engine");
  if (engine == "colony") return wrap_colony(run_colony(context, as_colony_options(method)));
  if (engine == "swarm") return wrap_swarm(context, run_swarm(context, as_swarm_options(method)));
  const Effort effort =
      engine == "random"
          ? search_randomly(context,
                            static_cast<std::uint64_t>(field<double>(method, "evaluations")))
          : scan_pairs(context);
  return named_list({{"effort", wrap_effort(effort)}});
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List search_cpp(const Rcpp::List& study, const Rcpp::List& method,
                      const Rcpp::List& ranking_options, double seed, const Rcpp::List& host) {
  RExecutor executor(host);
  const BitPlanes planes = as_planes(study, executor);
  const SearchSpace space(field<int>(study, "order"),
                          as_indices(field<IntegerVector>(study, "leads"), planes.n_features()),
                          as_indices(field<IntegerVector>(study, "partners"), planes.n_features()));
  std::deque<Ranking> rankings;
  for (const List options : ranking_options) {
    rankings.emplace_back(RankingOptions{as_test(field<std::string>(options, "test")),
                                         static_cast<std::size_t>(field<int>(options, "capacity")),
                                         field<double>(options, "log_p_limit")});
  }
  const SearchContext context{planes,   space,    find_kernel(field<std::string>(host, "kernel")),
                              rankings, executor, static_cast<std::uint64_t>(seed)};

  List result = run_engine(context, method);
  List reports;
  for (const Ranking& ranking : rankings) reports.push_back(wrap_report(context, ranking.sets()));
  result.push_back(reports, "rankings");
  return result;
}

// [[Rcpp::export(rng = false)]]
std::vector<std::string> usable_kernels_cpp() {
  std::vector<std::string> names;
  for (const Kernel* kernel : usable_kernels()) names.emplace_back(kernel->name);
  return names;
}
