#include "heaps/value_counts.hpp"

#include <bit>

namespace nimber::heaps {

void ValueCounts::add(Value value) {
  if (value >= counts_.size()) {
    const Value size = value + value / 2 + 64;
    for (unsigned level = 0; level < kLevels; ++level) full_[level].resize((size >> (6 * level + 6)) + 1);
    counts_.reserve(size);
    counts_.resize(size);
  }
  if (counts_[value]++ > 0) return;
  for (auto& level : full_) {
    level[value / 64] |= std::uint64_t{1} << (value % 64);
    value /= 64;
    if (~level[value] != 0) return;
  }
}

void ValueCounts::remove(Value value) {
  if (--counts_[value] > 0) return;
  for (auto& level : full_) {
    const bool was_full = ~level[value / 64] == 0;
    level[value / 64] &= ~(std::uint64_t{1} << (value % 64));
    if (!was_full) return;
    value /= 64;
  }
}

Value ValueCounts::next_absent(Value from) const {
  unsigned level = 0;
  std::uint64_t absent = 0;
  while ((absent = ~word(level, from / 64) >> (from % 64)) == 0) {
    from = from / 64 + 1;
    ++level;
  }
  from += std::countr_zero(absent);
  while (level-- > 0) from = 64 * from + std::countr_one(word(level, from));
  return from;
}

}  // namespace nimber::heaps
