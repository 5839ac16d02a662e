#include "cli/progress.hpp"

#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <utility>

#include "text/format.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace nimber::cli {
namespace {

constexpr std::chrono::milliseconds kRefresh(250);

std::string meter_text(const Meter& meter) {
  const std::uint64_t total = meter.total();
  return formatted("{}: {}{}", meter.unit(), grouped(meter.done()), total > 0 ? " of " + grouped(total) : "");
}

std::string duration_text(double seconds) {
  if (seconds < 100) return formatted("{:.0f} s", seconds);
  if (seconds < 6000) return formatted("{:.0f} min", seconds / 60);
  return seconds < 200'000 ? formatted("{:.0f} h", seconds / 3600)
                           : formatted("{:.3g} days", seconds / 86'400);
}

/// A meter's recent speed.
class Pace {
 public:
  /// Says whether the meter has moved.
  bool update(const Meter& meter) {
    constexpr double kWeightOfNewest = 0.2;
    const std::uint64_t done = meter.done();
    const double gained = done >= done_ ? static_cast<double>(done - done_) : 0;
    const double newest = gained / std::chrono::duration<double>(kRefresh).count();
    per_second_ = per_second_ == 0 ? newest : per_second_ + kWeightOfNewest * (newest - per_second_);
    return std::exchange(done_, done) != done;
  }

  std::string text(const Meter& meter) const {
    std::string line = formatted("{}, {}/s", meter_text(meter), grouped(static_cast<Wide>(per_second_)));
    if (meter.total() > done_ && per_second_ > 0) {
      line += formatted(", {} left", duration_text(static_cast<double>(meter.total() - done_) / per_second_));
    }
    return line;
  }

 private:
  std::uint64_t done_ = 0;
  double per_second_ = 0;
};

}  // namespace

std::string progress_so_far(const Budget& budget) {
  std::vector<std::string> texts;
  for (const Meter* meter : {&budget.command_progress, &budget.solver_progress}) {
    if (meter->unit() != nullptr) texts.push_back(meter_text(*meter));
  }
  return join(texts, "; ");
}

ProgressDisplay::ProgressDisplay(const Budget& budget) : budget_(budget) {
  if (isatty(STDERR_FILENO) != 0)
    thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

ProgressDisplay::~ProgressDisplay() {
  thread_ = {};
  make_way();
}

std::unique_lock<std::mutex> ProgressDisplay::make_way() {
  std::unique_lock lock(mutex_);
  if (std::exchange(shown_, false)) std::fputs("\r\x1b[K", stderr);
  quiet_since_ = std::chrono::steady_clock::now();
  return lock;
}

void ProgressDisplay::watch(const std::stop_token& stop) {
  constexpr std::size_t kLineWidth = 79;
  Pace command;
  Pace solver;
  std::unique_lock lock(mutex_);
  while (!std::condition_variable_any().wait_for(lock, stop, kRefresh,
                                                 [&stop] { return stop.stop_requested(); })) {
    const bool command_moved = command.update(budget_.command_progress);
    const bool solver_moved = solver.update(budget_.solver_progress);
    if ((!command_moved && !solver_moved) ||
        std::chrono::steady_clock::now() - quiet_since_ < std::chrono::seconds(1))
      continue;
    const bool shows_solver = !command_moved || (solver_moved && budget_.solver_progress.total() > 0);
    const Meter& meter = shows_solver ? budget_.solver_progress : budget_.command_progress;
    if (meter.unit() == nullptr) continue;
    std::fprintf(stderr, "\r%s\x1b[K",
                 (shows_solver ? solver : command).text(meter).substr(0, kLineWidth).c_str());
    shown_ = true;
  }
}

}  // namespace nimber::cli
