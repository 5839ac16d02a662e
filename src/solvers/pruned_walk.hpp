#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <utility>

#include "core/budget.hpp"
#include "solvers/value_facts.hpp"

namespace nimber::solvers {

/// An independent piece of a position, in canonical form.
template <class Key>
struct SearchPiece {
  Key key{};
  std::uint64_t hash = 0;
  ValueFacts facts{};
  /// The game's guess at how hard it is. Only the speed depends on it.
  std::uint32_t effort = 0;
};

/// Puts the hardest piece first and drops pairs of equal pieces, which cancel. Returns how many are left.
template <class Key, class Table>
std::size_t cancel_pairs(std::span<SearchPiece<Key>> pieces, const Table& table) {
  std::sort(pieces.begin(), pieces.end(), [](const auto& a, const auto& b) {
    return a.effort != b.effort ? a.effort > b.effort : a.hash < b.hash;
  });
  std::size_t kept = 0;
  for (const SearchPiece<Key>& piece : pieces) {
    if (kept > 0 && table.same(pieces[kept - 1].key, piece.key)) {
      --kept;
    } else {
      pieces[kept++] = piece;
    }
  }
  return kept;
}

/// The positions that threads are searching, so that others try something else first. Only a hint.
class BusyPositions {
 public:
  void enter(std::uint64_t hash) { slot(hash).store(hash, std::memory_order_relaxed); }
  void leave(std::uint64_t hash) { slot(hash).store(0, std::memory_order_relaxed); }
  bool has(std::uint64_t hash) { return slot(hash).load(std::memory_order_relaxed) == hash; }

 private:
  std::atomic<std::uint64_t>& slot(std::uint64_t hash) { return slots_[hash % slots_.size()]; }
  std::array<std::atomic<std::uint64_t>, 4096> slots_{};
};

/// One thread's depth-first answer to "has this piece value k?" (Lemoine and Viennot, 2012).
///
/// A piece has the least value that no option has. So for each candidate in turn, the options are asked
/// whether they have it, and the first that does rules it out. Of an option in several pieces, all but the
/// hardest are valued and folded into the question. Answers return on the stack, so the table may forget.
template <class Game, class Table>
class PrunedWalk {
 public:
  using Key = typename Game::Key;
  using Piece = SearchPiece<Key>;
  using Question = ValueFacts::Question;

  PrunedWalk(Game& game, Table& table, Budget& budget)
      : game_(game), table_(table), budget_(budget), frames_(&budget), options_(&budget), pieces_(&budget) {}

  void start(const Piece& root, Question question) {
    busy_ = nullptr;
    frames_.clear();
    options_.clear();
    pieces_.assign(1, root);
    open(0, question);
  }

  /// Goes on for about `nodes` positions, and says whether the question is settled.
  bool run(std::uint64_t nodes) {
    for (const std::uint64_t last = nodes_ + nodes; !frames_.empty() && nodes_ < last;) {
      budget_.check();
      if (!descend(frames_.back())) close();
    }
    table_.make_room(std::exchange(new_entries_, 0));
    return frames_.empty();
  }

  /// From now on other threads work on the same question.
  void share(BusyPositions& busy) {
    busy_ = &busy;
    for (std::size_t depth = 0; is_shared(depth) && depth < frames_.size(); ++depth) {
      busy.enter(pieces_[frames_[depth].piece].hash);
    }
  }

  /// Abandons the work that other threads have made needless.
  void catch_up() {
    for (std::size_t depth = 0; is_shared(depth) && depth + 1 < frames_.size(); ++depth) {
      const Frame& frame = frames_[depth];
      Piece& piece = pieces_[frame.piece];
      piece.facts.learn(table_.find(piece.key, piece.hash));
      if (!piece.facts.settles(frame.question) && piece.facts.open(frame.asked) != 0) continue;
      while (frames_.size() > depth + 1) close();
    }
  }

  ValueFacts root_facts() const { return pieces_[0].facts; }
  /// The positions expanded since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }

  // The game lists options through these two.

  /// `most` bounds the piece's value.
  void piece(const Key& key, std::uint32_t effort, Value most) {
    const std::uint64_t hash = table_.hash(key);
    table_.prefetch(hash);
    pieces_.push_back({key, hash, ValueFacts::at_most(most), effort});
  }

  /// Ends an option, made of the pieces since the last one. False once no more are needed.
  bool end_option(std::uint32_t bias = 0) {
    const auto end = static_cast<std::uint32_t>(pieces_.size());
    options_.push_back({.first = listed_pieces_, .unknown = end - listed_pieces_, .effort = bias});
    listed_pieces_ = end;
    // Look-ups lag behind, to give their memory time to arrive.
    constexpr std::size_t kLag = 6;
    return options_.size() - looked_up_ <= kLag || look_up_next();
  }

 private:
  static constexpr std::size_t kSharedDepth = 10;

  /// Worth `known` xor the values of `unknown` pieces from `first` on, the hardest first.
  struct Option {
    std::uint32_t first = 0;
    std::uint32_t unknown = 0;
    std::uint32_t known = 0;
    std::uint32_t effort = 0;
  };

  /// The options and their pieces lie on top of the two stacks.
  struct Frame {
    Question question = 0;
    /// The values that options are asked about in this pass over them.
    Question asked = 0;
    std::uint32_t piece = 0;
    std::uint32_t first_option = 0;
    std::uint32_t first_piece = 0;
    std::uint32_t cursor = 0;
    bool skipped_busy = false;
    bool may_skip = true;
  };

  bool is_shared(std::size_t depth) const { return busy_ != nullptr && depth < kSharedDepth; }

