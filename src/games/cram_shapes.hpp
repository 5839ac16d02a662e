#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "games/bits.hpp"
#include "nimber/value.hpp"

namespace nimber::games {

/// Cram on bits, for the pieces of a board with no more rows than columns. Rows lie end to end with one
/// spare bit between them, so the neighbours of cell i are i - 1, i + 1, i - stride and i + stride:
///
///    0  1  2  3  (4)
///    5  6  7  8  (9)
///   10 11 12 13
///
/// No shift changes that graph. The key of a piece is the least of its images, each shifted down to bit 0.
template <std::size_t Words>
class CramShapes {
 public:
  using Key = Bits<Words>;

  static bool fits(int rows, int cols) { return rows * (cols + 1) < Key::kSize; }

  CramShapes(int rows, int cols) : rows_(rows), stride_(cols + 1), first_row_(Key::below(cols + 1)) {}

  int stride() const { return stride_; }
  Key cell(int row, int col) const { return Key::only(row * stride_ + col); }

  /// Calls `sink.piece(key, effort, most)` for each piece that has a move. `most` bounds its nim value.
  template <class Sink>
  void list_pieces(Key free, Sink& sink) const {
    for (free = playable(free); free.any();) {
      const Key piece = piece_around_lowest(free);
      free ^= piece;
      const Key shifted = piece.shifted_to_zero();
      const Key turned = piece.reversed().shifted_to_zero();
      const int cells = piece.count();
      const int dominoes = (piece & piece >> 1).count() + (piece & piece >> stride_).count();
      const bool mirror_wins = shifted == turned && !has_centre(shifted);
      sink.piece(least_image(piece, std::min(shifted, turned)), 2 * cells + dominoes,
                 mirror_wins ? 0 : cells / 2);
    }
  }

  template <class Sink>
  void list_options(const Key& key, Sink& sink) const {
    const Key free = placed(key);
    for (const int step : {stride_, 1}) {
      const Key domino = Key::only(0) | Key::only(step);
      for (Key starts = free & free >> step; starts.any(); starts = starts.without_lowest()) {
        list_pieces(free ^ domino << starts.lowest(), sink);
        if (!sink.end_option()) return;
      }
    }
  }

  /// The cells of a key, against the top and left edges.
  Key placed(const Key& key) const {
    Key columns;
    for (int row = 0; row < rows_; ++row) columns |= key >> row * stride_;
    // The columns to the left of the key's first cell have wrapped around to the far end.
    return key << (stride_ - 1 - (~columns & first_row_).highest());
  }

 private:
  /// Drops lone cells, and all but one of the leaves on a cell: only one of those can ever be covered.
  Key playable(Key free) const {
    const Key left = free << 1, right = free >> 1, up = free << stride_, down = free >> stride_;
    const Key across = left | right, along = up | down;
    const Key leaves = free & ~((left & right) | (up & down) | (across & along));
    const Key has_right = leaves >> 1 & free, has_left = leaves << 1 & free;
    const Key has_below = leaves >> stride_ & free, has_above = leaves << stride_ & free;
    const Key has_beside = has_left | has_right;
    const Key spare = (has_right & has_left) << 1 | (has_above & has_beside) >> stride_ |
                      (has_below & (has_beside | has_above)) << stride_;
    return free & (across | along) & ~spare;
  }

  Key piece_around_lowest(const Key& free) const {
    for (Key piece = free ^ free.without_lowest();;) {
      Key grown = (piece | piece << 1 | piece >> 1) & free;
      grown = (grown | grown << stride_ | grown >> stride_) & free;
      if (grown == piece || grown == free) return grown;
      piece = grown;
    }
  }

  /// Whether some domino overlaps its own image under the half turn that maps the piece to itself. If none
  /// does, the second player wins by answering each move with its image.
  bool has_centre(const Key& piece) const {
    const int last = piece.highest();
    const auto spans_centre = [&](int step) {
      return last >= step && (last - step) % 2 == 0 && piece.has((last - step) / 2);
    };
    return spans_centre(0) || spans_centre(1) || spans_centre(stride_);
  }

  Key least_image(const Key& piece, Key least) const {
    const auto consider = [&least](const Key& image) {
      least = std::min({least, image.shifted_to_zero(), image.reversed().shifted_to_zero()});
    };
    Key flipped, columns;
    for (int row = 0; row < rows_; ++row) {
      const Key cells = piece >> row * stride_ & first_row_;
      flipped = flipped << stride_ | cells;
      columns |= cells;
    }
    consider(flipped);
    const int first_col = columns.lowest();
    if (columns.highest() - first_col >= rows_) return least;
    Key transposed, both;
    for (int row = 0; row < rows_; ++row) {
      const Key column =
          as_column_[(piece >> (row * stride_ + first_col)).words[0] & (as_column_.size() - 1)];
      transposed |= column << row;
      both = both << 1 | column;
    }
    consider(transposed);
    consider(both);
    return least;
  }

  std::vector<Key> columns_of_rows() const {
    std::vector<Key> columns(std::size_t{1} << rows_);
    for (std::size_t row = 1; row < columns.size(); ++row) {
      columns[row] = columns[row & (row - 1)] | cell(std::countr_zero(row), 0);
    }
    return columns;
  }

  int rows_;
  int stride_;
  Key first_row_;
  /// For each short row, the same cells down the first column.
  std::vector<Key> as_column_ = columns_of_rows();
};

}  // namespace nimber::games
