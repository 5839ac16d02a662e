#include "games/hackenbush.hpp"

#include <algorithm>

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

}  // namespace

Bush::Bush(PartView graph, Budget& budget)
    : graph_(graph),
      budget_(budget),
      renumbered_(renumbered_if_sparse(graph)),
      edges_(renumbered_.empty() ? graph : renumbered_),
      edges_at_(vertex_bound(edges_), budget, [this](auto add) {
        for (std::uint32_t index = 0; index < edges_.size(); ++index) {
          add(lower_end(edges_[index]), index);
          if (higher_end(edges_[index]) != lower_end(edges_[index])) add(higher_end(edges_[index]), index);
        }
      }) {}

Part Bush::standing(std::size_t cut) const {
  BudgetVector<char> grounded(vertex_count(), &budget_);
  BudgetVector<Vertex> queue(1, kGround, &budget_);
  grounded[kGround] = 1;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget_.check();
    for (const std::uint32_t index : edges_at(queue[next])) {
      const Vertex end = other_end(edges_[index], queue[next]);
      if (index == cut || grounded[end] != 0) continue;
      grounded[end] = 1;
      queue.push_back(end);
    }
  }
  Part left;
  left.reserve(edges_.size());
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    if (index != cut && grounded[lower_end(edges_[index])] != 0) left.push_back(graph_[index]);
  }
  return left;
}

void Bush::for_each_branch(FunctionRef<void(PartView)> visit) const {
  BudgetVector<char> taken(edges_.size(), &budget_), reached(vertex_count(), &budget_);
  reached[kGround] = 1;
  Part branch;
  const auto take = [&](std::uint32_t index) {
    if (taken[index] == 0) branch.push_back(edges_[index]);
    taken[index] = 1;
  };
  for (const std::uint32_t stem : edges_at(kGround)) {
    branch.clear();
    take(stem);
    for (std::size_t next = 0; next < branch.size(); ++next) {
      budget_.check();
      for (const Vertex end : {lower_end(branch[next]), higher_end(branch[next])}) {
        if (reached[end] == 0) std::ranges::for_each(edges_at(end), take);
        reached[end] = 1;
      }
    }
    std::sort(branch.begin(), branch.end());
    if (!branch.empty()) visit(branch);
  }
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
