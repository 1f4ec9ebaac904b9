#pragma once

// RcppParallel 5 uses std::iterator, which C++17 deprecates.
#pragma GCC system_header

#include <RcppParallel.h>
