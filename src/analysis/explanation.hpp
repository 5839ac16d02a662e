#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/solution.hpp"

namespace nimber::analysis {

struct Option {
  catalog::Position position;
  catalog::Verdict verdict;
};

/// One move of a line of play.
struct Ply {
  catalog::Position from;
  catalog::Move move;
};

struct TriedPly {
  enum class Quality { winning, drawing, lost, mistake };

  Ply ply;
  Quality quality = Quality::lost;
  /// For the mover, before the move.
  Winner was = Winner::second;
  /// After a mistake, what the mover should have done.
  std::optional<catalog::Move> better;
};

struct Explanation {
  Solution solution;
  /// The game's own argument, if it has one.
  std::string reason;
  /// Otherwise the first options, unless the position is a sum with a value.
  std::vector<Option> options;
  bool more_options = false;
  std::vector<Ply> best_play;
  bool best_play_ends = false;
  std::vector<TriedPly> tried;
  /// For the player to move after the last tried move.
  Winner after_tried = Winner::second;
};

/// Throws InputError if one of `tries` is not a legal next position.
Explanation explain(catalog::PositionSolver& solver, const catalog::Position& position,
                    std::span<const std::string> tries);

}  // namespace nimber::analysis
