#include "report/explanation_report.hpp"

#include <algorithm>
#include <bit>

#include "report/solution_report.hpp"
#include "text/format.hpp"

namespace nimber::report {
namespace {

using analysis::Explanation;
using Quality = analysis::TriedPly::Quality;

void write_binary_columns(Output& output, const catalog::PositionSolver& solver,
                          const analysis::Solution& solution) {
  const std::vector<std::string> labels = solver.format(solution.position);
  const Value total = solution.verdict.value.value_or(0);
  std::size_t label_width = std::string_view("part").size();
  for (const std::string& label : labels) label_width = std::max(label_width, label.size());
  const Value largest = std::max(total, std::ranges::max(solution.part_values));
  const std::size_t value_width = std::max<std::size_t>(5, std::to_string(largest).size());
  const int bits = std::max<int>(1, std::bit_width(largest));
  const auto write_row = [&](std::string_view label, Value value) {
    output << formatted("  {:<{}}  {:>{}}  {:0{}b}\n", label, label_width, value, value_width, value, bits);
  };
  output << "Each part plays like a Nim heap of its nim value, and the values add by XOR:\n";
  output << formatted("  {:<{}}  {:>{}}  binary\n", "part", label_width, "value", value_width);
  for (std::size_t pile = 0; pile < labels.size(); ++pile) {
    write_row(labels[pile], solution.position[pile].count % 2 != 0 ? solution.part_values[pile] : 0);
  }
  write_row("xor", total);
  output
      << (total == 0
              ? "Every column holds an even number of 1s. Any move spoils that, and the reply restores it.\n"
              : "A column holds an odd number of 1s. A winning move makes every column even.\n");
}

std::string option_note(const catalog::PositionSolver& solver, const analysis::Option& option,
                        bool shows_values) {
  if (shows_values && option.verdict.value) return formatted("value {}", *option.verdict.value);
  if (option.verdict.winner == Winner::draw) return "a draw";
  return mover_name(solver, option.verdict.winner == Winner::second ? 0 : 1) + " wins";
}

std::string_view outcome_argument(Winner winner) {
  if (winner == Winner::first) return "One option that is lost for the opponent is enough to win.\n";
  if (winner == Winner::second) return "Every option is won for the opponent, so this position is lost.\n";
  return "No option is lost for the opponent, but one avoids losing for ever.\n";
}

void write_options(Output& output, const catalog::PositionSolver& solver, const Explanation& explanation) {
  const catalog::Verdict& verdict = explanation.solution.verdict;
  if (explanation.options.empty()) {
    output << (solver.ending(explanation.solution.position)
                   ? "The rule's ending applies, so the game is over.\n"
                   : "There is no move.\n");
    return;
  }
  std::vector<std::string> labels;
  std::size_t width = 0;
  for (const analysis::Option& option : explanation.options) {
    width = std::max(width, labels.emplace_back(position_text(solver, option.position)).size());
  }
  output << "The options, which are the positions one move away:\n";
  for (std::size_t index = 0; index < labels.size(); ++index) {
    output << "  " << left_aligned(labels[index], width) << "  "
           << option_note(solver, explanation.options[index], verdict.value.has_value()) << '\n';
  }
  if (explanation.more_options) output << "  and more\n";
  if (!verdict.value) {
    output << outcome_argument(verdict.winner);
    return;
  }
  output << formatted("The nim value is their mex, the least value that no option has: {}.\n",
                      *verdict.value);
  output << (*verdict.value == 0 ? "No move reaches 0, and 0 means lost.\n" : "A move to value 0 wins.\n");
}

std::string ply_line(const catalog::PositionSolver& solver, const analysis::Ply& ply, std::size_t index) {
  const std::size_t width = std::max(mover_name(solver, 0).size(), mover_name(solver, 1).size()) + 1;
  return formatted("{:>3}. {:<{}} {}", index + 1, mover_name(solver, index) + ':', width,
                   move_text(solver, ply.from, ply.move));
}

void write_best_play(Output& output, const catalog::PositionSolver& solver, const Explanation& explanation) {
  const std::vector<analysis::Ply>& line = explanation.best_play;
  if (line.empty()) return;
  output << "\nA line of best play:\n";
  for (std::size_t index = 0; index < line.size(); ++index)
    output << ply_line(solver, line[index], index) << '\n';
  if (!explanation.best_play_ends) {
    output << "     and so on.\n";
    return;
  }
  const bool has_ending = solver.ending(after_move(line.back().from, line.back().move)).has_value();
  output << formatted("{}, so {} wins.\n",
                      has_ending ? "That ends the game" : mover_name(solver, line.size()) + " cannot move",
                      mover_name(solver, static_cast<std::size_t>(explanation.solution.verdict.winner)));
}

std::string comment_on(const catalog::PositionSolver& solver, const analysis::TriedPly& tried,
                       std::size_t index, const Style& style) {
  const std::string& mover = mover_name(solver, index);
  if (tried.quality == Quality::winning) return "A winning move.";
  if (tried.quality == Quality::drawing) return "This keeps the draw.";
  if (tried.quality == Quality::lost)
    return formatted("Nothing was better: against best play, every move loses for {}.", mover);
  return formatted("{} {} could have {}: {}.", style.lost("A mistake."), mover,
                   tried.was == Winner::first ? "won" : "drawn",
                   move_text(solver, tried.ply.from, tried.better.value()));
}

void write_tried_line(Output& output, const catalog::PositionSolver& solver, const Explanation& explanation,
                      const Style& style) {
  const std::vector<analysis::TriedPly>& line = explanation.tried;
  output << "\nYour line:\n";
  for (std::size_t index = 0; index < line.size(); ++index) {
    output << ply_line(solver, line[index].ply, index) << "\n     "
           << comment_on(solver, line[index], index, style) << '\n';
  }
  output << drawing(solver, after_move(line.back().ply.from, line.back().ply.move));
  if (explanation.after_tried == Winner::draw) {
    output << "From there, best play draws.\n";
    return;
  }
  const std::size_t winner = (line.size() + static_cast<std::size_t>(explanation.after_tried)) % 2;
  const bool turned = winner != static_cast<std::size_t>(explanation.solution.verdict.winner);
  output << formatted(
      "From there {} wins{}.\n", mover_name(solver, winner),
      turned ? formatted(", but only because {} made a mistake", mover_name(solver, winner + 1)) : "");
}

}  // namespace

void write_explanation(Output& output, const catalog::PositionSolver& solver, const Explanation& explanation,
                       const Style& style) {
  const analysis::Solution& solution = explanation.solution;
  output << drawing(solver, solution.position) << verdict_line(solver, solution, style) << '\n';
  const bool is_sum =
      solution.part_values.size() > 1 || (!solution.part_values.empty() && solution.position[0].count > 1);
  if (!explanation.reason.empty()) {
    output << explanation.reason;
  } else if (is_sum) {
    write_binary_columns(output, solver, solution);
  } else {
    write_options(output, solver, explanation);
  }
  write_best_play(output, solver, explanation);
  if (!explanation.tried.empty()) write_tried_line(output, solver, explanation, style);
}

void write_explanation_json(Output& output, const catalog::PositionSolver& solver,
                            const Explanation& explanation) {
  constexpr std::array<std::string_view, 4> kQualities{"winning", "drawing", "lost", "mistake"};
  Json json(output);
  write_solution_keys(json.begin_object(), solver, explanation.solution);
  json.key("best_play").begin_array();
  for (const analysis::Ply& ply : explanation.best_play)
    json.texts(solver.format(after_move(ply.from, ply.move)));
  json.end_array().key("line").begin_array();
  for (const analysis::TriedPly& tried : explanation.tried) {
    json.begin_object().key("position").texts(solver.format(after_move(tried.ply.from, tried.ply.move)));
    json.key("verdict").text(kQualities[static_cast<std::size_t>(tried.quality)]).key("better");
    tried.better ? json.texts(solver.format(after_move(tried.ply.from, *tried.better))) : json.null();
    json.end_object();
  }
  json.end_array().end_object();
}

}  // namespace nimber::report
