#pragma once

#include <cstdint>
#include <span>

namespace nimber {

/// A nim value (Sprague-Grundy value). In normal play the player to move loses exactly at 0.
using Value = std::uint64_t;

/// `first` is the player to move. Endless play is a draw.
enum class Winner : std::uint8_t { first, second, draw };

/// Whoever cannot move loses under normal play, and wins under misère play.
enum class Play : std::uint8_t { normal, misere };

/// The least value that is not in `values`. O(values).
Value mex(std::span<const Value> values);

}  // namespace nimber
