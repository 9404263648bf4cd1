// The main job from a sketch. What needs rows, the checks and the directions of open edges, gets
// those that the plan keeps.
#include "jobs/analyze.hpp"

#include "base/records.hpp"
#include "causal/direction/suggestions.hpp"
#include "graph/knowledge.hpp"
#include "jobs/chance_edges.hpp"
#include "jobs/checks/relations.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "jobs/sketch/searches.hpp"

namespace causant::sketches {
namespace {

constexpr std::size_t kFewestKeptRows = 4;

// The options written `key.option`, and those of the whole call that are among `passed`.
Options part_of(const Options& whole, const Settings& settings, std::string_view key,
                const OptionSpecs& passed) {
  Options part = settings.inner(key);
  for (const OptionSpec& spec : passed) {
    if (!part.values.contains(spec.key)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(concat(key, ".", spec.key)),
         " holds for the whole call: write ", in_quotes(spec.key));
  }
  const OptionSpecs known = passed + common_options();
  for (const auto& entry : whole.values) {
    const std::string outer = entry.first.substr(0, entry.first.find('.'));
    if (std::ranges::count(known, outer, &OptionSpec::key) > 0) part.values.insert(entry);
  }
  part.cancel = whole.cancel;
  part.progress = whole.progress;
  return part;
}

Options options_of_search(const Options& whole, const Settings& settings) {
  // Another search refuses the options of pc by name.
  Options part = part_of(whole, settings, "search", sketch_searches().front().options);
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

void report_findings(const Findings& found, Result& result) {
  Result table;
  set_field(table, "kind", found, [](const Finding& each) { return std::string(each.kind); });
  set_field(table, "column", found, [](const Finding& each) { return each.column; });
  set_field(table, "message", found, [](const Finding& each) { return each.message; });
  result.set_records("findings", std::move(table));
  for (const Finding& finding : found) result.warn(finding.message);
}

void report_search(const Result& search, std::vector<std::string> bounds, Result& result) {
  result.set("search", search.at("method"));
  for (const auto& [key, value] : search.entries()) {
    if (key != "method" && key != "settings" && !result.find(key)) result.set(key, value);
  }
  const std::vector<std::string>& own = search.get<Grid<std::string>>("bounds").cells;
  bounds.insert(bounds.begin(), own.begin(), own.end());
  bounds.emplace_back("a sketch forgets the order of its rows, and takes them to be independent");
  result.set("bounds", std::move(bounds));
}

// Written as they would be given.
Result settings_used(const Settings& settings, const Result& screened, const Result& searched) {
  Result used;
  for (const char* key : {"measure", "search", "direction"}) used.set(key, settings.text(key));
  const OptionSpecs own = analyze_options() + common_options();
  for (const auto& [prefix, part] : {std::pair("search.", &searched), {"measure.", &screened}}) {
    for (const auto& [key, value] : part->get<ResultPtr>("settings")->entries())
      used.set(std::ranges::count(own, key, &OptionSpec::key) > 0 ? key : prefix + key, value);
  }
  return used;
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
  const Options judging = part_of(options, settings, "direction", {});
  std::optional<direction::Judge> judge;
  if (settings.text("direction") == "none") {
    const Settings checked(judging, {}, "direction=none");
  } else {
    judge.emplace(direction::direction_method(settings.text("direction")), judging);
  }
  const std::vector<std::size_t> columns = selected_columns(sketch, settings);
  const Result screened = screen(sketch, settings.text("measure"),
                                 part_of(options, settings, "measure", selection_options()));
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
  report_findings(all, result);
  result.set("measure", settings.text("measure"));
  result.set("dependences", screened.at("pairs"));
  report_search(searched, std::move(checked.bounds), result);
  std::string approximation = concat(screened.get<std::string>("approximation"), " ",
                                     searched.get<std::string>("approximation"));
  if (kept.rows() >= kFewestKeptRows) {
    approximation += concat(" The checks and any suggestions see ", kept.rows(), " of the rows.");
  }
  if (judge && kept.rows() >= kFewestKeptRows) {
    const Table nodes = sketch.plan().kept().select(columns);
    const Constraints knowledge = knowledge_in(settings)
                                      .among(nodes.names(), sketch.plan().survey().names)
                                      .constraints(nodes.names());
    result.set("direction", judge->method());
    result.set_records("suggestions",
                       direction::suggestions(found->graph, nodes, *judge, knowledge, context));
  }
  result.set("graph", Handle{"graph", found});
  result.set("approximation", std::move(approximation));
  result.set("settings", settings_used(settings, screened, searched));
  for (const Result* part : {&screened, &searched}) {
    for (const std::string& warning : part->warnings()) result.warn(warning);
  }
  const Result& edges = *searched.get<Records>("edges").fields;
  if (edges.find("p_value"))
    warn_of_chance_edges(*screened.get<Records>("pairs").fields, edges, result);
  return result;
}

}  // namespace causant::sketches
