#include "games/hackenbush.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace nimber::games {
namespace {

std::size_t vertex_bound(PartView graph) {
  Vertex highest = kGround;
  for (const Int edge : graph) highest = std::max(highest, higher_end(edge));
  return std::size_t{highest} + 1;
}

/// Empty if the numbers are small enough to index arrays as they are.
Part renumbered_if_sparse(PartView graph) {
  if (vertex_bound(graph) <= 4 * graph.size() + 1) return {};
  // A loop keeps the ground's number for it, even if no edge touches it.
  Part grounded{edge_word(kGround, kGround)};
  grounded.insert(grounded.end(), graph.begin(), graph.end());
  grounded = renumbered(grounded);
  grounded.erase(grounded.begin());
  return grounded;
}

/// Union-find, in which the least vertex of a set leads it. Unlike a search, it reads the edges in order.
class JoinedVertices {
 public:
  JoinedVertices(std::size_t vertices, Budget& budget) : budget_(budget), parents_(vertices, &budget) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Vertex leader(Vertex vertex) {
    while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
    return vertex;
  }

  void join(Int edge) {
    budget_.check();
    const Vertex a = leader(lower_end(edge)), b = leader(higher_end(edge));
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  Budget& budget_;
  BudgetVector<Vertex> parents_;
};

}  // namespace

Bush::Bush(PartView graph, Budget& budget)
    : graph_(graph),
      budget_(budget),
      renumbered_(renumbered_if_sparse(graph)),
      edges_(renumbered_.empty() ? graph : renumbered_),
      vertex_count_(vertex_bound(edges_)) {}

Part Bush::standing(std::size_t cut) const {
  JoinedVertices joined(vertex_count_, budget_);
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    if (index != cut) joined.join(edges_[index]);
  }
  Part left;
  left.reserve(edges_.size());
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    if (index != cut && joined.leader(lower_end(edges_[index])) == kGround) left.push_back(graph_[index]);
  }
  return left;
}

void Bush::for_each_branch(FunctionRef<void(PartView)> visit) const {
  JoinedVertices joined(vertex_count_, budget_);
  for (const Int edge : edges_) {
    if (lower_end(edge) != kGround) joined.join(edge);
  }
  std::map<Vertex, Part> branches;
  for (const Int& edge : edges_) {
    if (higher_end(edge) == kGround) {
      visit({&edge, 1});
    } else {
      branches[joined.leader(higher_end(edge))].push_back(edge);
    }
  }
  for (const auto& branch : branches) visit(branch.second);
}

bool HackenbushRules::for_each_move(PartView part, MoveVisitor& visitor) {
  const Bush bush(part, budget_);
  for (std::size_t cut = 0; cut < part.size(); ++cut) {
    if (cut > 0 && part[cut] == part[cut - 1]) continue;
    if (!move_to_graph(bush.standing(cut), visitor)) return false;
  }
  return true;
}

void HackenbushRules::split(PartView part, FunctionRef<void(PartView)> piece) {
  Bush(part, budget_).for_each_branch([&](PartView branch) { piece(renumbered(branch)); });
}

}  // namespace nimber::games
