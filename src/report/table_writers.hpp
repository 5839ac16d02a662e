#pragma once

#include <memory>

#include "analysis/table.hpp"
#include "report/phrases.hpp"
#include "text/output.hpp"

namespace nimber::report {

std::unique_ptr<analysis::RowSink> make_csv_writer(Output& output, const analysis::Study& study);
std::unique_ptr<analysis::RowSink> make_json_writer(Output& output, const analysis::Study& study);
/// OEIS's `n value` lines. Throws InputError unless the table is one sequence of values.
std::unique_ptr<analysis::RowSink> make_bfile_writer(Output& output, const analysis::Study& study);

/// An SVG file, written once the table is complete: a scatter plot for one range, a heat map for two.
std::unique_ptr<analysis::RowSink> make_plot_writer(std::string path, const analysis::Study& study);

struct TextLayout {
  /// Values in a row, for one range.
  std::size_t width = 20;
  /// One position a line, for tables with gaps.
  bool as_list = false;
  Style style{};
};
std::unique_ptr<analysis::RowSink> make_text_writer(Output& output, const analysis::Study& study,
                                                    TextLayout layout);

}  // namespace nimber::report
