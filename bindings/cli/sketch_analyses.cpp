#include "sketch_analyses.hpp"

#include <algorithm>
#include <cmath>

#include "format.hpp"
#include "graph_output.hpp"
#include "graph_reports.hpp"
#include "reports.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

struct Query {
  Invocation& invocation;
  const causant_sketch* sketch;
  const std::string& source;
  Options options;
};

// JSON; or where the result comes from, how it approximates, its cautions and the report.
void print(const Query& query, const Result& result, const std::function<std::string()>& report,
           bool is_quiet = false) {
  if (query.invocation.has("json") || is_quiet)
    return query.invocation.print_cautiously(result, {}, true);
  const std::string source = query.source == "-" ? "standard input" : printable(query.source);
  write_output("-", query.invocation.take_read_report() + "From a sketch of " +
                        counted(causant_sketch_row_count(query.sketch), "row") + " (" + source +
                        ")\n" + paragraph("  ", result.text("approximation"), 2) +
                        caution_report(result, query.invocation.catalog()) + report());
}

void print_with_graph(const Query& query, const Result& result, const causant_graph* graph,
                      const std::function<std::string()>& report) {
  print(query, result, report, prints_graph(query.invocation));
  write_graph_if_asked(query.invocation, graph);
}

template <auto function>
void relate_on_sketch(const Query& query) {
  const Invocation& invocation = query.invocation;
  const Texts x = invocation.texts("x");
  const Texts y = invocation.texts("y");
  const Texts given = invocation.texts("given");
  if (x.empty() || y.empty()) throw Failure(kBadUsage, "--x and --y must each name a column");
  invocation.print(Result::of(function, query.sketch, c_texts(x).data(), x.size(),
                              c_texts(y).data(), y.size(), c_texts(given).data(), given.size(),
                              invocation.method(), query.options.get()));
}

void screen_on_sketch(const Query& query) {
  const int64_t top = query.invocation.count("top", kUsualTop);
  const Result result = Result::of(causant_sketch_screen, query.sketch, query.invocation.method(),
                                   query.options.get());
  print(query, result, [&] { return pair_report(result, "pairs", result.text("method"), top); });
}

void two_sample_on_sketch(const Query& query) {
  if (!query.invocation.has("other")) throw Failure(kBadUsage, "two-sample needs a second sketch");
  const Sketch other = load_sketch(query.invocation.text("other"));
  query.invocation.print(Result::of(causant_sketch_two_sample, query.sketch, other.get(),
                                    query.invocation.method(), query.options.get()));
}

void discover_on_sketch(const Query& query) {
  const auto graph = make<causant_graph>(causant_sketch_discover, query.sketch,
                                         query.invocation.method(), query.options.get());
  const Result result = Result::of(causant_graph_describe, graph.get());
  print_with_graph(query, result, graph.get(),
                   [&] { return graph_report(result, result.text("method")); });
}

void analyze_on_sketch(const Query& query) {
  const int64_t top = query.invocation.count("top", kUsualTop);
  const Result result = Result::of(causant_sketch_analyze, query.sketch, query.options.get());
  const auto graph = make<causant_graph>(causant_result_graph, result.handle(), "graph");
  print_with_graph(query, result, graph.get(), [&] {
    return pair_report(result, "dependences", result.text("measure"), top) +
           graph_report(result, result.text("search")) + suggestion_report(result);
  });
}

template <class Model, auto fit, auto save, auto describe>
void fit_as(const Query& query, void (*free)(Model*)) {
  const Invocation& invocation = query.invocation;
  const std::unique_ptr<Model, void (*)(Model*)> model(
      get<Model*>(fit, query.sketch, invocation.method(), query.options.get()), free);
  if (invocation.has("output")) call(save, model.get(), invocation.text("output").c_str());
  invocation.print(Result::of(describe, model.get()));
}

