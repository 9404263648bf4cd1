// A row in a table of methods.
#pragma once

#include "base/error.hpp"
#include "base/option_spec.hpp"

namespace causant {

// A table's row type derives from this and adds the function that builds the method.
struct MethodInfo {
  std::string name;
  std::string summary;
  OptionSpecs options;
};

template <class MethodRow>
const MethodRow* find_method(const std::vector<MethodRow>& table, std::string_view name) {
  for (const MethodRow& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

template <class MethodRow>
std::vector<std::string> method_names(const std::vector<MethodRow>& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const MethodRow& row : table) names.push_back(row.name);
  return names;
}

// `role` is a noun such as "measure".
[[noreturn]] inline void fail_unknown_method(std::string_view role, std::string_view name,
                                             const std::vector<std::string>& known) {
  fail(Status::invalid_argument, "method: there is no ", role, " ", in_quotes(name),
       "; the nearest is ", in_quotes(nearest_name(name, known)), " (known: ", join(known, ", "),
       ")");
}

template <class MethodRow>
const MethodRow& method_named(const std::vector<MethodRow>& table, std::string_view name,
                              std::string_view role) {
  if (const MethodRow* row = find_method(table, name)) return *row;
  fail_unknown_method(role, name, method_names(table));
}

}  // namespace causant
