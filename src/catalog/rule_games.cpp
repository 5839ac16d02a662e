#include "catalog/families.hpp"

namespace nimber::catalog {

std::vector<Listing> rule_file_games() { return {}; }

Opener load_rule_game(std::string_view /*typed*/) { throw InputError("this build has no rule language"); }

}  // namespace nimber::catalog
