// CodeChef BWCELL. The B's on each side of the W are two Nim heaps, so Aleksa loses exactly when they are
// equal.
#include <iostream>
#include <string>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (std::string row; cases > 0 && std::cin >> row; --cases) {
    const auto left = row.find('W');
    const auto right = row.size() - left - 1;
    std::cout << (left == right ? "Chef\n" : "Aleksa\n");
  }
}
