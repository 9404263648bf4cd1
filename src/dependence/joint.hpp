// Whether many variables are all independent of each other, and not only two by two.
#pragma once

#include "base/method.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

// The table of joint tests.
const std::vector<MethodInfo>& joint_methods();

// Each table is a variable or, if there is only one, each of its columns. An empty method is dhsic.
// Keys: method, statistic, p_value, log_p_value, n, variables, null, permutations, kernels and
// settings.
Result test_jointly(std::vector<Table> variables, std::string_view method, const Options& options);

}  // namespace causant
