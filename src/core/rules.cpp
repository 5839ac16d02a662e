#include "core/rules.hpp"

namespace nimber {

bool MoveVisitor::run(PartView first, PartView step, Int length) {
  Part part(first.begin(), first.end());
  for (Int left = length; move_to(part);) {
    if (--left == 0) return true;
    for (std::size_t word = 0; word < part.size(); ++word) part[word] += step[word];
  }
  return false;
}

}  // namespace nimber