  /// Lists the options of a piece, and looks every one up before any is searched.
  void open(std::uint32_t index, Question question) {
    ++nodes_;
    const Piece piece = pieces_[index];
    if (is_shared(frames_.size())) busy_->enter(piece.hash);
    const auto first_option = static_cast<std::uint32_t>(options_.size());
    looked_up_ = first_option;
    listed_pieces_ = static_cast<std::uint32_t>(pieces_.size());
    frames_.push_back(
        {.question = question, .piece = index, .first_option = first_option, .first_piece = listed_pieces_});
    game_.list_options(piece.key, *this);
    if (std::max(options_.size(), pieces_.size()) > ValueFacts::kMost) {
      throw too_large("the search has too many moves to keep in view");
    }
    if (pieces_[index].facts.settles(question)) return;
    while (looked_up_ < options_.size()) {
      if (!look_up_next()) return;
    }
    pieces_[index].facts.learn(ValueFacts::at_most(options_.size() - first_option));
    std::sort(options_.begin() + first_option, options_.end(), [](const Option& a, const Option& b) {
      return (std::uint64_t{a.effort} << 32 | a.first) < (std::uint64_t{b.effort} << 32 | b.first);
    });
  }

  /// False if that settles the question.
  bool look_up_next() {
    Option& option = options_[looked_up_++];
    Piece* const pieces = pieces_.data() + option.first;
    std::uint32_t kept = 0;
    for (const Piece& piece : std::span(pieces, option.unknown)) {
      ValueFacts facts = piece.facts;
      facts.learn(table_.find(piece.key, piece.hash));
      if (facts.is_exact()) {
        option.known ^= facts.least();
      } else {
        pieces[kept] = piece;
        pieces[kept++].facts = facts;
      }
    }
    option.unknown = kept > 1 ? cancel_pairs(std::span(pieces, kept), table_) : kept;
    if (option.unknown > 0) {
      option.effort += pieces[0].effort;
      return true;
    }
    ValueFacts& facts = pieces_[frames_.back().piece].facts;
    facts.rule_out(option.known);
    return !facts.settles(frames_.back().question);
  }

  /// Opens the next piece that the top frame must ask about. False if its question is settled.
  bool descend(Frame& frame) {
    ValueFacts& facts = pieces_[frame.piece].facts;
    while (!facts.settles(frame.question)) {
      if (facts.open(frame.asked) == 0) begin_pass(frame);
      if (frame.cursor == options_.size()) {
        end_pass(frame);
        continue;
      }
      Option& option = options_[frame.cursor];
      if (option.unknown == 0) {
        facts.rule_out(option.known);
        ++frame.cursor;
        continue;
      }
      const std::uint32_t index = option.first + option.unknown - 1;
      Piece& piece = pieces_[index];
      const Question question = question_for(option, frame);
      if (!piece.facts.settles(question)) piece.facts.learn(table_.find(piece.key, piece.hash));
      if (piece.facts.is_exact()) {
        option.known ^= piece.facts.least();
        --option.unknown;
      } else if (piece.facts.settles(question)) {
        ++frame.cursor;
      } else if (frame.may_skip && is_shared(frames_.size()) && busy_->has(piece.hash)) {
        frame.skipped_busy = true;
        ++frame.cursor;
      } else {
        open(index, question);
        return true;
      }
    }
    return false;
  }

  /// Which of the values that still matter to the frame has the option, if any?
  Question question_for(const Option& option, const Frame& frame) const {
    if (option.unknown > 1 || frame.asked >> ValueFacts::kLarge != 0) return ValueFacts::kWhichValue;
    Question question = 0;
    for (Question values = pieces_[frame.piece].facts.open(2 * frame.asked - 1); values != 0;
         values &= values - 1) {
      question |= ValueFacts::question_about(std::countr_zero(values) ^ option.known);
    }
    return question;
  }

  void begin_pass(Frame& frame) {
    const Piece& piece = pieces_[frame.piece];
    if (is_shared(frames_.size() - 1)) table_.store(piece.key, piece.hash, piece.facts);
    frame.asked = std::uint32_t{1} << std::countr_zero(piece.facts.open(frame.question));
    frame.cursor = frame.first_option;
    frame.skipped_busy = false;
    frame.may_skip = true;
  }

  /// No option that was asked has the candidate value.
  void end_pass(Frame& frame) {
    if (frame.skipped_busy) {
      frame.cursor = frame.first_option;
      frame.skipped_busy = frame.may_skip = false;
      return;
    }
    Value value = pieces_[frame.piece].facts.least();
    if (value >= ValueFacts::kLarge) {
      const auto options = std::span(options_).subspan(frame.first_option);
      std::sort(options.begin(), options.end(), [](Option a, Option b) { return a.known < b.known; });
      for (const Option& option : options) value += option.known == value;
    }
    pieces_[frame.piece].facts = ValueFacts::exactly(value);
  }

  void close() {
    const Frame& frame = frames_.back();
    const Piece& piece = pieces_[frame.piece];
    table_.store(piece.key, piece.hash, piece.facts);
    ++new_entries_;
    if (is_shared(frames_.size() - 1)) busy_->leave(piece.hash);
    options_.resize(frame.first_option);
    pieces_.resize(frame.first_piece);
    frames_.pop_back();
  }

  Game& game_;
  Table& table_;
  Budget& budget_;
  BusyPositions* busy_ = nullptr;
  BudgetVector<Frame> frames_;
  BudgetVector<Option> options_;
  BudgetVector<Piece> pieces_;
  std::uint32_t listed_pieces_ = 0;
  std::size_t looked_up_ = 0;
  std::uint64_t nodes_ = 0;
  std::size_t new_entries_ = 0;
};

}  // namespace nimber::solvers
