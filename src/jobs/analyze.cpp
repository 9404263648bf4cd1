#include "jobs/analyze.hpp"

#include <algorithm>

#include "base/declarations.hpp"
#include "causal/direction/learned/embedded.hpp"
#include "causal/direction/suggestions.hpp"
#include "dependence/screen.hpp"
#include "jobs/chance_edges.hpp"
#include "jobs/checks/relations.hpp"
#include "jobs/inventory.hpp"

namespace causant {
namespace {

constexpr int kDefaultDepth = 3;

// The search's options that analyze takes without the prefix `search.`.
OptionSpecs lifted_options() {
  OptionSpecs lifted = find_method(search_methods(), "pc")->options;
  std::erase_if(lifted, [](const OptionSpec& spec) {
    return spec.key != "test" && spec.key != "alpha" && spec.key != "max_depth" &&
           spec.key != "colliders";
  });
  for (OptionSpec& spec : lifted) {
    if (spec.key != "max_depth") continue;
    spec.fallback = to_text(kDefaultDepth);
    spec.meaning = "The largest conditioning set.";
  }
  return lifted;
}

// The options written `key.option`, with those that hold for the whole call.
Options options_of_part(const Options& whole, const Settings& settings, std::string_view key) {
  Options part = settings.inner(key);
  for (const OptionSpec& spec : declaration_options()) {
    if (!part.values.contains(spec.key)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(concat(key, ".", spec.key)),
         " holds for the whole call: write ", in_quotes(spec.key));
  }
  for (const OptionSpec& spec : common_options()) {
    const auto given = whole.values.find(spec.key);
    if (given != whole.values.end()) part.values.insert(*given);
  }
  part.cancel = whole.cancel;
  part.progress = whole.progress;
  return part;
}

Options options_of_search(const Options& whole, const Settings& settings) {
  Options part = options_of_part(whole, settings, "search");
  const OptionSpecs& known =
      method_named(search_methods(), settings.text("search"), "search").options;
  for (const OptionSpec& spec : lifted_options()) {
    if (const auto given = whole.values.find(spec.key); given != whole.values.end()) {
      part.values.insert(*given);
    } else if (std::ranges::count(known, spec.key, &OptionSpec::key) > 0) {
      part.values.emplace(spec.key, spec.fallback);
    }
  }
  for (const auto& [key, value] : settings.inner("test").values) {
    part.values.emplace("test." + key, value);
  }
  return part;
}

std::optional<direction::Judge> judge_of(const Options& whole, const Settings& settings) {
  const Options part = options_of_part(whole, settings, "direction");
  if (settings.text("direction") != "none") {
    return direction::Judge(direction::direction_method(settings.text("direction")), part);
  }
  const Settings checked(part, {}, "direction=none");
  return {};
}

void append(Findings& findings, const Findings& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

void report_findings(const Findings& findings, Result& result) {
  std::vector<std::string> kinds, columns, messages;
  for (const Finding& finding : findings) {
    kinds.emplace_back(finding.kind);
    columns.push_back(finding.column);
    messages.push_back(finding.message);
    result.warn(finding.message);
  }
  Result table;
  table.set("kind", std::move(kinds));
  table.set("column", std::move(columns));
  table.set("message", std::move(messages));
  result.set_records("findings", std::move(table));
}

void report_search(const Result& description, const std::vector<std::string>& other_bounds,
                   Result& result) {
  result.set("search", description.at("method"));
  for (const char* key :
       {"test", "edges", "removed", "conflicts", "ambiguous", "depth", "test_count"}) {
    result.set(key, description.at(key));
  }
  std::vector<std::string> bounds = description.get<Grid<std::string>>("bounds").cells;
  bounds.insert(bounds.end(), other_bounds.begin(), other_bounds.end());
  result.set("bounds", std::move(bounds));
}

// Written as they would be given.
Result settings_used(const Settings& settings, const Result& screened, const Result& searched) {
  Result used;
  settings.describe(used);
  for (const auto& [key, value] : searched.get<ResultPtr>("settings")->entries())
    used.set(key, value);
  for (const auto& [key, value] : screened.get<ResultPtr>("settings")->entries()) {
    if (!used.find(key)) used.set("measure." + key, value);
  }
  return used;
}

}  // namespace

OptionSpecs analyze_options() {
  const OptionSpecs parts = {
      {"measure", OptionType::method, "hsic", "The measure that ranks the pairs."},
      {"search", OptionType::method, "pc", "The graph search."},
      {"direction", OptionType::method, direction::has_embedded_models() ? "auto" : "loci",
       "The method that suggests a direction for each open edge, or none."},
  };
  return parts + lifted_options() + declaration_options();
}

Result analyze(const Table& data, Options options) {
  options.values.emplace("missing", "drop");
  const Settings settings(options, analyze_options(), "analyze");
  const Context context(options);
  const Options screening = options_of_part(options, settings, "measure");
  const Options searching = options_of_search(options, settings);
  const std::optional<direction::Judge> judge = judge_of(options, settings);

  Inventory inventory = take_inventory(declared(data, settings), settings);
  const Table& table = inventory.usable;
  if (table.width() < 2) {
    std::string reasons;
    for (const Finding& finding : inventory.findings) reasons += "; " + finding.message;
    fail(Status::bad_data, "data: analyze needs at least 2 columns that vary, but has ",
         table.width(), data.rows() > 1 ? reasons : concat(" in ", data.rows(), " rows"));
  }
  if (!context.drops_missing()) inventory.nodes.refuse_missing("data");

  context.report("checking the table", 0);
  const Table by_name = table.select(name_order(table.names()));
  Findings findings;
  for (const auto check :
       {check_repeated_rows, check_row_order, check_missingness, check_missing_codes}) {
    append(findings, check(by_name, context));
  }
  const RelationCheck derived = check_relations(by_name, context);
  append(findings, derived.findings);
  append(findings, inventory.findings);

  const Result screened = screen(table, settings.text("measure"), screening);
  const auto found = std::make_shared<const DescribedGraph>(
      discover(inventory.nodes, settings.text("search"), searching, derived.relations));

  Result result;
  result.set("n", table.rows());
  result.set_records("columns", std::move(inventory.columns));
  report_findings(findings, result);
  result.set("measure", settings.text("measure"));
  result.set("dependences", screened.at("pairs"));
  report_search(*found->description, derived.bounds, result);
  if (judge) {
    result.set("direction", judge->method());
    result.set_records("suggestions", direction::suggestions(found->graph, table, *judge, context));
  }
  result.set("graph", Handle{"graph", found});
  result.set("settings", settings_used(settings, screened, *found->description));
  for (const Result* part : {&screened, found->description.get()}) {
    for (const std::string& warning : part->warnings()) result.warn(warning);
  }
  warn_of_chance_edges(*screened.get<Records>("pairs").fields,
                       *found->description->get<Records>("edges").fields, result);
  return result;
}

}  // namespace causant
