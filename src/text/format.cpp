#include "text/format.hpp"

#include <fmt/format.h>

namespace nimber {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace nimber
