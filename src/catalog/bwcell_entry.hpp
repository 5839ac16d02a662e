#pragma once

#include <memory>

#include "catalog/entry.hpp"

namespace nimber::catalog {

std::unique_ptr<Entry> open_bwcell(const Setup& setup, Budget& budget);

}  // namespace nimber::catalog
