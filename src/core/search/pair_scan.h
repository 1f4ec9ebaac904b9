#pragma once

#include "core/search/search_context.h"

namespace swarmomics {

/// Visits every pair of the space. The rankings end as if each pair had been tested exactly.
Effort scan_pairs(const SearchContext& context);

}  // namespace swarmomics
