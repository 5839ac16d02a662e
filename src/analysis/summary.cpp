#include "analysis/summary.hpp"

#include <limits>
#include <utility>

namespace nimber::analysis {
namespace {

/// Adds rows to a summary. It prints the position of the maximum only at the end, since in Nim every row is
/// one.
class SummaryBuilder {
 public:
  SummaryBuilder(const Variant& variant, Summary& summary) : variant_(variant), summary_(summary) {}

  void add(const catalog::Position& position, Winner winner, std::optional<Value> value,
           std::uint64_t times) {
    if (__builtin_add_overflow(summary_.count, times, &summary_.count)) {
      throw too_large("the table has 2^64 rows or more");
    }
    if (winner == Winner::second) summary_.losing += times;
    summary_.last = value;
    if (!value) return;
    summary_.sum += Wide{*value} * times;
    summary_.histogram.add(*value, times);
    if (!summary_.max || *value > *summary_.max) {
      summary_.max = value;
      max_at_ = position;
    }
  }

  void finish() {
    if (!max_at_) return;
    summary_.max_at = variant_.solver.format(*max_at_);
    summary_.max_at_swept.assign(variant_.swept.begin(), variant_.swept.end());
  }

 private:
  const Variant& variant_;
  Summary& summary_;
  std::optional<catalog::Position> max_at_;
};

void summarise_by_period(const Variant& variant, const TableOptions& options, catalog::Period proved,
                         SummaryBuilder& builder, Summary& summary) {
  const Range heaps = variant.domain.spec().ranges[0];
  const Int period = proved.period;
  const Int repeats_from = std::max(heaps.first, proved.preperiod);
  catalog::Position position;
  const auto solve = [&](Int heap) {
    variant.domain.make({&heap, 1}, position);
    return variant.solver.solve(position, catalog::Want::value);
  };
  for (Int heap = heaps.first; heap - repeats_from < period; ++heap) {
    const catalog::Verdict verdict = solve(heap);
    const auto times = heap < repeats_from ? 1 : static_cast<std::uint64_t>((heaps.last - heap) / period) + 1;
    if (!options.losing_only || verdict.value == 0)
      builder.add(position, verdict.winner, verdict.value, times);
    if (heap == heaps.last) break;
  }
  if (!options.losing_only) summary.last = solve(heaps.last).value;
}

}  // namespace

void Histogram::add(Value value, std::uint64_t times) {
  constexpr Value kSmallValues = 1 << 26;
  if (value < kSmallValues) {
    if (value >= small_.size()) small_.resize(value + 1);
    times += std::exchange(small_[value], 0);
    if (times <= std::numeric_limits<std::uint16_t>::max()) {
      small_[value] = static_cast<std::uint16_t>(times);
      return;
    }
  }
  large_[value] += times;
}

void Histogram::for_each(FunctionRef<void(Value, std::uint64_t)> visit) const {
  auto large = large_.begin();
  for (Value value = 0; value < small_.size(); ++value) {
    std::uint64_t times = small_[value];
    if (large != large_.end() && large->first == value) times += (large++)->second;
    if (times > 0) visit(value, times);
  }
  for (; large != large_.end(); ++large) visit(large->first, large->second);
}

std::optional<catalog::Period> period_of_long_range(const Variant& variant) {
  constexpr Wide kQuickToList = 1 << 25;
  const std::vector<Range>& ranges = variant.domain.spec().ranges;
  catalog::Method& method = variant.solver.method();
  if (variant.domain.shape() != Domain::Shape::fields || ranges.size() != 1 ||
      ranges[0].size() <= kQuickToList || !variant.solver.has_values() || !method.search_period(0)) {
    return std::nullopt;
  }
  // Unlike the open-ended search, this gives up on a heap that is out of reach, and says how far it got.
  method.value({&ranges[0].last, 1});
  return method.search_period(ranges[0].last).value().proved;
}

void summarise(const Variant& variant, const TableOptions& options, Summary& summary) {
  SummaryBuilder builder(variant, summary);
  if (const auto period = options.winners_only ? std::nullopt : period_of_long_range(variant)) {
    summarise_by_period(variant, options, *period, builder, summary);
  } else {
    tabulate(variant, options,
             [&](const Row& row) { builder.add(row.place.position, row.winner, row.value, 1); });
  }
  builder.finish();
}

}  // namespace nimber::analysis
