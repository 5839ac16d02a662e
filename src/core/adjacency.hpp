#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "core/budget.hpp"

namespace nimber {

using Vertex = std::uint32_t;

/// So that twice as many still count in 32 bits.
constexpr std::size_t kMostEdges = (std::size_t{1} << 31) - 1;

/// A list of numbers for each vertex, all in one array: its successors, say, or its edges.
class Adjacency {
 public:
  /// `list(add)` must call `add(vertex, item)` for every item, and is called twice. O(vertices + items).
  template <class List>
  Adjacency(std::size_t vertices, Budget& budget, List list)
      : starts_(vertices + 2, &budget), items_(&budget) {
    list([&](Vertex vertex, std::uint32_t) { ++starts_[vertex + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([&](Vertex vertex, std::uint32_t item) {
      budget.check();
      items_[starts_[vertex + 1]++] = item;
    });
  }

  std::size_t size() const { return starts_.size() - 2; }
  std::span<const std::uint32_t> operator[](Vertex vertex) const {
    return std::span(items_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

  /// For lists of successors, the lists of predecessors.
  Adjacency reversed(Budget& budget) const {
    return Adjacency(size(), budget, [this](auto add) {
      for (Vertex from = 0; from < size(); ++from) {
        for (const Vertex to : (*this)[from]) add(to, from);
      }
    });
  }

 private:
  BudgetVector<std::uint32_t> starts_;
  BudgetVector<std::uint32_t> items_;
};

}  // namespace nimber
