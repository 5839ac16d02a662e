#include "catalog/families.hpp"

namespace nimber::catalog {

std::vector<Listing> heap_games() { return {}; }

}  // namespace nimber::catalog
