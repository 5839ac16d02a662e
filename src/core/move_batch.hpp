#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/integers.hpp"

namespace nimber {

/// A set of places in a `Column`, a bit each.
using LaneMask = std::uint64_t;
constexpr std::size_t kLaneCount = 64;
using Column = std::array<Int, kLaneCount>;

/// `count` is in 1..64.
constexpr LaneMask first_lanes(std::size_t count) { return ~LaneMask{0} >> (kLaneCount - count); }

/// Lowest first.
template <class Visit>
void for_each_lane(LaneMask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

/// Results of one shape, a lane each. One that holds a negative word is no move, and only its game knows
/// whether it is an error.
struct MoveBatch {
  /// A column for each word of the result.
  std::span<const Column> words;
  /// Where each part ends among the words.
  std::span<const std::size_t> ends;
  LaneMask lanes = 0;
};

}  // namespace nimber
