// The commands that make, merge and ask sketches, and what --stream does.
#include <algorithm>
#include <filesystem>

#include "sketch_analyses.hpp"

namespace cli {
namespace {

using Typed = std::map<std::string, Texts>;

constexpr const char* kSketchExample =
    "causant sketch auto_mpg.csv --categorical origin --output one.causant";

// Under the library's options as they are typed now.
Sketch read_sketch(const Invocation& invocation, const causant_sketch* plan) {
  const auto reader = make<causant_reader>(causant_reader_open, invocation.text("table").c_str(),
                                           invocation.reader_options().get());
  Sketch sketch =
      make<causant_sketch>(causant_sketch_read, reader.get(), plan, invocation.options().get());
  invocation.note_read(invocation.text("table"), Result::of(causant_sketch_describe, sketch.get()));
  return sketch;
}

void save_and_print(const Invocation& invocation, const causant_sketch* sketch) {
  call(causant_sketch_save, sketch, invocation.text("output").c_str());
  print_sketch(invocation, sketch);
}

void sketch(Invocation& invocation) {
  const Sketch plan = invocation.has("plan") ? load_sketch(invocation.text("plan")) : nullptr;
  save_and_print(invocation, read_sketch(invocation, plan.get()).get());
}

void merge(Invocation& invocation) {
  invocation.refuse_options();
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

bool is_knowledge(const std::string& key) {
  return key == "knowledge" || key == "required" || key == "forbidden" || key == "tiers";
}

// Runs the analysis on a few made-up rows, so that a wrong method or option is refused before the
// input is read, and a pipe's is lost.
void rehearse(Invocation& invocation, Typed options) {
  std::erase_if(options, [](const auto& option) { return is_knowledge(option.first); });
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
  const Parameter output = {"--output", Parameter::kSaved,
                            "The sketch to write; it holds raw rows of the pilot", true};
  const Parameters asking = {
      {"sketch", Parameter::kInput, "A saved sketch", true},
      {"analysis",
       Parameter::kValue,
       "What to run, as the command of that name would on a table",
       true,
       {"analyze", "discover", "screen", "measure", "test", "two-sample", "fit"}},
      {"other", Parameter::kInput, "The second sketch of two-sample"},
      method_parameter({"sketch_measure", "sketch_conditional_test", "sketch_two_sample_test",
                        "sketch_search", "sketch_transform", "sketch_predictor"}),
      {"--x", Parameter::kColumns, "The first variable of measure and test"},
      {"--y", Parameter::kColumns, "The second"},
      {"--given", Parameter::kColumns, "What to condition on"},
      top_parameter(),
      json_parameter(),
      {"--output", Parameter::kOutput, "Write the graph, or the fitted model"},
      format_parameter(),
      dot_parameter()};
  return {
      {"sketch",
       "Sum a table of any length into a small file that merges",
       {kSketchExample},
       {table_parameter(),
        {"--plan", Parameter::kInput, "A sketch whose plan to follow, so that the two can merge"},
        output,
        json_parameter()},
       sketch},
      {"merge",
       "Add up sketches of one plan",
       {kSketchExample,
        "head -100 auto_mpg.csv | causant sketch - --plan one.causant --output two.causant",
        "causant merge one.causant two.causant --output all.causant"},
       {{"sketches", Parameter::kInputs, "Saved sketches", true}, output, json_parameter()},
       merge},
      {"query",
       "Run an analysis on a saved sketch",
       {kSketchExample,
        "causant query one.causant test --x mpg --y cylinders --given weight,modelyear"},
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
    if (!reads || is_knowledge(key)) of_analysis[key] = values;
  }
  // A target is wanted, even if it looks like an identifier.
  for (const std::string& name : invocation.typed_option("target"))
    of_reading["include"].push_back(name);
  invocation.count("top", kUsualTop);
  rehearse(invocation, of_analysis);
  for (const auto& [key, values] : unread) {
    if (!typed.contains(key) || typed.at(key) == values) continue;
    throw Failure(kBadUsage, flag_of(key) +
                                 " has no use here: with --stream it counts features of the " +
                                 "sketch that this analysis does not read");
  }
  invocation.typed_options() = std::move(of_reading);
  const Sketch sketch = read_sketch(invocation, nullptr);
  invocation.typed_options() = std::move(of_analysis);
  run_analysis(invocation, invocation.command(), sketch.get(), invocation.text("table"));
}

}  // namespace cli
