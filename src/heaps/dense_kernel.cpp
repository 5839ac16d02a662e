#include "heaps/dense_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "heaps/census.hpp"

namespace nimber::heaps {
namespace {

constexpr Int kRestsPerThread = 16;
constexpr Int kLargestDenseGroup = 128;

}  // namespace

DenseKernel::DenseKernel(const OctalGame& game, ValueTable& table, unsigned bound, Int end, Budget& budget)
    : game_(game),
      table_(table),
      bytes_(table, end, budget),
      bound_(bound),
      budget_(budget),
      pages_((bound + kPageValues - 1) / kPageValues),
      rests_kept_(std::bit_ceil<std::uint64_t>(game.to_two_heaps.back() - game.to_two_heaps.front() +
                                               kLargestDenseGroup)),
      sieved_(rests_kept_ * pages_, &budget) {
  const BudgetVector<std::uint32_t> counts = recent_counts(table, bound, budget);
  Int above = std::accumulate(counts.begin(), counts.end(), Int{0});
  const Int few = above / 4 / std::ssize(game.to_two_heaps);
  for (unsigned value = 0; above > few; above -= counts[value++]) usual_pages_ = value / kPageValues + 1;
  constexpr double kPlainSplitCost = 1;
  all_at_once_ = usual_pages_ > 1 && usual_pages_ * game.loops.split_cost > kPlainSplitCost;
}

bool DenseKernel::extend(Int size, Crew& crew) {
  while (table_.size() < size) {
    const Int first = table_.size();
    const Int count = std::min({size - first, kRestsPerThread * crew.size(), kLargestDenseGroup});
    // All but the first few splits of the coming rests leave known heaps, so they can be done side by side.
    if (crew.size() > 1 && first >= kLargestDenseGroup) {
      crew.run(static_cast<int>(count), [&](int index) {
        const Int rest = first + index - game_.to_two_heaps.front();
        for (unsigned page = 0; page < usual_pages_ && rest > 1; ++page) sieved(rest, page, index + 1);
      });
    }
    for (Int heap = first; heap < first + count; ++heap) {
      const unsigned value = value_of(heap);
      table_.push_back(value);
      bytes_.enter(heap);
      if (value == bound_) return false;
    }
  }
  return true;
}

DenseKernel::Sieved& DenseKernel::sieved(Int rest, unsigned page, Int first_part) {
  Sieved& entry = entry_for(rest, page);
  if (all_at_once_ && entry.rest != rest) sieve_all_pages(rest, first_part);
  Int last_part = game_.amounts.last_split(rest);
  if (entry.rest == rest) {
    last_part = std::min(last_part, entry.first_part - 1);
  } else {
    budget_.check();
    entry.missing = {};
    std::fill_n(entry.missing.begin(), std::min(bound_, kPageValues) / 64, ~std::uint64_t{0});
  }
  if (first_part <= last_part) {
    game_.loops.sieve(bytes_.splits(rest), first_part, last_part, page * kPageValues, entry.missing);
  }
  entry.rest = rest;
  entry.first_part = first_part;
  return entry;
}

void DenseKernel::sieve_all_pages(Int rest, Int first_part) {
  budget_.check();
  std::array<std::uint8_t, kLargestBound> missing;
  std::fill_n(missing.begin(), bound_, 1);
  const std::uint16_t* const values = table_.narrow();
  for (Int part = game_.amounts.last_split(rest); part >= first_part; --part)
    missing[values[part] ^ values[rest - part]] = 0;
  for (unsigned page = 0; page < pages_; ++page) {
    entry_for(rest, page) = {page_of_flags(&missing[page * kPageValues]), rest, first_part};
  }
}

unsigned DenseKernel::value_of(Int heap) {
  for (unsigned page = 0; page < pages_; ++page) {
    const unsigned base = page * kPageValues;
    Page missing;
    missing.fill(~std::uint64_t{0});
    if (contains(game_.amounts.to_nothing, heap)) strike(missing, base);
    for (const Int amount : game_.to_one_heap) {
      if (amount < heap) strike(missing, table_.narrow()[heap - amount] ^ base);
    }
    for (const Int amount : game_.to_two_heaps) {
      if (heap - amount < 2) break;
      const Page& by_split = sieved(heap - amount, page, 1).missing;
      for (std::size_t word = 0; word < missing.size(); ++word) missing[word] &= by_split[word];
    }
    for (std::size_t word = 0; word < missing.size(); ++word) {
      if (missing[word] != 0) return base + 64 * word + std::countr_zero(missing[word]);
    }
  }
  return bound_;
}

}  // namespace nimber::heaps
