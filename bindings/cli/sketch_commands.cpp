// The commands that make, merge and ask sketches, and what --stream does.
#include <algorithm>
#include <filesystem>

#include "sketch_analyses.hpp"

namespace cli {
namespace {

using Typed = std::map<std::string, Texts>;

// Under the library's options as they are typed now.
Sketch read_sketch(const Invocation& invocation, const causant_sketch* plan) {
  const auto reader = make<causant_reader>(causant_reader_open, invocation.text("table").c_str(),
                                           invocation.reader_options().get());
  return make<causant_sketch>(causant_sketch_read, reader.get(), plan, invocation.options().get());
}

void save_and_print(const Invocation& invocation, const causant_sketch* sketch) {
  call(causant_sketch_save, sketch, invocation.text("output").c_str());
  print_sketch(invocation, sketch);
}

// A long pass should not end in finding that its output has nowhere to go.
void check_folder(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  std::error_code ignored;
  if (path == "-") throw Failure(kBadUsage, "--output must name a file");
  if (!folder.empty() && !std::filesystem::is_directory(folder, ignored))
    throw Failure(kBadData, "cannot write '" + path + "': its folder does not exist");
}

void sketch(Invocation& invocation) {
  check_folder(invocation.text("output"));
  const Sketch plan = invocation.has("plan") ? load_sketch(invocation.text("plan")) : nullptr;
  save_and_print(invocation, read_sketch(invocation, plan.get()).get());
}

void merge(Invocation& invocation) {
  invocation.refuse_options();
  check_folder(invocation.text("output"));
  const Texts paths = invocation.texts("sketches");
  const Sketch total = load_sketch(paths[0]);
  for (std::size_t k = 1; k < paths.size(); ++k) {
    std::error_code ignored;
    for (std::size_t earlier = 0; earlier < k; ++earlier) {
      if (std::filesystem::equivalent(paths[earlier], paths[k], ignored))
        throw Failure(kBadUsage,
                      "'" + paths[k] + "' is listed twice, so its rows would count twice");
    }
    try {
      call(causant_sketch_merge, total.get(), load_sketch(paths[k]).get());
    } catch (const Failure& failure) {
      throw Failure(failure.exit_code, "with '" + paths[k] + "': " + failure.what());
    }
  }
  save_and_print(invocation, total.get());
}

void query(Invocation& invocation) {
  const std::string path = invocation.text("sketch");
  run_analysis(invocation, invocation.text("analysis"), load_sketch(path).get(), path);
}

// Only the features that the analysis will read.
Typed frugal_plan(const Invocation& invocation) {
  Typed options = {{"row_features", {"0"}}};
  if (invocation.command() == "analyze") return options;
  const std::string method = invocation.has("method") ? invocation.text("method") : "hsic";
  if (method != "hsic") options["features"] = {"0"};
  if (method != "rdc") options["rank_features"] = {method == "spearman" ? "1" : "0"};
  return options;
}

// Runs the analysis on a few made-up rows, so that a wrong method or option is refused before the
// input is read, and a pipe's is lost.
void rehearse(Invocation& invocation, Typed options) {
  for (const char* naming_columns : {"knowledge", "required", "forbidden", "tiers"})
    options.erase(naming_columns);
  if (invocation.command() == "screen") options.erase("target");
  invocation.typed_options() = std::move(options);
  const std::vector<double> cells = {1, 2, 3, 4, 5, 6, 3, 6, 1, 5, 2, 4};
  const Data rows = make<causant_data>(causant_data_create);
  call(causant_data_append_f64, rows.get(), nullptr, cells.data(), 6, 2, 1, 6,
       CAUSANT_KIND_CONTINUOUS);
  const Sketch sketch = make<causant_sketch>(causant_sketch_plan, rows.get(), nullptr);
  call(causant_sketch_add, sketch.get(), rows.get(), nullptr);
  if (invocation.command() == "analyze") {
    Result::of(causant_sketch_analyze, sketch.get(), invocation.options().get());
  } else {
    Result::of(causant_sketch_screen, sketch.get(), invocation.method(),
               invocation.options().get());
  }
}

}  // namespace

Commands sketch_commands() {
  const Parameter output = {"--output", Parameter::kOutput,
                            "The sketch to write; it holds raw rows of the pilot", true};
  const Parameters asking = {
      {"sketch", Parameter::kInput, "A saved sketch", true},
      {"analysis", Parameter::kValue, "analyze, discover, screen, measure, test, two-sample or fit",
       true},
      {"other", Parameter::kInput, "The second sketch of two-sample"},
      method_parameter(),
      {"--x", Parameter::kColumns, "The first variable of measure and test"},
      {"--y", Parameter::kColumns, "The second"},
      {"--given", Parameter::kColumns, "What to condition on"},
      top_parameter(),
      json_parameter(),
      {"--output", Parameter::kOutput, "Write the graph, or the fitted model"},
      {"--format", Parameter::kValue, "The graph's format, as for convert"},
      {"--dot", Parameter::kOutput, "Write the graph for Graphviz; - prints it alone"}};
  return {
      {"sketch",
       "Sum a table of any length into a small file that merges",
       "part2.csv --plan part1.causant --checkpoint part2.progress --output part2.causant",
       {table_parameter(),
        {"--plan", Parameter::kInput, "A sketch whose plan to follow, so that the two can merge"},
        output,
        json_parameter()},
       sketch},
      {"merge",
       "Add up sketches of one plan",
       "part1.causant part2.causant --output all.causant",
       {{"sketches", Parameter::kInputs, "Saved sketches", true}, output, json_parameter()},
       merge},
      {"query",
       "Run an analysis on a saved sketch",
       "all.causant test --x a --y b --given c",
       asking,
       query,
       {"sketch_screen", "sketch_analyze"}},
  };
}

void run_for_sketch(Invocation& invocation, const causant_model* model) {
  if (invocation.command() != "describe" || invocation.has("vinecopulib")) {
    throw Failure(kBadUsage,
                  "a sketch holds sums, and no model of rows; 'causant query' analyses "
                  "it, and fits models from it");
  }
  invocation.refuse_options();
  const Sketch sketch = make<causant_sketch>(causant_model_sketch, model);
  if (invocation.has("output")) return save_and_print(invocation, sketch.get());
  print_sketch(invocation, sketch.get());
}

void run_streamed(Invocation& invocation) {
  const Catalog& catalog = invocation.catalog();
  const Typed unread = frugal_plan(invocation);
  const Typed typed = invocation.typed_options();
  Typed of_reading = unread;
  Typed of_analysis;
  if (invocation.command() == "analyze") of_reading["missing"] = {"drop"};
  for (const auto& [key, values] : typed) {
    const bool reads =
        catalog.belongs_to(key, "read") || (catalog.belongs_to(key, "sketch") && key != "target");
    if (reads || catalog.belongs_to(key, "common")) of_reading[key] = values;
    if (!reads) of_analysis[key] = values;
  }
  invocation.count("top", kUsualTop);
  rehearse(invocation, of_analysis);
  for (const auto& [key, values] : unread) {
    if (!typed.contains(key) || typed.at(key) == values) continue;
    std::string flag = "--" + key;
    std::ranges::replace(flag, '_', '-');
    throw Failure(kBadUsage, flag + " has no use here: with --stream it counts features of the " +
                                 "sketch that this analysis does not read");
  }
  invocation.typed_options() = std::move(of_reading);
  const Sketch sketch = read_sketch(invocation, nullptr);
  invocation.typed_options() = std::move(of_analysis);
  run_analysis(invocation, invocation.command(), sketch.get(), invocation.text("table"));
}

}  // namespace cli
