#pragma once

#include "core/search/search_context.h"

namespace swarmomics {

/// Visits every set of the space. The rankings end as if each had been tested exactly.
Effort search_exhaustively(const SearchContext& context);

}  // namespace swarmomics
