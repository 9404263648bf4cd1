// The tables of methods that each part of the library adds to the list of all.
#pragma once

#include "base/method.hpp"

namespace causant {

struct MethodFamily {
  std::string name;
  std::string title;
  std::string commands;  // Those that take its methods.
};
// In the order of the help and the reference.
const std::vector<MethodFamily>& method_families();

struct MethodEntries {
  struct Entry {
    std::string family;
    MethodInfo method;
  };
  std::vector<Entry> rows;

  template <class Table>
  void add(const char* family, const Table& table) {
    for (const MethodInfo& method : table) rows.push_back({family, method});
  }
  // The options that belong to a call, whatever its method.
  void add_call(MethodInfo call) { rows.push_back({"call", std::move(call)}); }
};

void list_graph_methods(MethodEntries& entries);
void list_series_methods(MethodEntries& entries);
void list_sem_methods(MethodEntries& entries);
void list_transform_methods(MethodEntries& entries);
void list_predictor_methods(MethodEntries& entries);
void list_density_methods(MethodEntries& entries);
void list_sketch_methods(MethodEntries& entries);
void list_monitor_methods(MethodEntries& entries);

}  // namespace causant
