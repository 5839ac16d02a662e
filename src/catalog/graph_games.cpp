#include "catalog/families.hpp"

namespace nimber::catalog {

std::vector<Listing> graph_games() { return {}; }

}  // namespace nimber::catalog