void fit_from_sketch(const Query& query) {
  if (query.invocation.text("output") == "-") throw Failure(kBadUsage, "--output must name a file");
  if (query.invocation.catalog().has_method("predictor", query.invocation.text("method"))) {
    fit_as<causant_predictor, causant_sketch_predictor, causant_predictor_save,
           causant_predictor_describe>(query, causant_predictor_free);
  } else {
    fit_as<causant_transform, causant_sketch_transform, causant_transform_save,
           causant_transform_describe>(query, causant_transform_free);
  }
}

struct Analysis {
  std::string name;
  void (*run)(const Query& query);
  Texts parameters;  // Those of the command query that it takes.
};

std::vector<Analysis> analyses() {
  return {{"analyze", analyze_on_sketch, {"top", "dot", "output", "format"}},
          {"discover", discover_on_sketch, {"method", "dot", "output", "format"}},
          {"screen", screen_on_sketch, {"method", "top"}},
          {"measure", relate_on_sketch<causant_sketch_measure>, {"method", "x", "y", "given"}},
          {"test", relate_on_sketch<causant_sketch_test>, {"method", "x", "y", "given"}},
          {"two-sample", two_sample_on_sketch, {"method", "other"}},
          {"fit", fit_from_sketch, {"method", "output"}}};
}

// The options that choose columns are the reader's elsewhere, but here the analysis's own.
Options options_of(Invocation& invocation) {
  std::map<std::string, Texts> chosen;
  for (const char* key : {"columns", "exclude"})
    chosen.insert(invocation.typed_options().extract(key));
  Options options = invocation.options_without_table();
  for (const auto& [key, names] : chosen) set_list(options.get(), key, names);
  return options;
}

std::string sketch_summary(const Result& description) {
  const Result columns = description.inner("columns");
  std::vector<TextColumn> table = {{"column", columns.texts("name")},
                                   {"kind", columns.texts("kind")}};
  for (const char* key : {"features", "bandwidth", "missing", "outside"}) {
    if (!columns.has(key)) continue;
    TextColumn& column = table.emplace_back(TextColumn{key, {}, true});
    for (const double value : columns.reals(key))
      column.cells.push_back(std::isnan(value) ? "-" : number_text(value, 4));
  }
  return "A sketch of " + counted(description.integer("n"), "row") + ", planned from " +
         std::to_string(description.integer("pilot_rows")) + ": " +
         counted(description.integer("features"), "feature") + " of columns and " +
         std::to_string(description.integer("row_features")) + " of rows\n" + aligned(table);
}

}  // namespace

Sketch load_sketch(const std::string& path) {
  const auto model = make<causant_model>(causant_model_load, path.c_str());
  if (const std::string kind = causant_model_kind(model.get()); kind != "sketch")
    throw Failure(kBadUsage, "'" + path + "' holds a " + kind + ", not a sketch");
  return make<causant_sketch>(causant_model_sketch, model.get());
}

void print_sketch(const Invocation& invocation, const causant_sketch* sketch) {
  const Result description = Result::of(causant_sketch_describe, sketch);
  invocation.print(description, [&] { return sketch_summary(description); });
}

void run_analysis(Invocation& invocation, const std::string& analysis, const causant_sketch* sketch,
                  const std::string& source) {
  const std::vector<Analysis> known = analyses();
  const auto found = std::ranges::find(known, analysis, &Analysis::name);
  Texts names;
  for (const Analysis& each : known) {
    names.push_back(each.name);
    for (const std::string& key : found == known.end() ? Texts() : each.parameters) {
      if (!invocation.has(key) || std::ranges::count(found->parameters, key) > 0) continue;
      throw Failure(kBadUsage, analysis + " has no use for " +
                                   (key == "other" ? "a second sketch" : "--" + key));
    }
  }
  if (found == known.end())
    throw Failure(kBadUsage,
                  "a sketch has no analysis '" + analysis + "', only " + join(names, ", "));
  found->run({invocation, sketch, source, options_of(invocation)});
}

}  // namespace cli
