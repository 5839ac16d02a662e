#include <algorithm>
#include <bitset>

#include "report/plot.hpp"
#include "text/format.hpp"

namespace nimber::report {
namespace {

class ScatterPlot final : public Plot {
 public:
  explicit ScatterPlot(const Axis& across)
      : across_(across), columns_(static_cast<std::size_t>(std::min<Wide>(across.size, kMostColumns))) {}

  void add(Wide across, Wide /*up*/, Winner winner, std::optional<Value> value) override {
    Column& column = columns_[static_cast<std::size_t>(across * columns_.size() / across_.size)];
    column.outcomes.set(static_cast<std::size_t>(winner));
    all_have_values_ = all_have_values_ && value;
    if (!value || *value == 0) return;
    while (*value >> shift_ >= kMostRows) merge_rows();
    column.rows.set(*value >> shift_);
    top_row_ = std::max<std::size_t>(top_row_, *value >> shift_);
  }

  std::string svg(std::string_view title) const override {
    Chart chart(title, 400);
    const std::size_t rows = all_have_values_ ? top_row_ + 1 : 3;
    const auto draw_outcome = [&](Winner winner, std::size_t row, std::string_view colour,
                                  std::string_view label) {
      draw(chart, rows, colour, label, [&](std::size_t column, std::size_t at) {
        return at == row && columns_[column].outcomes[static_cast<std::size_t>(winner)];
      });
    };
    if (all_have_values_) {
      draw(chart, rows, kWonColour, "player to move wins",
           [&](std::size_t column, std::size_t row) { return columns_[column].rows[row]; });
    } else {
      draw_outcome(Winner::first, 2, kWonColour, "player to move wins");
      draw_outcome(Winner::draw, 1, kDrawnColour, "draw");
    }
    draw_outcome(Winner::second, 0, kLostColour, "player to move loses");
    return chart.svg(across_, all_have_values_
                                  ? Axis{"nim value", 0, Wide{rows} << shift_}
                                  : Axis{"for the player to move", 0, 3, {"lost", "drawn", "won"}});
  }

 private:
  static constexpr std::size_t kMostColumns = 640;
  static constexpr std::size_t kMostRows = 400;

  struct Column {
    std::bitset<kMostRows> rows;
    std::bitset<3> outcomes;
  };

  /// The largest value is not known beforehand, so rows double in height as values grow.
  void merge_rows() {
    for (Column& column : columns_) {
      for (std::size_t row = 0; row < kMostRows; ++row) {
        column.rows[row] = 2 * row < kMostRows && (column.rows[2 * row] || column.rows[2 * row + 1]);
      }
    }
    top_row_ /= 2;
    ++shift_;
  }

  template <class Chosen>
  void draw(Chart& chart, std::size_t rows, std::string_view colour, std::string_view label,
            Chosen chosen) const {
    constexpr std::size_t kMostDots = 12'000;
    const double cell_width = Chart::kWidth / static_cast<double>(columns_.size());
    const double cell_height = chart.height() / static_cast<double>(rows);
    std::string dots;
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < columns_.size() * rows && count <= kMostDots; ++cell) {
      const std::size_t column = cell / rows;
      if (!chosen(column, cell % rows)) continue;
      dots += formatted("M{:.1f} {:.1f}h.01", (static_cast<double>(column) + 0.5) * cell_width,
                        (static_cast<double>(cell % rows) + 0.5) * cell_height);
      ++count;
    }
    if (count == 0) return;
    chart.add_legend(colour, label);
    if (count > kMostDots)
      return draw_strokes(chart, columns_.size(), rows, colour, row_strokes(columns_.size(), rows, chosen));
    chart.draw(formatted("<path stroke=\"{}\" stroke-width=\"{:.1f}\" stroke-linecap=\"round\" d=\"{}\"/>\n",
                         colour, std::clamp(cell_width, 3.0, 8.0), dots));
  }

  Axis across_;
  std::vector<Column> columns_;
  std::size_t top_row_ = 0;
  int shift_ = 0;
  bool all_have_values_ = true;
};

}  // namespace

std::unique_ptr<Plot> make_scatter_plot(const Axis& across) { return std::make_unique<ScatterPlot>(across); }

}  // namespace nimber::report
