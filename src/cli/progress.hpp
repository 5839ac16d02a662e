#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <thread>

#include "core/budget.hpp"

namespace nimber::cli {

/// `heaps confirmed: 1,024`, for each meter that has started; empty if none has.
std::string progress_so_far(const Budget& budget);

/// One line on standard error, if that is a terminal, while work has been advancing for over a second.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(const Budget& budget);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  /// Clears the line, and keeps it clear for as long as the result lives.
  std::unique_lock<std::mutex> make_way();

 private:
  void watch(const std::stop_token& stop);

  const Budget& budget_;
  std::mutex mutex_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point quiet_since_ = std::chrono::steady_clock::now();
  std::jthread thread_;
};

}  // namespace nimber::cli
