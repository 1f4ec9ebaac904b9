#include <Rcpp/Lightest>
#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "core/search/exhaustive.h"
#include "core/search/random_search.h"
#include "core/search/refit.h"
#include "core/search/report.h"
#include "r_convert.h"
#include "r_study.h"

using namespace swarmomics;
using Rcpp::IntegerVector;
using Rcpp::List;
using Rcpp::NumericVector;

namespace {

List wrap_test(const std::vector<SetReport>& reports, std::size_t test) {
  const auto part = [&](auto member) {
    return [=](const SetReport& report) { return report.results[test].*member; };
  };
  Rcpp::CharacterVector patterns(reports.size(), "general");
  for (R_xlen_t i = 0; i < patterns.size(); ++i) {
    const int pattern = reports[i].results[test].pattern;
    if (pattern >= 0) patterns[i] = kPatterns[pattern].name;
  }
  return named_list(
      {{"statistic", column_of<NumericVector>(reports, part(&TestResult::statistic))},
       {"df", column_of<IntegerVector>(reports, part(&TestResult::df))},
       {"residual_df", column_of<IntegerVector>(reports, part(&TestResult::residual_df))},
       {"log_p", column_of<NumericVector>(reports, part(&TestResult::log_p))},
       {"pattern", patterns}});
}

std::vector<Test> as_tests(const std::vector<std::string>& names) {
  std::vector<Test> tests(names.size());
  std::transform(names.begin(), names.end(), tests.begin(), as_test);
  return tests;
}

List wrap_reports(const SearchContext& context, const std::vector<FeatureSet>& sets,
                  const std::vector<SetReport>& reports,
                  const std::vector<std::string>& test_names) {
  List result =
      named_list({{"sets", wrap_sets(sets, context.space.order())},
                  {"n", column_of<IntegerVector>(reports, &SetReport::n_samples)},
                  {"bits", column_of<NumericVector>(reports, &SetReport::mutual_information)}});
  for (std::size_t i = 0; i < test_names.size(); ++i)
    result.push_back(wrap_test(reports, i), test_names[i]);
  return result;
}

List wrap_report(const SearchContext& context, const std::vector<FeatureSet>& sets,
                 const std::vector<std::string>& test_names = {},
                 Precision precision = Precision::kExact) {
  return wrap_reports(context, sets, report_sets(context, sets, as_tests(test_names), precision),
                      test_names);
}

RankingOptions as_ranking_options(const List& options) {
  return {as_test(field<std::string>(options, "test")),
          static_cast<std::size_t>(field<int>(options, "capacity")),
          field<double>(options, "log_p_limit"), field<bool>(options, "per_feature")};
}

List wrap_effort(const Effort& effort) {
  return named_list({{"evaluations", Rcpp::wrap(static_cast<double>(effort.evaluations))},
                     {"distinct_sets", Rcpp::wrap(static_cast<double>(effort.distinct_sets))}});
}

List wrap_colony(const SearchContext& context, const ColonyResult& colony) {
  const auto& steps = colony.trace;
  const List trace =
      named_list({{"entropy", column_of<NumericVector>(steps, &ColonyStep::entropy)},
                  {"is_negative", column_of<Rcpp::LogicalVector>(steps, &ColonyStep::is_negative)},
                  {"best_score", column_of<NumericVector>(steps, &ColonyStep::best_score)}});
  return named_list({{"effort", wrap_effort(colony.effort)},
                     {"trace", trace},
                     {"pheromone", Rcpp::wrap(colony.pheromone)},
                     {"candidates", wrap_sets(colony.candidates, context.space.order())}});
}

List wrap_swarm(const SearchContext& context, const SwarmResult& swarm) {
  const auto& steps = swarm.trace;
  const List trace = named_list(
      {{"inertia", column_of<NumericVector>(steps, &SwarmStep::inertia)},
       {"n.global", column_of<IntegerVector>(steps, &SwarmStep::n_global)},
       {"n.fully.informed", column_of<IntegerVector>(steps, &SwarmStep::n_fully_informed)},
       {"n.best.neighbour", column_of<IntegerVector>(steps, &SwarmStep::n_best_neighbour)},
       {"n.group", column_of<IntegerVector>(steps, &SwarmStep::n_group)},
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

ColonyResult run_named_colony(const SearchContext& context, const List& method) {
  const auto name = field<std::string>(method, "name");
  if (name == "sweep") return run_sweep(context, as_sweep_options(method));
  if (name == "antepiseeker") return run_antepiseeker(context, as_seeker_options(method));
  const ColonyOptions options = as_colony_options(method);
  if (name == "epiaco") return run_epiaco(context, options, field<double>(method, "xi"));
  return name == "antminer" ? run_antminer(context, options) : run_colony(context, options);
}

List run_engine(const SearchContext& context, const List& method, Shard shard) {
  const auto engine = field<std::string>(method, "engine");
  if (engine == "colony" || engine == "sweep")
    return wrap_colony(context, run_named_colony(context, method));
  if (engine == "swarm") return wrap_swarm(context, run_swarm(context, as_swarm_options(method)));
  Effort effort;
  if (engine == "exhaustive") {
    effort = search_exhaustively(context, shard);
  } else if (engine == "random") {
    effort =
        search_randomly(context, static_cast<std::uint64_t>(field<double>(method, "evaluations")));
  } else {
    const auto sets =
        as_sets(field<Rcpp::IntegerMatrix>(method, "sets"), context.planes.n_features());
    Evaluator(context, Fitness::kChiSquare, sets.size()).evaluate(sets);
  }
  return named_list({{"effort", wrap_effort(effort)}});
}

/// The search of one block among many is told the `cut` that those before it reached.
bool is_of_block(const List& options) { return options.containsElementNamed("cut"); }

/// A shard or a block cannot know which sets to refit, so it gives only its shortlist.
List wrap_ranking(const SearchContext& context, const Ranking& ranking, const List& options,
                  Shard shard) {
  const std::vector<Hit> hits = ranking.hits();
  const auto tests = field<std::vector<std::string>>(options, "reported");
  const bool needs_refits = context.family.needs_refits();
  if (needs_refits && shard.count == 1 && !is_of_block(options)) {
    const Refits refits =
        refit_shortlist(context, sets_of(hits), as_ranking_options(options), as_tests(tests));
    return wrap_reports(context, refits.sets, refits.reports, tests);
  }
  List report = needs_refits
                    ? named_list({{"sets", wrap_sets(sets_of(hits), context.space.order())}})
                    : wrap_report(context, sets_of(hits), tests);
  report.push_back(column_of<NumericVector>(hits, &Hit::log_p), "ranked_by");
  report.push_back(static_cast<double>(ranking.capacity()), "capacity");
  return report;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List search_cpp(const Rcpp::List& study, const Rcpp::List& method,
                      const Rcpp::List& ranking_options, double seed, const std::vector<int>& shard,
                      const Rcpp::List& host) {
  RStudy owner(study, host);
  std::deque<Ranking> rankings;
  SearchContext context = owner.context(seed);
  const bool needs_refits = context.family.needs_refits();
  for (const List options : ranking_options) {
    const RankingOptions wanted = as_ranking_options(options);
    RankingOptions kept = needs_refits ? shortlist_options(wanted) : wanted;
    if (is_of_block(options))
      kept.log_p_limit = std::min(kept.log_p_limit, field<double>(options, "cut"));
    context.rankings.push_back(&rankings.emplace_back(kept));
  }

  List result = run_engine(context, method, as_shard(shard));
  List reports;
  for (const List options : ranking_options) {
    reports.push_back(wrap_ranking(context, rankings[reports.size()], options, as_shard(shard)));
  }
  result.push_back(reports, "rankings");
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List test_sets_cpp(const Rcpp::List& study, const Rcpp::IntegerMatrix& sets,
                         const std::vector<std::string>& tests, bool is_exact,
                         const Rcpp::List& host) {
  RStudy owner(study, host);
  const SearchContext context = owner.context();
  if (static_cast<std::size_t>(sets.ncol()) != context.space.order()) {
    throw std::invalid_argument("The sets are not of the study's order.");
  }
  return wrap_report(context, as_sets(sets, context.planes.n_features()), tests,
                     is_exact ? Precision::kExact : Precision::kShortlist);
}

// [[Rcpp::export(rng = false)]]
std::vector<std::string> usable_kernels_cpp() {
  std::vector<std::string> names;
  for (const Kernel* kernel : usable_kernels()) names.emplace_back(kernel->name);
  return names;
}
