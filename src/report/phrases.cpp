#include "report/phrases.hpp"

#include "text/format.hpp"
#include "text/strings.hpp"

namespace nimber::report {

std::string Style::strong(std::string_view text) const {
  return colour ? formatted("\x1b[1m{}\x1b[0m", text) : std::string(text);
}

std::string Style::lost(std::string_view text) const {
  return colour ? formatted("\x1b[1;33m{}\x1b[0m", text) : std::string(text);
}

std::string position_text(const catalog::PositionSolver& solver, const catalog::Position& position) {
  return position.empty() ? "nothing" : join(solver.format(position), " ");
}

std::string move_text(const catalog::PositionSolver& solver, const catalog::Position& from,
                      const catalog::Move& move) {
  constexpr std::size_t kMostPartsRepeated = 16;
  const catalog::Pile& moved = from[move.pile];
  catalog::Entry& game = solver.game(moved.game);
  // What replaces a pile starts with its equal parts that did not move.
  const Int unmoved = moved.count - 1 > catalog::kMostSpelledOut ? 1 : moved.count - 1;
  const catalog::Position result(move.to.begin() + unmoved, move.to.end());
  std::string action = game.describe_move(moved.part, terms_of(result));
  const bool is_alone = from.size() == 1 && moved.count == 1;
  if (action.empty()) {
    action = formatted("{} -> {}", game.format(moved.part), position_text(solver, result));
    if (is_alone) return action;
  }
  if (from.size() > kMostPartsRepeated) return formatted("in part {}, {}", move.pile, action);
  return formatted("{}, leaving {}", action, position_text(solver, after_move(from, move)));
}

std::string drawing(const catalog::PositionSolver& solver, const catalog::Position& position) {
  std::string pictures;
  for (const catalog::Pile& pile : position) {
    const std::string picture = solver.game(pile.game).draw(pile.part);
    if (!pictures.empty() && !picture.empty()) pictures += '\n';
    pictures += picture;
  }
  return pictures;
}

const std::string& mover_name(const catalog::PositionSolver& solver, std::size_t ply) {
  return solver.game().notation().players[ply % 2];
}

std::string right_aligned(std::string_view text, std::size_t width) {
  return formatted("{:>{}}", text, width);
}

std::string left_aligned(std::string_view text, std::size_t width) {
  return formatted("{:<{}}", text, width);
}

}  // namespace nimber::report
