#pragma once

#include <cstdint>

#include "core/budget.hpp"
#include "core/integers.hpp"
#include "nimber/value.hpp"

namespace nimber::heaps {

/// A multiset of values below 2^32 that finds the next absent value in a few steps.
class ValueCounts {
 public:
  explicit ValueCounts(Budget& budget) : counts_(&budget), full_(kLevels, &budget) {}

  void add(Value value);
  /// The value must be present.
  void remove(Value value);
  /// The least absent value that is not below `from`.
  Value next_absent(Value from) const;

 private:
  static constexpr unsigned kLevels = 6;

  std::uint64_t word(unsigned level, Value index) const {
    return index < full_[level].size() ? full_[level][index] : 0;
  }

  BudgetVector<Int> counts_;
  /// Level 0 has a bit for each present value; each later level has one for each full word below it.
  BudgetVector<BudgetVector<std::uint64_t>> full_;
};

}  // namespace nimber::heaps
