#pragma once

// Armadillo as worker threads can use it: silent, and without a BLAS, whose threads and rounding
// differ from one installation to the next.

#include <ostream>

namespace swarmomics {

inline std::ostream& silent_stream() {
  static std::ostream stream(nullptr);
  return stream;
}

}  // namespace swarmomics

#define ARMA_COUT_STREAM swarmomics::silent_stream()
#define ARMA_CERR_STREAM swarmomics::silent_stream()
#define ARMA_WARN_LEVEL 0
#define ARMA_DONT_USE_BLAS
#define ARMA_DONT_USE_LAPACK
#define ARMA_DONT_USE_OPENMP
#define ARMA_DONT_USE_WRAPPER

#include <armadillo>
