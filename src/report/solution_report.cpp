#include "report/solution_report.hpp"

#include "text/format.hpp"
#include "text/strings.hpp"

namespace nimber::report {
namespace {

std::string winner_sentence(const catalog::PositionSolver& solver, Winner winner) {
  if (winner == Winner::draw) return "A draw: with best play the game never ends.";
  const std::string& name = mover_name(solver, static_cast<std::size_t>(winner));
  const bool has_own_names = solver.game().notation().players != catalog::Notation().players;
  return has_own_names ? formatted("{} ({} player) wins.", name, winner_key(winner)) : name + " player wins.";
}

std::vector<Value> values_to_add(const catalog::PositionSolver& solver, const analysis::Solution& solution) {
  const catalog::Position& position = solution.position;
  if (position.size() == 1 && position[0].count == 1)
    return solver.game(position[0].game).value_terms(position[0].part);
  std::vector<Value> values = solution.part_values;
  for (std::size_t pile = 0; pile < values.size(); ++pile) {
    if (position[pile].count % 2 == 0) values[pile] = 0;
  }
  return values;
}

}  // namespace

std::string verdict_line(const catalog::PositionSolver& solver, const analysis::Solution& solution,
                         const Style& style) {
  constexpr std::size_t kMostTermsShown = 12;
  std::string line = style.strong(winner_sentence(solver, solution.verdict.winner));
  if (!solution.verdict.value) return line + (solver.play() == Play::misere ? "  Misere play.\n" : "\n");
  line += formatted("  Nim value {}", *solution.verdict.value);
  std::vector<std::string> terms;
  for (const Value value : values_to_add(solver, solution)) terms.push_back(std::to_string(value));
  if (terms.size() > 1 && terms.size() <= kMostTermsShown) line += " = " + join(terms, " xor ");
  return line + ".\n";
}

void write_solution(Output& output, const catalog::PositionSolver& solver, const analysis::Solution& solution,
                    const Style& style) {
  output << verdict_line(solver, solution, style);
  for (const catalog::Move& move : solution.winning.moves) {
    output << "Winning move: " << move_text(solver, solution.position, move) << '\n';
  }
  if (solution.verdict.winner == Winner::first && solution.winning.moves.empty() && !solution.winning.more) {
    output << "The game is already over.\n";
  }
}

void write_solution_keys(Json& json, const catalog::PositionSolver& solver,
                         const analysis::Solution& solution) {
  json.key("game").text(solver.game().name());
  json.key("position").texts(solver.format(solution.position));
  json.key("play").text(solver.play() == Play::misere ? "misere" : "normal");
  json.key("winner").text(winner_key(solution.verdict.winner));
  json.key("value").number_or_null(solution.verdict.value);
  json.key("method").text(solver.method_name(solution.verdict));
  json.key("winning_moves").begin_array();
  for (const catalog::Move& move : solution.winning.moves) {
    json.begin_object().key("part").number(move.pile).key("to").texts(solver.format(move.to)).end_object();
  }
  json.end_array().key("more_moves").boolean(solution.winning.more);
}

}  // namespace nimber::report
