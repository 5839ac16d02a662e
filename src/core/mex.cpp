#include <algorithm>
#include <vector>

#include "nimber/value.hpp"

namespace nimber {

Value mex(std::span<const Value> values) {
  std::vector<bool> seen(values.size());
  for (const Value value : values) {
    if (value < seen.size()) seen[value] = true;
  }
  return static_cast<Value>(std::find(seen.begin(), seen.end(), false) - seen.begin());
}

}  // namespace nimber
