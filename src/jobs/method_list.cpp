#include "jobs/method_list.hpp"

#include <algorithm>
#include <cmath>

#include "base/csv/reader.hpp"
#include "base/records.hpp"
#include "causal/direction/arrow_of_time.hpp"
#include "causal/direction/calls.hpp"
#include "causal/direction/generator/call.hpp"
#include "causal/direction/generator/recipe.hpp"
#include "causal/direction/learned/learner.hpp"
#include "causal/discovery/search.hpp"
#include "copula/model/adaptation.hpp"
#include "copula/model/creation.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/goodness.hpp"
#include "copula/model/operations.hpp"
#include "copula/model/sampling.hpp"
#include "copula/model/scenario.hpp"
#include "dependence/conditional/conditional_test.hpp"
#include "dependence/interval.hpp"
#include "dependence/joint.hpp"
#include "dependence/null/choice.hpp"
#include "dependence/screen.hpp"
#include "dependence/selection.hpp"
#include "dependence/two_sample/compare.hpp"
#include "dependence/two_sample/contrast.hpp"
#include "jobs/analyze.hpp"
#include "jobs/lists/entries.hpp"
#include "kernel/evaluation.hpp"

namespace causant {
namespace {

using Entry = MethodEntries::Entry;

// The options that belong to a call, whatever its method.
std::vector<MethodInfo> calls() {
  return {
      {"common", "Options of every call.", common_options()},
      {"read", "Reads a table of separated values.", reader_options()},
      {"test", "Tests independence by a measure.", null_options()},
      {"two-sample", "Tests whether samples have one distribution.", two_sample_options()},
      {"screen", "Tests all pairs of columns, or each against a target.", screen_options()},
      {"interval", "A bootstrap interval for a measure.", interval_options()},
      {"select", "Chooses the columns that a target depends on.", selection_options()},
      {"kernel", "A kernel's random features.", evaluation_options()},
      {"direction", "Tells cause from effect.", direction::decision_options()},
      {"direction_table", "Judges all pairs of columns, or each against a target.",
       direction::decision_options() + direction::table_options()},
      {"generate", "Draws a synthetic pair.", direction::generate_options()},
      {"fit", "Fits a joint distribution to a table.", declaration_options()},
      {"sample", "Draws rows from a density.", copula::sample_options()},
      {"scenario", "Estimates a weighted sum under stress.", copula::scenario_options()},
      {"goodness", "Tests the family of a pair copula.", copula::goodness_options()},
      {"adapt", "Refits what differs in a target.", copula::adaptation_options()},
      {"analyze", "Checks a table, ranks its dependences and learns its graph.", analyze_options()},
  };
}

// Listed by hand, since static linking drops tables that register themselves.
std::vector<Entry> entries() {
  MethodEntries entries;
  entries.add("measure", measures());
  entries.add("conditional_test", conditional_methods());
  entries.add("two_sample_test", two_samples::methods());
  entries.add("search", search_methods());
  entries.add("joint_test", joint_methods());
  entries.add("kernel", kernels());
  entries.add("direction", direction::direction_methods());
  entries.add("time", direction::time_methods());
  entries.add("classifier", direction::learners());
  entries.add("recipe", direction::recipes());
  for (MethodInfo method : copula::fit_methods()) {
    method.options = method.options + copula::fit_options();
    entries.rows.push_back({"density", std::move(method)});
  }
  entries.add("margin", density::margin_methods());
  entries.add("pair_copula", copula::families());
  entries.add("created_copula", copula::create_methods());
  entries.add("operation", copula::operations());
  entries.add("call", calls());
  for (const auto list :
       {list_graph_methods, list_series_methods, list_sem_methods, list_transform_methods,
        list_predictor_methods, list_density_methods, list_sketch_methods, list_monitor_methods}) {
    list(entries);
  }
  std::ranges::stable_sort(entries.rows, {}, [](const Entry& entry) {
    return std::ranges::find(method_families(), entry.family, &MethodFamily::name);
  });
  return entries.rows;
}

Result method_records(const std::vector<Entry>& entries) {
  Result fields;
  set_field(fields, "family", entries, [](const Entry& entry) { return entry.family; });
  set_field(fields, "name", entries, [](const Entry& entry) { return entry.method.name; });
  set_field(fields, "summary", entries, [](const Entry& entry) { return entry.method.summary; });
  return fields;
}

Result family_records() {
  Result fields;
  set_field(fields, "name", method_families(), [](const MethodFamily& each) { return each.name; });
  set_field(fields, "title", method_families(),
            [](const MethodFamily& each) { return each.title; });
  set_field(fields, "commands", method_families(),
            [](const MethodFamily& each) { return each.commands; });
  return fields;
}

// What the option takes, in words.
std::string accepted_values(const OptionSpec& spec) {
  if (spec.type == OptionType::choice) return join(spec.choices, ", ");
  if (spec.type == OptionType::handle) return concat(spec.choices[0], " handle or file");
  const std::string type(type_name(spec.type));
  const bool has_lowest = std::isfinite(spec.lowest);
  if (!std::isfinite(spec.highest)) return has_lowest ? concat(type, " from ", spec.lowest) : type;
  return concat(type, has_lowest ? concat(" from ", spec.lowest) : " up", " to ", spec.highest);
}

Result option_records(const std::vector<Entry>& entries) {
  struct Option {
    const Entry& owner;
    const OptionSpec& spec;
  };
  std::vector<Option> options;
  for (const Entry& entry : entries) {
    for (const OptionSpec& spec : entry.method.options) options.push_back({entry, spec});
  }
  Result fields;
  set_field(fields, "family", options, [](Option each) { return each.owner.family; });
  set_field(fields, "method", options, [](Option each) { return each.owner.method.name; });
  set_field(fields, "key", options, [](Option each) { return each.spec.key; });
  set_field(fields, "type", options, [](Option each) { return concat(type_name(each.spec.type)); });
  set_field(fields, "values", options, [](Option each) { return accepted_values(each.spec); });
  set_field(fields, "default", options, [](Option each) { return each.spec.fallback; });
  set_field(fields, "meaning", options, [](Option each) { return each.spec.meaning; });
  return fields;
}

}  // namespace

Result method_list() {
  const std::vector<Entry> all = entries();
  Result list;
  list.set_records("families", family_records());
  list.set_records("methods", method_records(all));
  list.set_records("options", option_records(all));
  return list;
}

}  // namespace causant
