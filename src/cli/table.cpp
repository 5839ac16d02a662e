#include "cli/common.hpp"
#include "report/summary_report.hpp"
#include "report/table_writers.hpp"
#include "text/format.hpp"
#include "text/strings.hpp"

namespace nimber::cli {
namespace {

std::string read_table_format(const Arguments& arguments) {
  std::string format = arguments.text("format").value_or(arguments.has("json") ? "json" : "text");
  if (format != "text" && format != "csv" && format != "json" && format != "bfile") {
    throw InputError(formatted("--format takes text, csv, json or bfile, not {}", in_quotes(format)));
  }
  if (arguments.has("json") && format != "json")
    throw InputError("give --json or another --format, not both");
  if (arguments.has("summary") && format != "text" && format != "json") {
    throw InputError("--summary comes as text or json");
  }
  return format;
}

std::unique_ptr<analysis::RowSink> make_row_writer(const Context& context, const analysis::Study& study,
                                                   std::string_view format) {
  constexpr Int kWidestRow = 1'000'000;
  report::TextLayout layout{.as_list = context.arguments.has("losing"), .style = context.style};
  if (const auto width = context.arguments.number("width", 1, kWidestRow))
    layout.width = static_cast<std::size_t>(*width);
  if (format == "csv") return report::make_csv_writer(context.output, study);
  if (format == "json") return report::make_json_writer(context.output, study);
  if (format == "bfile") return report::make_bfile_writer(context.output, study);
  return report::make_text_writer(context.output, study, layout);
}

Exit run_table(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string format = read_table_format(arguments);
  const analysis::Study study = read_study(arguments);
  const analysis::TableOptions options{arguments.has("losing"), arguments.has("no-value")};
  const auto plot = arguments.text("plot");
  if (plot && !plot->ends_with(".svg") && !plot->ends_with(".SVG")) {
    throw InputError(
        formatted("--plot writes SVG, so its file must end in .svg, unlike {}", in_quotes(*plot)));
  }
  const bool wants_summary = arguments.has("summary");
  const bool wants_rows = !wants_summary && (!plot || arguments.has("format") || arguments.has("json"));
  std::vector<std::unique_ptr<analysis::RowSink>> sinks;
  if (plot) sinks.push_back(report::make_plot_writer(*plot, study));
  if (wants_rows) sinks.push_back(make_row_writer(context, study, format));
  analysis::Summary summary(context.budget);
  const auto add_to_summary = [&](const analysis::Variant& variant) {
    if (wants_summary) analysis::summarise(variant, study.variants(), options, summary);
  };
  analysis::tabulate(study, options, sinks, add_to_summary, context.budget);
  if (wants_summary) {
    (format == "json" ? report::write_summary_json : report::write_summary)(context.output, study, summary);
  } else if (!wants_rows) {
    context.output << "Wrote " << *plot << '\n';
  }
  return Exit::answered;
}

}  // namespace

Command table_command() {
  return {"table",
          "GAME RANGE...",
          "Values over a range, as a table or a plot",
          {{"format", "NAME", "text (default), csv, json or bfile"},
           {"width", "N", "Values in a row of text, for one range (default 20)"},
           {"losing", "", "Keep the second player's wins only"},
           {"no-value", "", "Find the winners alone"},
           {"summary", "", "Print counts, the maximum and a histogram instead of rows"},
           {"plot", "FILE.svg", "Draw a scatter plot for one range, or a heat map for two"},
           kLengthOption,
           kLettersOption,
           kSortedOption,
           kSweepOption,
           kJsonOption},
          "nimber table bwcell 0..8 0..8",
          run_table};
}

}  // namespace nimber::cli
