#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace nimber::support {

/// What a command line prints. It must succeed in silence.
inline std::string printed(const std::string& script, const std::string& input = "") {
  const Outcome outcome = Sandbox().shell(script, input);
  EXPECT_EQ(outcome.exit, 0) << script;
  EXPECT_EQ(outcome.err, "") << script;
  return outcome.out;
}

inline nlohmann::json printed_json(const std::string& script) {
  return nlohmann::json::parse(printed(script));
}

/// Returns what was printed before the failure.
inline std::string expect_failure(int exit, const std::string& message, const std::string& script,
                                  const std::string& input = "") {
  const Outcome outcome = Sandbox().shell(script, input);
  EXPECT_EQ(outcome.exit, exit) << script;
  EXPECT_THAT(outcome.err, ::testing::HasSubstr(message)) << script;
  return outcome.out;
}

}  // namespace nimber::support
