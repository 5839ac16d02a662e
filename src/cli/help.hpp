#pragma once

#include <string>

#include "cli/command.hpp"

namespace nimber::cli {

std::string overview_help();
std::string command_help(const Command& command);

}  // namespace nimber::cli
