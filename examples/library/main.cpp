#include <iostream>
#include <nimber/nimber.hpp>

// A row of coins. A move takes one coin or two neighbours, which may split the row in two.
struct Coins {
  using Position = int;

  void for_each_move(int row, auto&& move) const {
    for (int taken = 1; taken <= 2; ++taken) {
      for (int left = 0; left + taken <= row; ++left) move(left, row - taken - left);
    }
  }
};

int main() {
  nimber::Solver<Coins> solver;
  std::cout << "A row of 11 has nim value " << solver.value(11).value() << ".\n";
  if (const auto move = solver.winning_move(11)) {
    std::cout << "Leave rows of " << move->to[0] << " and " << move->to[1] << ".\n";
  }
}
