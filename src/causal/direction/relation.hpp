// How two variables are related: the labels of pairs.
#pragma once

#include <array>
#include <cstdint>

namespace causant::direction {

// The C ABI's label codes, which also order a classifier's probabilities.
enum class Relation : std::int32_t {
  x_causes_y = 0,
  y_causes_x = 1,
  confounded = 2,
  independent = 3
};

inline constexpr std::array kRelationNames{"x_causes_y", "y_causes_x", "confounded", "independent"};

// The label of the pair with its variables swapped.
inline Relation mirror_of(Relation relation) {
  if (relation == Relation::x_causes_y) return Relation::y_causes_x;
  return relation == Relation::y_causes_x ? Relation::x_causes_y : relation;
}

}  // namespace causant::direction
