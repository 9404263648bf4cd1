#include "dependence/conditional/kernel/interactions.hpp"

#include <map>

namespace causant {
namespace {

Interaction times(Interaction product, const MainEffect& effect, std::size_t column,
                  std::size_t function) {
  product.columns.push_back(column);
  product.terms.push_back(effect.first_term + function);
  product.degree += effect.is_categorical ? 1 : function + 1;
  product.cells *= effect.is_categorical ? effect.size : 1;
  return product;
}

// Cells, then the number of columns.
using Shape = std::pair<std::size_t, std::size_t>;

// Every product of the next degree that extends a kept one by a later column. A shape's list stops
// growing once it is past the budget.
std::map<Shape, std::vector<Interaction>> candidates(
    const std::vector<MainEffect>& effects, const std::vector<std::vector<Interaction>>& by_degree,
    std::size_t budget) {
  const std::size_t degree = by_degree.size();
  std::map<Shape, std::vector<Interaction>> shapes;
  for (std::size_t column = 0; column < effects.size(); ++column) {
    const MainEffect& effect = effects[column];
    for (std::size_t function = 0; function < effect.size; ++function) {
      const std::size_t own_degree = effect.is_categorical ? 1 : function + 1;
      if (own_degree > degree) break;
      for (const Interaction& lower : by_degree[degree - own_degree]) {
        if (!lower.columns.empty() && lower.columns.back() >= column) continue;
        const std::size_t cells = lower.cells * (effect.is_categorical ? effect.size : 1);
        std::vector<Interaction>& list = shapes[{cells, lower.columns.size() + 1}];
        if (lower.columns.empty() || list.size() <= budget) {
          list.push_back(times(lower, effect, column, function));
        }
      }
    }
  }
  return shapes;
}

}  // namespace

std::vector<Interaction> choose_interactions(const std::vector<MainEffect>& effects,
                                             std::size_t highest_degree, std::size_t budget) {
  std::vector<Interaction> chosen;
  std::vector<std::vector<Interaction>> by_degree = {{Interaction()}};
  // Once a shape is left out, the products that would extend it are missing from some columns and
  // not from others, so every shape at least as large goes too.
  std::vector<Shape> left_out;
  const auto is_blocked = [&](const Shape& shape) {
    for (const Shape& other : left_out) {
      if (shape.first >= other.first && shape.second >= other.second) return true;
    }
    return false;
  };
  while (by_degree.size() <= highest_degree && budget > 0) {
    std::vector<Interaction> kept;
    for (const auto& [shape, list] : candidates(effects, by_degree, budget)) {
      if (shape.second > 1) {
        if (list.size() > budget || is_blocked(shape)) {
          left_out.push_back(shape);
          continue;
        }
        budget -= list.size();
        chosen.insert(chosen.end(), list.begin(), list.end());
      }
      kept.insert(kept.end(), list.begin(), list.end());
    }
    by_degree.push_back(std::move(kept));
  }
  return chosen;
}

}  // namespace causant
