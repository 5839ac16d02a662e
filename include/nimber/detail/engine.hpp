#pragma once

// How the templates reach the compiled solvers. Nothing in nimber::detail is part of the API.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "nimber/limits.hpp"
#include "nimber/value.hpp"

namespace nimber::detail {

using PartId = std::int64_t;
using PartIds = std::span<const PartId>;

/// A user's game, with its positions numbered.
class NumberedGame {
 public:
  struct Features {
    bool has_pieces;
    bool has_endings;
    bool can_prune;
  };

  virtual ~NumberedGame() = default;

  virtual Features features() const = 0;
  virtual void for_each_move(PartId part, const std::function<void(PartIds)>& visit) = 0;
  virtual std::vector<PartId> pieces(PartId part) = 0;
  virtual std::optional<Winner> ending(PartId part) = 0;
  /// Roughly what the numbering takes.
  virtual std::size_t bytes() const = 0;
};

struct NumberedMove {
  std::size_t part;
  std::vector<PartId> to;
};

class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::optional<Value> value(PartIds position) = 0;
  virtual Winner winner(PartIds position) = 0;
  virtual std::optional<NumberedMove> winning_move(PartIds position) = 0;
};

std::unique_ptr<Engine> make_engine(NumberedGame& game, Play play, const Limits& limits);

}  // namespace nimber::detail
