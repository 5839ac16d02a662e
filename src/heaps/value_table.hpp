#pragma once

#include <cstddef>
#include <cstdint>

#include "core/budget.hpp"
#include "core/integers.hpp"
#include "nimber/value.hpp"

namespace nimber::heaps {

/// The confirmed values of heaps 0, 1, 2 and so on: two bytes each until one needs four. It grows by
/// `realloc`, which moves the pages of a large block instead of holding two copies.
class ValueTable {
 public:
  using Narrow = std::uint16_t;
  using Broad = std::uint32_t;

  explicit ValueTable(Budget& budget) : budget_(budget) {}
  ValueTable(const ValueTable&) = delete;
  ValueTable& operator=(const ValueTable&) = delete;
  ~ValueTable();

  Int size() const { return size_; }
  bool is_narrow() const { return width_ == sizeof(Narrow); }
  Value operator[](Int heap) const { return is_narrow() ? narrow()[heap] : broad()[heap]; }
  const Narrow* narrow() const { return static_cast<const Narrow*>(data_); }
  const Broad* broad() const { return static_cast<const Broad*>(data_); }

  /// The most heaps that the memory limit leaves room for.
  Int most_heaps() const { return capacity_ + static_cast<Int>(budget_.bytes_left() / width_); }

  void push_back(Value value) {
    if (size_ == capacity_) reserve(size_ + 1);
    if (value >> (8 * width_) != 0) widen(value);
    if (is_narrow()) {
      draft()[size_++] = static_cast<Narrow>(value);
    } else {
      static_cast<Broad*>(data_)[size_++] = static_cast<Broad>(value);
    }
  }

  // A kernel may write narrow values past the end, and confirm them later.

  void reserve(Int heaps);
  Narrow* draft() { return static_cast<Narrow*>(data_); }
  void confirm(Int heaps) { size_ = heaps; }

 private:
  void widen(Value value);
  void reallocate(Int capacity, std::size_t width);

  Budget& budget_;
  void* data_ = nullptr;
  std::size_t width_ = sizeof(Narrow);
  Int size_ = 0;
  Int capacity_ = 0;
};

}  // namespace nimber::heaps
