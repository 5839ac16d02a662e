#include <algorithm>
#include <array>

#include "report/plot.hpp"
#include "text/format.hpp"

namespace nimber::report {
namespace {

/// One hue from light to dark (ColorBrewer's Blues), so that lightness alone carries the value.
constexpr std::array<std::string_view, 7> kValueColours{"#f7fbff", "#deebf7", "#c6dbef", "#9ecae1",
                                                        "#6baed6", "#4292c6", "#2171b5"};

class HeatMap final : public Plot {
 public:
  HeatMap(Axis across, Axis up)
      : across_(std::move(across)),
        up_(std::move(up)),
        columns_(bins_for(across_)),
        rows_(bins_for(up_)),
        bins_(columns_ * rows_) {}

  void add(Wide across, Wide up, Winner winner, std::optional<Value> value) override {
    Bin& bin =
        bins_[static_cast<std::size_t>(up * rows_ / up_.size * columns_ + across * columns_ / across_.size)];
    ++bin.outcomes[static_cast<std::size_t>(winner)];
    if (!value || *value == 0) return;
    ++bin.valued;
    bin.sum += *value;
    largest_ = std::max(largest_, *value);
  }

  std::string svg(std::string_view title) const override {
    // Rare losses are the pattern, so one is enough to colour a bin; common ones would hide everything else.
    const auto with_loss =
        std::ranges::count_if(bins_, [](const Bin& bin) { return bin.count(Winner::second) > 0; });
    const bool shows_any_loss = static_cast<std::size_t>(with_loss) * 4 <= bins_.size();
    const bool is_binned = columns_ < across_.size || rows_ < up_.size;
    std::vector<std::size_t> shades(bins_.size());
    std::ranges::transform(bins_, shades.begin(),
                           [&](const Bin& bin) { return shade_of(bin, shows_any_loss); });

    Chart chart(title, Chart::kWidth);
    const auto draw = [&](std::size_t shade, std::string_view colour, std::string_view label) {
      const std::string path = row_strokes(columns_, rows_, [&](std::size_t column, std::size_t row) {
        return shades[row * columns_ + column] == shade;
      });
      if (path.empty()) return;
      draw_strokes(chart, columns_, rows_, colour, path);
      chart.add_legend(colour, label);
    };
    draw(kLost, kLostColour,
         !is_binned       ? "player to move loses"
         : shows_any_loss ? "holds a lost position"
                          : "mostly lost positions");
    draw(kDrawn, kDrawnColour, "draw");
    draw(kWon, kValueColours[2], "player to move wins");
    for (std::size_t shade = 0; shade < kValueColours.size(); ++shade) {
      const Value least = shade * values_per_shade() + 1;
      const Value most = std::min(largest_, least + values_per_shade() - 1);
      draw(shade, kValueColours[shade],
           formatted("{}value {}{}", is_binned ? "mean " : "", least,
                     most > least ? formatted(" to {}", most) : ""));
    }
    return chart.svg(across_, up_);
  }

 private:
  enum Shade : std::size_t { kLost = kValueColours.size(), kDrawn, kWon, kEmpty };

  struct Bin {
    Wide sum = 0;
    std::uint64_t valued = 0;
    std::array<std::uint64_t, 3> outcomes{};

    std::uint64_t count(Winner winner) const { return outcomes[static_cast<std::size_t>(winner)]; }
  };

  static std::size_t bins_for(const Axis& axis) {
    return static_cast<std::size_t>(std::min<Wide>(axis.size, 320));
  }

  Value values_per_shade() const { return largest_ == 0 ? 1 : (largest_ - 1) / kValueColours.size() + 1; }

  std::size_t shade_of(const Bin& bin, bool shows_any_loss) const {
    const std::uint64_t others = bin.count(Winner::first) + bin.count(Winner::draw);
    if (bin.count(Winner::second) > (shows_any_loss ? 0 : others)) return kLost;
    if (others == 0) return kEmpty;
    if (bin.count(Winner::draw) > bin.count(Winner::first)) return kDrawn;
    if (bin.valued == 0) return kWon;
    return static_cast<std::size_t>((bin.sum / bin.valued - 1) / values_per_shade());
  }

  Axis across_;
  Axis up_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<Bin> bins_;
  Value largest_ = 0;
};

}  // namespace

std::unique_ptr<Plot> make_heat_map(const Axis& across, const Axis& up) {
  return std::make_unique<HeatMap>(across, up);
}

}  // namespace nimber::report
