#pragma once

#include <cstdint>

#include "core/search/search_context.h"

namespace swarmomics {

/// Visits sets drawn uniformly and independently: the control for every other stochastic search.
Effort search_randomly(const SearchContext& context, std::uint64_t evaluations);

}  // namespace swarmomics
