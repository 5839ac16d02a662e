#include "report/summary_report.hpp"

#include <algorithm>

#include "report/json.hpp"
#include "text/format.hpp"
#include "text/strings.hpp"

namespace nimber::report {

void write_summary(Output& output, const analysis::Study& study, const analysis::Summary& summary) {
  constexpr std::size_t kValuesShown = 10;
  output << "positions  " << grouped(summary.count) << "\nlosing     " << grouped(summary.losing) << '\n';
  if (!summary.max) return;
  output << formatted("max        {}, first at {}", *summary.max, join(summary.max_at, " "));
  for (std::size_t index = 0; index < summary.max_at_swept.size(); ++index) {
    output << formatted(", {} = {}", study.swept_names[index], summary.max_at_swept[index]);
  }
  output << "\nsum        " << grouped(summary.sum) << '\n';
  if (summary.last) output << formatted("last       {}\n", *summary.last);

  std::vector<std::pair<Value, std::uint64_t>> commonest;
  summary.histogram.for_each([&](Value value, std::uint64_t times) {
    const auto place =
        std::ranges::find_if(commonest, [times](const auto& other) { return other.second < times; });
    commonest.emplace(place, value, times);
    if (commonest.size() > kValuesShown) commonest.pop_back();
  });
  std::vector<std::string> items;
  items.reserve(commonest.size());
  for (const auto& [value, times] : commonest) items.push_back(formatted("{} ({})", value, grouped(times)));
  output << "commonest  " << join(items, ", ") << '\n';
}

void write_summary_json(Output& output, const analysis::Study& study, const analysis::Summary& summary) {
  Json json(output);
  json.begin_object().key("count").number(summary.count).key("losing").number(summary.losing);
  json.key("max").number_or_null(summary.max).key("max_at");
  summary.max ? json.texts(summary.max_at) : json.null();
  if (!summary.max_at_swept.empty())
    json.key("max_at_params").named_numbers(study.swept_names, summary.max_at_swept);
  json.key("sum");
  summary.max || summary.count == 0 ? json.wide_number(summary.sum) : json.null();
  json.key("last").number_or_null(summary.last).key("histogram").begin_array();
  summary.histogram.for_each(
      [&](Value value, std::uint64_t times) { json.begin_array().number(value).number(times).end_array(); });
  json.end_array().end_object();
}

}  // namespace nimber::report
