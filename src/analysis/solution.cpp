#include "analysis/solution.hpp"

namespace nimber::analysis {

Solution solve(catalog::PositionSolver& solver, catalog::Position position, catalog::Want want,
               std::size_t most_moves) {
  Solution solution;
  solution.verdict = solver.solve(position, want);
  solution.winning = solver.winning_moves(position, solution.verdict, most_moves);
  if (want == catalog::Want::winner) solution.verdict.value.reset();
  if (solution.verdict.value) {
    for (const catalog::Pile& pile : position) {
      solution.part_values.push_back(solver.method(pile.game).value(pile.part).value());
    }
  }
  solution.position = std::move(position);
  return solution;
}

std::optional<catalog::Move> best_move(catalog::PositionSolver& solver, const catalog::Position& position) {
  const catalog::Verdict verdict = solver.solve(position, catalog::Want::winner);
  std::optional<catalog::Move> best;
  if (verdict.winner == Winner::first) {
    catalog::WinningMoves winning = solver.winning_moves(position, verdict, 1);
    if (!winning.moves.empty()) best = std::move(winning.moves[0]);
    return best;
  }
  solver.for_each_move(position, [&](const catalog::Move& move) {
    if (verdict.winner == Winner::second || solver.winner(after_move(position, move)) == Winner::draw)
      best = move;
    return !best;
  });
  return best;
}

}  // namespace nimber::analysis
