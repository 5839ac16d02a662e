#pragma once

#include <cstdint>
#include <optional>

#include "core/budget.hpp"
#include "core/rules.hpp"

namespace nimber::solvers {

/// Numbers each distinct sequence of words 0, 1, 2... One array holds all the words, so a part costs no
/// allocation of its own.
class PartTable {
 public:
  using Id = std::uint32_t;

  explicit PartTable(Budget& budget);

  std::optional<Id> find(PartView part) const;
  /// A new part gets the id `size()`. It must not be a view into this table.
  Id insert(PartView part);

  /// Valid until the next insertion.
  PartView operator[](Id id) const { return {words_.data() + starts_[id], words_.data() + starts_[id + 1]}; }
  std::size_t size() const { return starts_.size() - 1; }

 private:
  static constexpr Id kFree = ~Id{0};

  struct Slot {
    std::uint32_t hash = 0;
    Id id = kFree;
  };

  std::size_t slot_of(PartView part, std::uint32_t hash) const;
  void grow();

  Budget& budget_;
  BudgetVector<Int> words_;
  BudgetVector<std::size_t> starts_;
  BudgetVector<Slot> slots_;
};

}  // namespace nimber::solvers
