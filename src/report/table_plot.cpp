#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "analysis/enumeration.hpp"
#include "report/plot.hpp"
#include "report/table_writers.hpp"
#include "text/format.hpp"

namespace nimber::report {
namespace {

/// A long table should not be computed only to find that its plot has nowhere to go.
void require_writable(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  const std::string folder = slash == std::string::npos ? "." : path.substr(0, slash + 1);
  if (access(path.c_str(), W_OK) != 0 && (errno != ENOENT || access(folder.c_str(), W_OK) != 0)) {
    throw InputError(formatted("cannot write '{}': {}", path, std::strerror(errno)));
  }
}

/// The axes are whichever swept parameters and fields vary.
class PlotWriter final : public analysis::RowSink {
 public:
  PlotWriter(std::string path, const analysis::Study& study) : path_(std::move(path)), study_(study) {
    require_writable(path_);
  }

  void begin(const analysis::Variant& variant) override {
    if (plot_) return;
    const bool has_fields = variant.domain.shape() == analysis::Domain::Shape::fields;
    std::vector<std::string> names = study_.swept_names;
    std::vector<Range> ranges = study_.swept_ranges;
    for (const std::string& column : variant.domain.columns()) names.push_back(column);
    ranges.insert(ranges.end(), study_.domain.ranges.begin(), study_.domain.ranges.end());
    // Fields come first, so that a heap runs across and a swept parameter up.
    for (std::size_t step = 0; has_fields && step < ranges.size(); ++step) {
      const std::size_t index = (step + study_.swept_ranges.size()) % ranges.size();
      if (ranges[index].size() == 1 && !(axes_.empty() && step + 1 == ranges.size())) continue;
      axes_.push_back({names[index], ranges[index].first, ranges[index].size()});
      sources_.push_back(index);
    }
    if (axes_.empty() || axes_.size() > 2) {
      throw InputError(
          "--plot needs one or two ranges of numbers that vary, counting --sweep, and no --length");
    }
    analysis::require_enumerable(variant.domain, study_.variants());
    plot_ = axes_.size() == 1 ? make_scatter_plot(axes_[0]) : make_heat_map(axes_[0], axes_[1]);
    title_ = variant.solver.game().name() + (variant.solver.play() == Play::misere ? ", misere play" : "");
  }

  void row(const analysis::Row& row) override {
    const auto offset = [&](std::size_t axis) {
      const std::span<const Int> swept = row.variant.swept;
      const std::size_t source = sources_[axis];
      return static_cast<Wide>(
          (source < swept.size() ? swept[source] : row.place.numbers[source - swept.size()]) -
          axes_[axis].first);
    };
    plot_->add(offset(0), axes_.size() == 2 ? offset(1) : 0, row.winner, row.value);
  }

  void end(bool complete) override {
    if (complete) write_file(path_, plot_->svg(title_));
  }

 private:
  std::string path_;
  const analysis::Study& study_;
  std::string title_;
  std::vector<Axis> axes_;
  /// For each axis, its place among the swept parameters and then the fields.
  std::vector<std::size_t> sources_;
  std::unique_ptr<Plot> plot_;
};

}  // namespace

std::unique_ptr<analysis::RowSink> make_plot_writer(std::string path, const analysis::Study& study) {
  return std::make_unique<PlotWriter>(std::move(path), study);
}

}  // namespace nimber::report
