#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/table.hpp"

namespace nimber::analysis {

/// How often each nim value occurs.
class Histogram {
 public:
  explicit Histogram(Budget& budget) : small_(&budget), large_(&budget) {}

  void add(Value value, std::uint64_t times);
  /// The values that occur, in rising order.
  void for_each(FunctionRef<void(Value, std::uint64_t)> visit) const;

 private:
  /// A value's count is the sum of both. Narrow counters matter where nearly every position has a new value.
  BudgetVector<std::uint16_t> small_;
  std::pmr::map<Value, std::uint64_t> large_;
};

/// A table without its rows. Positions that have no value count only in `count` and `losing`.
struct Summary {
  explicit Summary(Budget& budget) : histogram(budget) {}

  std::uint64_t count = 0;
  std::uint64_t losing = 0;
  std::optional<Value> max;
  /// The first position with that value, and the swept parameters there.
  std::vector<std::string> max_at;
  std::vector<Int> max_at_swept;
  Wide sum = 0;
  std::optional<Value> last;
  Histogram histogram;
};

/// Adds a variant's rows. A huge range of one heap costs no more than its proved period, if it has one.
/// Otherwise it throws LimitError at once if `variants` such domains are too many positions.
void summarise(const Variant& variant, Wide variants, const TableOptions& options, Summary& summary);

}  // namespace nimber::analysis
