#include "analysis/table.hpp"

namespace nimber::analysis {

void tabulate(const Variant& variant, const TableOptions& options, FunctionRef<void(const Row&)> visit) {
  catalog::PositionSolver& solver = variant.solver;
  const Wide size = variant.domain.size_bound();
  const std::uint64_t total = size > kMaxInt ? 0 : static_cast<std::uint64_t>(size);
  Meter& progress = solver.budget().command_progress;
  std::uint64_t done = 0;
  catalog::Want want = catalog::Want::winner;
  variant.domain.for_each([&](const Case& place) {
    if (done == 0 && solver.has_values() && solver.value_within_reach(place.position)) {
      if (!options.winners_only) want = catalog::Want::value;
      if (const auto largest = variant.domain.largest_part()) solver.method().expect(*largest);
    }
    const catalog::Verdict verdict = solver.solve(place.position, want);
    progress.set("positions tabulated", ++done, total);
    if (!options.losing_only || verdict.winner == Winner::second) {
      visit({variant, place, verdict.winner, options.winners_only ? std::nullopt : verdict.value});
    }
    return true;
  });
}

void tabulate(const Study& study, const TableOptions& options,
              std::span<const std::unique_ptr<RowSink>> sinks,
              FunctionRef<void(const Variant&)> after_variant, Budget& budget) {
  const auto pass_on = [&](const Row& row) {
    for (const auto& sink : sinks) sink->row(row);
  };
  try {
    for_each_variant(study, budget, [&](const Variant& variant) {
      for (const auto& sink : sinks) sink->begin(variant);
      if (!sinks.empty()) tabulate(variant, options, pass_on);
      after_variant(variant);
      return true;
    });
  } catch (const std::runtime_error&) {
    for (const auto& sink : sinks) sink->end(false);
    throw;
  }
  for (const auto& sink : sinks) sink->end(true);
}

}  // namespace nimber::analysis
