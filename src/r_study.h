#pragma once

#include <Rcpp/Lightest>
#include <optional>
#include <vector>

#include "core/search/search_context.h"
#include "r_executor.h"

std::vector<swarmomics::Sample> as_samples(const Rcpp::List& study);
swarmomics::Covariates as_covariates(const Rcpp::List& study);

/// Owns the core's view of a study, as `new_study()` makes it in R.
class RStudy {
 public:
  RStudy(const Rcpp::List& study, const Rcpp::List& host);

  swarmomics::SearchContext context(double seed = 0);

 private:
  RExecutor executor_;
  const swarmomics::Kernel& kernel_;
  std::optional<swarmomics::NullModel> null_model_;
  swarmomics::BitPlanes planes_;
  swarmomics::SearchSpace space_;
};
