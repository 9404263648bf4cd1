// What the searches of a sketch share.
#include "graph/knowledge.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "jobs/sketch/searches.hpp"

namespace causant::sketches {

const std::vector<SketchSearch>& sketch_searches() {
  static const std::vector<SketchSearch> table = [] {
    std::vector<SketchSearch> rows = {sketched_pc(), sketched_ges()};
    for (SketchSearch& row : rows)
      row.options = row.options + knowledge_options() + selection_options();
    return rows;
  }();
  return table;
}

DescribedGraph discover(const Sketch& sketch, std::string_view method, const Options& options,
                        const Relations& relations) {
  const SketchSearch& row =
      sketch_method(sketch_searches(), method.empty() ? "pc" : method, "search");
  const Settings settings(options, row.options, concat(row.name, " from a sketch"));
  const Context context(sketch.plan().with_missing(options));
  const std::vector<std::size_t> columns = selected_columns(sketch, settings);
  require_rows(sketch, 4, "a search");
  const Names names = sketch.plan().kept().select(columns).names();
  const Nodes order = name_order(names);

  const Blocks blocks(sketch, context);
  SearchOfSketch input{blocks, {}, {}, settings, relations, {}, context};
  Result description;
  for (const Node node : order) {
    input.columns.push_back(columns[node]);
    input.names.push_back(names[node]);
    if (sketch.tally(columns[node]).is_constant())
      description.warn(constant_column_warning(names[node]));
  }
  input.knowledge =
      knowledge_in(settings).among(names, sketch.plan().source_names()).constraints(input.names);
  description.set("method", row.name);
  description.set("nodes", names);
  description.set("n", sketch.count());
  description.set("dropped_rows", sketch.dropped());
  Result used;
  const Graph graph = row.search(input, description, used);
  mark_as_sketched(sketch, columns, description.get<std::string>("approximation"), description);
  record_settings(settings, context, description, &used);
  return described(graph.renumbered(order), std::move(description));
}

}  // namespace causant::sketches
