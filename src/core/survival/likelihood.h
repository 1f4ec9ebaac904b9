#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace swarmomics {

/// One sample's right-censored time.
struct FollowUp {
  double time;
  bool is_event;
  int stratum;

  /// By stratum, and then from the latest, so that each risk set is a run from its stratum's start.
  bool operator<(const FollowUp& other) const {
    return stratum != other.stratum ? stratum < other.stratum : time > other.time;
  }
};

/// A partial likelihood at one point. Coefficients are a term for each cell, and then the slopes.
struct CoxPoint {
  std::vector<double> coefficients;
  double deviance = 0;  // -2 log likelihood.
  std::vector<double> gradient;
  std::vector<double> information;
  std::vector<double> expected;  // Each sample's events.
};

/// Cox's partial likelihood, with Efron's rule for ties.
class CoxLikelihood {
 public:
  CoxLikelihood(std::size_t n_cells, std::size_t n_covariates)
      : n_cells_(n_cells), columns_(n_covariates) {}

  /// Samples must come in order.
  void add(const FollowUp& follow_up, std::size_t cell, const double* covariates);

  std::size_t n_cells() const { return n_cells_; }
  std::size_t n_covariates() const { return columns_.size(); }
  std::size_t n_samples() const { return cells_.size(); }
  std::size_t n_events() const { return n_events_; }

  CoxPoint evaluate(std::vector<double> coefficients) const;

 private:
  /// The samples of one time.
  struct Moment {
    std::size_t end;
    std::size_t n_events;
    bool starts_stratum;
  };

  /// What a moment adds to the cumulative hazard of those at risk, and what its own events miss of
  /// that.
  struct Hazard {
    double at_risk = 0;
    double missed = 0;

    /// Of its events' hazards, times the share that is gone to the powers 0, 1 and 2.
    double squares[3] = {};
  };

  std::vector<double> relative_risks(CoxPoint& at) const;
  std::vector<Hazard> visit_risk_sets(const std::vector<double>& risks, CoxPoint& at) const;
  void subtract_cell_products(const std::vector<double>& risks, const std::vector<Hazard>& hazards,
                              CoxPoint& at) const;
  void add_expected(CoxPoint& at) const;

  std::size_t n_cells_;
  std::vector<std::vector<double>> columns_;
  std::vector<std::uint32_t> cells_;
  std::vector<double> events_;
  std::vector<Moment> moments_;
  FollowUp last_{};
  std::size_t n_events_ = 0;
};

}  // namespace swarmomics
