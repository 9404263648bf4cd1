#include "jobs/analyze.hpp"

#include <algorithm>

#include "base/declarations.hpp"
#include "causal/direction/learned/embedded.hpp"
#include "dependence/screen.hpp"
#include "graph/draft.hpp"
#include "graph/knowledge.hpp"
#include "jobs/analysis_parts.hpp"
#include "jobs/checks/relations.hpp"
#include "jobs/inventory.hpp"
#include "jobs/serial_rows.hpp"
#include "jobs/stability.hpp"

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

OptionSpecs options_of_whole_call() {
  return declaration_options() + knowledge_options() + timeline_options();
}

const SearchMethod& search_of(const Settings& settings) {
  if (settings.has("search")) return search_named(settings.text("search"));
  return search_named(settings.has("time") ? "pcmci_plus" : "pc");
}

Options options_of_search(const Options& whole, const Settings& settings) {
  Options part = options_of_part(whole, settings, "search", options_of_whole_call());
  const OptionSpecs& known = search_of(settings).options;
  for (const OptionSpec& spec : lifted_options()) {
    if (const auto given = whole.values.find(spec.key); given != whole.values.end()) {
      if (!part.values.insert(*given).second) {
        fail(Status::invalid_argument, "the options ", in_quotes(spec.key), " and ",
             in_quotes(concat("search.", spec.key)), " are one; give either");
      }
    } else if (spec.key == "max_depth" &&
               std::ranges::count(known, spec.key, &OptionSpec::key) > 0) {
      part.values.emplace(spec.key, spec.fallback);
    }
  }
  for (const auto& [key, value] : settings.inner("test").values) {
    part.values.emplace("test." + key, value);
  }
  return part;
}

void append(Findings& findings, const Findings& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

// But for those that the search resolves.
Result own_settings(const Settings& settings) {
  Result own;
  Result given;
  settings.describe(given);
  const OptionSpecs lifted = lifted_options();
  for (const auto& [key, value] : given.entries()) {
    if (std::ranges::count(lifted, key, &OptionSpec::key) == 0) own.set(key, value);
  }
  return own;
}

}  // namespace

OptionSpecs analyze_options() {
  const OptionSpecs parts = {
      {"measure", OptionType::method, "hsic", "The measure that ranks the pairs."},
      {"search", OptionType::method, "",
       "The graph search: by default pc, or pcmci_plus if time is set."},
      {"direction", OptionType::method, direction::has_embedded_models() ? "auto" : "loci",
       "The method that suggests a direction for each open edge, or none."},
      {"resamples", OptionType::integer, "0",
       "How many times to search again on resampled rows, for the stability of each edge.", 0, 1e9},
  };
  return parts + lifted_options() + knowledge_options() + block_options() + declaration_options();
}

Result analyze(const Table& data, Options options, const Source& source) {
  options.values.emplace("missing", "drop");
  const Settings settings(options, analyze_options(), "analyze");
  const Context context(options);
  Options screening = options_of_part(options, settings, "measure", options_of_whole_call());
  const SearchMethod& search = search_of(settings);
  Options searching = options_of_search(options, settings);
  const std::optional<direction::Judge> judge =
      judge_of(options, settings, options_of_whole_call());

  Result result;
  const Knowledge stated = knowledge_in(settings);
  const Table chosen = declared(data, settings);
  if (chosen.width() > GraphDraft::kMostNodes) {
    fail(Status::bad_data, "data: a graph may have at most ", GraphDraft::kMostNodes,
         " nodes, but there are ", chosen.width(),
         " columns; choose some, or screen them against a target");
  }
  Flaws flaws = identifiers_and_dates(chosen, source.naming(options));
  for (const std::string& name : stated.names()) flaws.erase(name);
  const SerialRows rows(chosen, settings, context);
  Inventory inventory = take_inventory(rows.table(), flaws);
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
  Findings findings = check_repeated_rows(by_name, context);
  append(findings, check_row_order(rows.for_order_check(by_name), context));
  append(findings, check_missingness(by_name, context));
  append(findings, check_missing_codes(by_name, context));
  const RelationCheck derived = check_relations(by_name, context);
  append(findings, derived.findings);
  append(findings, inventory.findings);

  const Table nodes = rows.for_search(inventory.nodes, search, searching, result);
  Knowledge knowledge = stated.among(nodes.names(), source.names_with(data));
  if (!search.is_temporal) rows.put_group_first(nodes, knowledge);
  // A contradiction is refused before the long steps.
  const Constraints constraints = knowledge.constraints(nodes.names());
  set_knowledge(searching, knowledge);
  const Table pairs = rows.for_screen(table, screening, result);
  const Result screened = screen(pairs, settings.text("measure"), screening);
  const auto found = std::make_shared<const DescribedGraph>(
      discover(nodes, search.name, searching, derived.relations));

  result.set("n", table.rows());
  result.set_records("columns", std::move(inventory.columns));
  report_parts(findings, screened, *found->description, derived.bounds, result);
  // Only in these is "---" a cause whose direction is open, between two columns.
  if (judge && !search.is_temporal && (found->kind() == "cpdag" || found->kind() == "pdag")) {
    result.set("direction", judge->method());
    result.set_records("suggestions",
                       direction::suggestions(found->graph, nodes, *judge, constraints, context));
  } else if (judge && options.values.contains("direction")) {
    result.warn(concat("the option direction had no use: ", search.name,
                       " gives no graph whose open edges it could judge"));
  }
  report_stability(nodes, search, searching, screening, settings, result);
  result.set("graph", Handle{"graph", found});
  result.set("settings", settings_used(own_settings(settings), analyze_options(), screened,
                                       *found->description));
  warn_as_parts(screened, *found->description, !search.is_temporal, result);
  return result;
}

}  // namespace causant
