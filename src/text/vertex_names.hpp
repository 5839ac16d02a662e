#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/adjacency.hpp"
#include "core/budget.hpp"

namespace nimber {

/// Numbers the names of vertices from 0, in order of first appearance.
class VertexNames {
 public:
  explicit VertexNames(Budget& budget);

  Vertex add(std::string_view name);
  std::optional<Vertex> find(std::string_view name) const;
  /// A hint that the name will be added soon.
  void expect(std::string_view name) const;

  std::size_t size() const { return starts_.size() - 1; }
  /// Valid until the next `add`.
  std::string_view operator[](Vertex vertex) const {
    return {letters_.data() + starts_[vertex], starts_[vertex + 1] - starts_[vertex]};
  }

 private:
  /// Open addressing, at most half full.
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t vertex_plus_one = 0;
  };

  std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  void grow();

  BudgetVector<char> letters_;
  BudgetVector<std::size_t> starts_;
  BudgetVector<Slot> slots_;
};

}  // namespace nimber
