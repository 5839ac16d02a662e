#include "text/vertex_names.hpp"

#include <functional>

namespace nimber {
namespace {

std::uint32_t hash_of_name(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

}  // namespace

VertexNames::VertexNames(Budget& budget) : letters_(&budget), starts_(1, &budget), slots_(16, &budget) {}

std::size_t VertexNames::slot_of(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
    const Slot slot = slots_[index];
    if (slot.vertex_plus_one == 0) return index;
    if (slot.hash == hash && (*this)[slot.vertex_plus_one - 1] == name) return index;
  }
}

Vertex VertexNames::add(std::string_view name) {
  if (2 * size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_of_name(name);
  Slot& slot = slots_[slot_of(name, hash)];
  if (slot.vertex_plus_one == 0) {
    if (size() == kMostEdges) throw too_large("the graph has too many vertices");
    letters_.insert(letters_.end(), name.begin(), name.end());
    starts_.push_back(letters_.size());
    slot = {hash, static_cast<std::uint32_t>(size())};
  }
  return slot.vertex_plus_one - 1;
}

std::optional<Vertex> VertexNames::find(std::string_view name) const {
  const Slot slot = slots_[slot_of(name, hash_of_name(name))];
  if (slot.vertex_plus_one == 0) return std::nullopt;
  return slot.vertex_plus_one - 1;
}

void VertexNames::expect(std::string_view name) const {
  __builtin_prefetch(&slots_[hash_of_name(name) & (slots_.size() - 1)]);
}

void VertexNames::grow() {
  BudgetVector<Slot> larger(2 * slots_.size(), slots_.get_allocator());
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.vertex_plus_one == 0) continue;
    std::size_t index = slot.hash & mask;
    while (larger[index].vertex_plus_one != 0) index = (index + 1) & mask;
    larger[index] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace nimber
