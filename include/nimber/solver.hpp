#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "nimber/detail/numbering.hpp"
#include "nimber/game.hpp"
#include "nimber/limits.hpp"
#include "nimber/value.hpp"

namespace nimber {

/// Solves positions of a game exactly, and remembers what it has solved. Depth costs heap memory, not stack.
/// Past its limits it throws LimitError. One thread uses it at a time.
template <Game G>
class Solver {
 public:
  using Position = typename G::Position;
  /// Independent parts. A move is made in exactly one.
  using Sum = std::vector<Position>;

  /// Replaces part number `part` with the parts in `to`.
  struct Move {
    std::size_t part = 0;
    Sum to;
  };

  explicit Solver(G game = G(), Play play = Play::normal, const Limits& limits = {})
      : game_(std::make_unique<detail::Numbering<G>>(std::move(game))),
        engine_(detail::make_engine(*game_, play, limits)) {}

  /// Nothing where no nim value applies: misère play, a game with endings, or a cycle within reach.
  std::optional<Value> value(const Position& position) { return value_of_sum(Sum(1, position)); }
  Winner winner(const Position& position) { return winner_of_sum(Sum(1, position)); }
  /// Nothing unless a move wins. Where play can be endless, it brings the end nearer.
  std::optional<Move> winning_move(const Position& position) { return winning_move_in_sum(Sum(1, position)); }

  std::optional<Value> value_of_sum(const Sum& parts) { return engine_->value(ids_of(parts)); }
  Winner winner_of_sum(const Sum& parts) { return engine_->winner(ids_of(parts)); }

  std::optional<Move> winning_move_in_sum(const Sum& parts) {
    const auto found = engine_->winning_move(ids_of(parts));
    if (!found) return std::nullopt;
    Move move{found->part, {}};
    for (const detail::PartId id : found->to) move.to.push_back(game_->position_of(id));
    return move;
  }

 private:
  std::vector<detail::PartId> ids_of(const Sum& parts) {
    std::vector<detail::PartId> ids;
    ids.reserve(parts.size());
    for (const Position& part : parts) ids.push_back(game_->id_of(part));
    return ids;
  }

  std::unique_ptr<detail::Numbering<G>> game_;
  std::unique_ptr<detail::Engine> engine_;
};

}  // namespace nimber
