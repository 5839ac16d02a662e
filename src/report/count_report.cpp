#include "report/count_report.hpp"

#include "report/json.hpp"

namespace nimber::report {

std::string positions_in_words(Wide count) {
  return grouped(count) + (count == 1 ? " position" : " positions");
}

// Without separators, since a count is often an answer to be pasted.
void write_count(Output& output, analysis::Counts counts, analysis::Modulus modulus) {
  output << "total   " << decimal(counts.total) << "\nlosing  " << decimal(counts.losing) << '\n';
  if (modulus) output << "modulo  " << decimal(*modulus) << '\n';
}

void write_count_json(Output& output, analysis::Counts counts, analysis::Modulus modulus) {
  Json json(output);
  json.begin_object().key("total").wide_number(counts.total).key("losing").wide_number(counts.losing);
  if (modulus) json.key("mod").number(*modulus);
  json.end_object();
}

}  // namespace nimber::report
