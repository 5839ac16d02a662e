#include <algorithm>
#include <utility>

#include "report/json.hpp"
#include "report/table_writers.hpp"
#include "text/strings.hpp"

namespace nimber::report {
namespace {

using analysis::Domain;

void write_csv_text(Output& output, std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos && trim(text) == text) {
    output << text;
    return;
  }
  output << '"';
  for (const char letter : text) letter == '"' ? output << "\"\"" : output << letter;
  output << '"';
}

class CsvWriter final : public analysis::RowSink {
 public:
  CsvWriter(Output& output, const analysis::Study& study) : output_(output), study_(study) {}

  void begin(const analysis::Variant& variant) override {
    swept_.clear();
    for (const Int value : variant.swept) swept_ += std::to_string(value) + ',';
    if (std::exchange(has_heading_, true)) return;
    for (const std::string& name : study_.swept_names) output_ << name << ',';
    for (const std::string& name : variant.domain.columns()) output_ << name << ',';
    output_ << "value,winner\n";
  }

  void row(const analysis::Row& row) override {
    output_ << swept_;
    if (row.variant.domain.shape() == Domain::Shape::fields) {
      for (const Int number : row.place.numbers) output_.number(static_cast<std::uint64_t>(number)) << ',';
    } else {
      write_csv_text(output_, join(row.variant.solver.format(row.place.position), " "));
      output_ << ',';
    }
    if (row.value) output_.number(*row.value);
    output_ << ',' << winner_key(row.winner) << '\n';
    output_.flush_if_stale();
  }

 private:
  Output& output_;
  const analysis::Study& study_;
  std::string swept_;
  bool has_heading_ = false;
};

/// A table that is cut short stays unclosed, so that no program takes it for the whole.
class JsonTableWriter final : public analysis::RowSink {
 public:
  JsonTableWriter(Output& output, const analysis::Study& study)
      : output_(output), json_(output), study_(study) {}

  void row(const analysis::Row& row) override {
    start();
    json_.begin_object().key("params").named_numbers(study_.swept_names, row.variant.swept);
    json_.key("position").texts(row.variant.solver.format(row.place.position));
    json_.key("value").number_or_null(row.value).key("winner").text(winner_key(row.winner)).end_object();
    output_.flush_if_stale();
  }

  void end(bool complete) override {
    if (!complete) return;
    start();
    json_.end_array().end_object();
  }

 private:
  void start() {
    if (!std::exchange(started_, true)) json_.begin_object().key("rows").begin_array();
  }

  Output& output_;
  Json json_;
  const analysis::Study& study_;
  bool started_ = false;
};

class BfileWriter final : public analysis::RowSink {
 public:
  BfileWriter(Output& output, const analysis::Study& study) : output_(output), study_(study) {}

  void begin(const analysis::Variant& variant) override {
    if (variant.domain.shape() != Domain::Shape::fields || study_.variants() > 1) refuse();
    const std::vector<Range>& ranges = variant.domain.spec().ranges;
    const auto varies = [](const Range& range) { return range.size() > 1; };
    if (std::ranges::count_if(ranges, varies) > 1) refuse();
    index_ = static_cast<std::size_t>(std::ranges::find_if(ranges, varies) - ranges.begin()) % ranges.size();
  }

  void row(const analysis::Row& row) override {
    if (!row.value) throw InputError("a b-file lists nim values, and this table has none; try --format csv");
    output_.number(static_cast<std::uint64_t>(row.place.numbers[index_])) << ' ';
    output_.number(*row.value) << '\n';
    output_.flush_if_stale();
  }

 private:
  [[noreturn]] static void refuse() {
    throw InputError("a b-file is one sequence, so just one range may vary, with no --length or --sweep");
  }

  Output& output_;
  const analysis::Study& study_;
  std::size_t index_ = 0;
};

}  // namespace

std::unique_ptr<analysis::RowSink> make_csv_writer(Output& output, const analysis::Study& study) {
  return std::make_unique<CsvWriter>(output, study);
}

std::unique_ptr<analysis::RowSink> make_json_writer(Output& output, const analysis::Study& study) {
  return std::make_unique<JsonTableWriter>(output, study);
}

std::unique_ptr<analysis::RowSink> make_bfile_writer(Output& output, const analysis::Study& study) {
  return std::make_unique<BfileWriter>(output, study);
}

}  // namespace nimber::report
