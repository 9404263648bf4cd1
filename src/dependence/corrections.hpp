// Adjusting p-values for the number of tests.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace causant {

// By "bh" (Benjamini-Hochberg), "by" (Benjamini-Yekutieli), "holm" or "none". A NaN is not a test:
// it stays NaN and is not counted.
std::vector<double> adjusted_p_values(std::span<const double> p_values,
                                      std::string_view correction);

}  // namespace causant
