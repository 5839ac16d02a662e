#include "solvers/retrograde.hpp"

#include <numeric>

namespace nimber::solvers {

BudgetVector<Retrograde::Result> Retrograde::solve(std::size_t vertices) {
  // The vertices with a move to v are sources[starts[v]] up to sources[starts[v + 1]].
  BudgetVector<std::size_t> starts(vertices + 1, &budget_);
  BudgetVector<std::size_t> moves_left(vertices, &budget_);
  for (const auto& [from, to] : moves_) {
    budget_.check();
    ++moves_left[from];
    ++starts[to];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  BudgetVector<Vertex> sources(moves_.size(), &budget_);
  for (const auto& [from, to] : moves_) sources[--starts[to]] = from;

  BudgetVector<Result> results(vertices, &budget_);
  BudgetVector<Vertex> decided(&budget_);
  for (const auto& [vertex, winner] : ends_) {
    results[vertex].winner = winner;
    decided.push_back(vertex);
  }
  // First in, first out: vertices are decided in order of their distance from the end.
  for (std::size_t next = 0; next < decided.size(); ++next) {
    budget_.check();
    const Vertex option = decided[next];
    const bool option_loses = results[option].winner == Winner::second;
    for (std::size_t at = starts[option]; at < starts[option + 1]; ++at) {
      const Vertex from = sources[at];
      if (results[from].winner != Winner::draw || (!option_loses && --moves_left[from] > 0)) continue;
      results[from] = {option_loses ? Winner::first : Winner::second, option};
      decided.push_back(from);
    }
  }
  return results;
}

}  // namespace nimber::solvers
