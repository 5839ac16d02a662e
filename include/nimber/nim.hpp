#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "nimber/value.hpp"

namespace nimber {

/// Shrinks heap number `heap` to `leave` tokens.
struct NimMove {
  std::size_t heap = 0;
  std::uint64_t leave = 0;

  bool operator==(const NimMove&) const = default;
};

/// The XOR of the heaps, which is their nim value. O(heaps).
Value nim_sum(std::span<const std::uint64_t> heaps);

/// Who wins Nim (Bouton, 1901). O(heaps).
Winner nim_winner(std::span<const std::uint64_t> heaps, Play play = Play::normal);

/// A move that wins, or nothing if every move loses or none is left. O(heaps).
std::optional<NimMove> nim_winning_move(std::span<const std::uint64_t> heaps, Play play = Play::normal);

}  // namespace nimber
