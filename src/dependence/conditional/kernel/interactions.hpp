// Choosing which products of the columns' functions enter a regression.
#pragma once

#include <cstddef>
#include <vector>

namespace causant {

// One column's functions, which are consecutive terms.
struct MainEffect {
  std::size_t first_term;
  std::size_t size;
  // Contrasts all have degree 1; waves have degrees 1, 2, 3 and so on.
  bool is_categorical;
};

struct Interaction {
  std::vector<std::size_t> columns;  // Increasing.
  std::vector<std::size_t> terms;    // One function of each column.
  std::size_t degree = 0;
  // How many combinations of contrasts these columns have.
  std::size_t cells = 1;
};

// At most `budget` products of two or more columns, the lowest total degrees first. Products of
// one shape are taken all or none, so the choice does not depend on the order of the columns.
std::vector<Interaction> choose_interactions(const std::vector<MainEffect>& effects,
                                             std::size_t highest_degree, std::size_t budget);

}  // namespace causant
