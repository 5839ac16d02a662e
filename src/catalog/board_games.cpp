#include "catalog/families.hpp"

namespace nimber::catalog {

std::vector<Listing> board_games() { return {}; }

}  // namespace nimber::catalog
