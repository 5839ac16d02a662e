#pragma once

#include <cstdint>
#include <limits>

namespace nimber {

/// Every number that a user types: a heap, a field, a count.
using Int = std::int64_t;
constexpr Int kMaxInt = std::numeric_limits<Int>::max();

/// For totals and products that outgrow 64 bits.
__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

}  // namespace nimber
