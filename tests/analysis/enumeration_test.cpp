#include "analysis/enumeration.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace nimber::analysis {
namespace {

using Tuples = std::vector<std::vector<Int>>;

template <class ForEach>
Tuples tuples_from(ForEach for_each, const std::vector<Range>& ranges, bool sorted) {
  Tuples tuples;
  for_each(ranges, sorted, [&](std::span<const Int> tuple) {
    tuples.emplace_back(tuple.begin(), tuple.end());
    return true;
  });
  return tuples;
}

TEST(TuplesBySum, AreThoseOfATableSortedBySum) {
  EXPECT_TRUE(rc::check([](bool sorted) {
    const auto small = rc::gen::resize(100, rc::gen::inRange<Int>(0, 5));
    std::vector<Range> ranges(*small);
    for (Range& range : ranges) {
      range.first = *small;
      range.last = range.first + *small;
    }
    Tuples expected = tuples_from(for_each_tuple, ranges, sorted);
    std::stable_sort(expected.begin(), expected.end(), [](const auto& a, const auto& b) {
      return std::accumulate(a.begin(), a.end(), Int{0}) < std::accumulate(b.begin(), b.end(), Int{0});
    });
    RC_ASSERT(tuples_from(for_each_tuple_by_sum, ranges, sorted) == expected);
  }));
}

TEST(TuplesBySum, ReachTheLargestNumbers) {
  const Range top{kMaxInt - 1, kMaxInt};
  EXPECT_EQ(tuples_from(for_each_tuple_by_sum, {top, top}, true),
            (Tuples{{kMaxInt - 1, kMaxInt - 1}, {kMaxInt - 1, kMaxInt}, {kMaxInt, kMaxInt}}));
}

}  // namespace
}  // namespace nimber::analysis
