#pragma once

#include <array>
#include <cstddef>

#include "core/data/packed.h"

namespace swarmomics {

/// What each number of minor alleles counts for.
using Coding = std::array<int, kLevels>;
constexpr Coding kAdditive = {0, 1, 2};
constexpr Coding kDominant = {0, 1, 1};
constexpr Coding kRecessive = {0, 0, 1};

/// A simple genetic model of a pair: a cell scores the product of two codings.
struct Pattern {
  const char* name;
  Coding first;
  Coding second;

  constexpr int score(std::size_t cell) const {
    return first[cell / kLevels] * second[cell % kLevels];
  }
};

constexpr int kHighestScore = 4;

/// Swapping the two members gives the same list, so either may be a scan's anchor.
constexpr std::array<Pattern, 5> kPatterns = {{
    {"dominant x dominant", kDominant, kDominant},
    {"dominant x recessive", kDominant, kRecessive},
    {"recessive x dominant", kRecessive, kDominant},
    {"recessive x recessive", kRecessive, kRecessive},
    {"additive x additive", kAdditive, kAdditive},
}};

}  // namespace swarmomics
