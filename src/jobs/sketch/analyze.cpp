// The main job from a sketch. What needs rows, the checks and the directions of open edges, gets
// those that the plan keeps.
#include "jobs/analyze.hpp"

#include "graph/knowledge.hpp"
#include "jobs/analysis_parts.hpp"
#include "jobs/checks/relations.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "jobs/sketch/searches.hpp"

namespace causant::sketches {
namespace {

constexpr std::size_t kFewestKeptRows = 4;

Options options_of_search(const Options& whole, const Settings& settings) {
  // Another search refuses the options of pc by name.
  const OptionSpecs& of_pc = sketch_searches().front().options;
  Options part = options_of_part(whole, settings, "search", of_pc, of_pc);
  if (settings.text("search") == "pc") part.values.emplace("max_depth", settings.at("max_depth"));
  return part;
}

// Those that vary, in name order.
Table kept_rows(const Sketch& sketch, Columns columns) {
  std::vector<ColumnPtr> kept = sorted_by_name(sketch.plan().kept().select(columns)).columns();
  std::erase_if(kept, [](const ColumnPtr& column) { return column->constant; });
  return Table(std::move(kept));
}

RelationCheck check(const Table& kept, const Context& context) {
  if (kept.rows() < kFewestKeptRows || kept.width() < 2) {
    return {.bounds = {"the plan keeps too few rows (option kept_rows) for checks or directions"}};
  }
  RelationCheck found = check_relations(kept, context);
  for (const auto more : {check_missing_codes, check_repeated_rows}) {
    const Findings findings = more(kept, context);
    found.findings.insert(found.findings.begin(), findings.begin(), findings.end());
  }
  for (Finding& finding : found.findings)
    finding.message = concat("in the plan's ", kept.rows(), " kept rows, ", finding.message);
  return found;
}

}  // namespace

OptionSpecs analyze_options() {
  OptionSpecs specs = causant::analyze_options();
  const OptionSpecs& of_pc = sketch_searches().front().options;
  std::erase_if(specs, [&](const OptionSpec& spec) {
    return spec.type != OptionType::method &&
           std::ranges::count(of_pc, spec.key, &OptionSpec::key) == 0;
  });
  *std::ranges::find(specs, "search", &OptionSpec::key) = {"search", OptionType::method, "pc",
                                                           "The graph search: pc or ges."};
  return specs;
}

Result analyze(const Sketch& sketch, const Options& options) {
  const Settings settings(options, analyze_options(), "analyze from a sketch");
  const Context context(options);
  const std::optional<direction::Judge> judge = judge_of(options, settings, {});
  const std::vector<std::size_t> columns = selected_columns(sketch, settings);
  const Result screened = screen(
      sketch, settings.text("measure"),
      options_of_part(options, settings, "measure", selection_options(), selection_options()));
  const Table kept = kept_rows(sketch, columns);
  RelationCheck checked = check(kept, context);
  const auto found = std::make_shared<const DescribedGraph>(discover(
      sketch, settings.text("search"), options_of_search(options, settings), checked.relations));
  const Result& searched = *found->description;

  Result result;
  result.set("n", sketch.count());
  result.set_records("columns", column_records(sketch));
  Findings all = findings(sketch, columns);
  all.insert(all.end(), checked.findings.begin(), checked.findings.end());
  checked.bounds.emplace_back(
      "a sketch forgets the order of its rows, and takes them to be independent");
  report_parts(all, screened, searched, checked.bounds, result);
  std::string approximation = concat(screened.get<std::string>("approximation"), " ",
                                     searched.get<std::string>("approximation"));
  if (kept.rows() >= kFewestKeptRows) {
    approximation += concat(" The checks and any suggestions see ", kept.rows(), " of the rows.");
  }
  if (judge && kept.rows() >= kFewestKeptRows) {
    const Table nodes = sketch.plan().kept().select(columns);
    const Constraints knowledge = knowledge_in(settings)
                                      .among(nodes.names(), sketch.plan().source_names())
                                      .constraints(nodes.names());
    result.set("direction", judge->method());
    result.set_records("suggestions",
                       direction::suggestions(found->graph, nodes, *judge, knowledge, context));
  }
  result.set("graph", Handle{"graph", found});
  result.set("approximation", std::move(approximation));
  Result given;
  settings.describe(given);
  Result own;
  for (const char* key : {"measure", "search", "direction", "knowledge"}) {
    if (const Result::Value* value = given.find(key)) own.set(key, *value);
  }
  result.set("settings", settings_used(std::move(own), analyze_options(), screened, searched));
  warn_as_parts(screened, searched, true, result);
  return result;
}

}  // namespace causant::sketches
