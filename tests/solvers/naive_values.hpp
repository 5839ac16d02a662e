#pragma once

#include <map>
#include <vector>

#include "core/rules.hpp"

namespace nimber {

/// The definition of the nim value, blind to splits: the twin of every faster method.
class NaiveValues {
 public:
  explicit NaiveValues(Rules& rules) : rules_(rules) {}

  Value operator()(const Part& part) {
    if (const auto known = values_.find(part); known != values_.end()) return known->second;
    std::vector<Value> options;
    for_each_move(rules_, part, [&](Terms result) {
      options.push_back((*this)(result));
      return true;
    });
    return values_[part] = mex(options);
  }

  Value operator()(Terms sum) {
    Value total = 0;
    for (const Term& term : sum) {
      if (term.count % 2 == 1) total ^= (*this)(Part(term.part.begin(), term.part.end()));
    }
    return total;
  }

 private:
  Rules& rules_;
  std::map<Part, Value> values_;
};

}  // namespace nimber
