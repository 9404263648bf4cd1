// Rows sorted into groups of equal values.
#pragma once

#include <span>

#include "base/array.hpp"

namespace causant {

struct Grouping {
  Array<std::uint32_t> ids;  // Each row's group, below `count`.
  std::size_t count = 0;

  // How many rows each group has.
  std::vector<std::size_t> sizes() const;
  // That two rows drawn with replacement are in the same group.
  double match_probability() const;
};

// A group for each distinct value, in increasing order, and a last one for any missing cells.
Grouping group_by_value(std::span<const double> values);
// At most `bins` groups of about equal size, in increasing order. Equal values stay together.
Grouping group_by_quantile(const Grouping& by_value, std::size_t bins);
// Splits each group by the groups of `by`. This may leave groups empty.
void refine(Grouping& grouping, const Grouping& by);
// Renumbers the groups so that none is empty.
void compact(Grouping& grouping);

}  // namespace causant
