#pragma once

#include <concepts>

namespace nimber {

namespace detail {
struct AnyMove {
  void operator()(const auto&... /*parts*/) const {}
};
}  // namespace detail

/// An impartial game: a `Position` that can be copied and compared with `<`, and
///
///     void for_each_move(const Position& from, auto&& move) const;
///
/// which calls `move(to)` for each move. A move that leaves independent parts is `move(a, b, ...)` or
/// `move(vector_of_parts)`, and one that leaves nothing is `move()`. A game may also have:
///
///     std::optional<Winner> ending(const Position&) const;    // the game is over, with this result
///     Position canonical(const Position&) const;              // the same for all symmetric positions
///     void split(const Position&, auto&& piece) const;        // calls piece(p) for each independent piece
///
/// A game with both `canonical` and `split` promises that all play ends, and gets the pruned search.
template <class G>
concept Game = std::copyable<typename G::Position> &&
    requires(const G& game, const typename G::Position& position, const typename G::Position& other,
             detail::AnyMove move) {
  { position < other } -> std::convertible_to<bool>;
  game.for_each_move(position, move);
};

}  // namespace nimber
