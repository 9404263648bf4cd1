// One measure or test of x against y, by any method.
#pragma once

#include "base/options.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

inline constexpr std::size_t kFewestTestRows = 4;

// `given` may have no columns; if it has any, it selects the method's conditional form.
// An empty method is rdc. Keys: method, value, n, each variable's own
// with the suffix _x or _y, and settings.
Result measure(const Table& x, const Table& y, const Table& given, std::string_view method,
               const Options& options);

// An empty method is hsic, or kci if anything is given. A measure's test has the keys method,
// statistic, p_value, log_p_value, n, effect, null, permutations, each variable's own and settings.
Result test(const Table& x, const Table& y, const Table& given, std::string_view method,
            const Options& options);

}  // namespace causant
