// The analyses of a sketch. Each result has the keys of the same call on a table, and `source` and
// `approximation`.
#pragma once

#include "base/method.hpp"
#include "jobs/sketch/sketch.hpp"

namespace causant::sketches {

using Names = std::vector<std::string>;

// Without `given`, an empty method is rdc for a measure and hsic for a test; with it, fisher_z and
// rcot.
Result measure(const Sketch& sketch, const Names& x, const Names& y, const Names& given,
               std::string_view method, const Options& options);
Result test(const Sketch& sketch, const Names& x, const Names& y, const Names& given,
            std::string_view method, const Options& options);

// An empty method is hsic.
OptionSpecs screen_options();
Result screen(const Sketch& sketch, std::string_view method, const Options& options);

// The only method is mmd.
const std::vector<MethodInfo>& two_sample_methods();
Result two_sample(const Sketch& x, const Sketch& y, std::string_view method,
                  const Options& options);

// What those share.

// columns and exclude, and the plan's columns that they leave.
OptionSpecs selection_options();
std::vector<std::size_t> selected_columns(const Sketch& sketch, const Settings& settings);
void require_rows(const Sketch& sketch, std::int64_t fewest, std::string_view method);

// As method_named, for a method that may well exist for tables. `role` is a noun such as "search".
template <class MethodRow>
const MethodRow& sketch_method(const std::vector<MethodRow>& table, std::string_view name,
                               std::string_view role) {
  if (const MethodRow* row = find_method(table, name)) return *row;
  fail(Status::invalid_argument, "a sketch has no ", role, " ", in_quotes(name), ", only ",
       join(method_names(table), ", "));
}

}  // namespace causant::sketches
