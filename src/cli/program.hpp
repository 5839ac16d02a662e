#pragma once

#include <span>
#include <string>

namespace nimber::cli {

/// Runs a command line, without the program's name, and returns the exit code.
int run_program(std::span<const std::string> typed);

}  // namespace nimber::cli
