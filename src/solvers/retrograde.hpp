#pragma once

#include <cstdint>

#include "core/budget.hpp"
#include "nimber/value.hpp"

namespace nimber::solvers {

/// Win, loss or draw on a graph with cycles, working back from its ends. O(vertices + moves).
class Retrograde {
 public:
  using Vertex = std::uint32_t;

  struct Result {
    Winner winner = Winner::draw;
    /// From a won vertex, the move that wins soonest.
    Vertex best = 0;
  };

  explicit Retrograde(Budget& budget) : budget_(budget), moves_(&budget), ends_(&budget) {}

  void add_move(Vertex from, Vertex to) { moves_.emplace_back(from, to); }
  /// A vertex with no moves is a draw unless it is named here.
  void add_end(Vertex vertex, Winner winner) { ends_.emplace_back(vertex, winner); }

  BudgetVector<Result> solve(std::size_t vertices);

 private:
  Budget& budget_;
  BudgetVector<std::pair<Vertex, Vertex>> moves_;
  BudgetVector<std::pair<Vertex, Winner>> ends_;
};

}  // namespace nimber::solvers
