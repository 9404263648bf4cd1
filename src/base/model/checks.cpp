#include "base/model/checks.hpp"

namespace causant {

void require_between(std::span<const double> numbers, double lowest, double highest,
                     std::string_view what) {
  for (const double number : numbers) {
    if (number >= lowest && number <= highest) continue;
    fail_damaged(in_quotes(what), " holds ", number, ", outside ", lowest, " to ", highest);
  }
}

void require_distinct(std::vector<std::string> names, std::string_view what) {
  std::ranges::sort(names);
  const auto twice = std::ranges::adjacent_find(names);
  if (twice != names.end()) fail_damaged("two ", what, " are called ", in_quotes(*twice));
}

}  // namespace causant
