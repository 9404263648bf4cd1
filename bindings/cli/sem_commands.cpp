// The commands for causal effects and structural equation models.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "csv_output.hpp"
#include "invocation.hpp"
#include "record_columns.hpp"
#include "terminal.hpp"

inline void release(causant_sem* handle) { causant_sem_free(handle); }

namespace cli {
namespace {

using Sem = Owned<causant_sem>;

// A sample is written in pieces of this many rows.
constexpr int64_t kRowsAtOnce = 1 << 15;

std::string set_text(const Texts& names) { return names.empty() ? "nothing" : join(names, ", "); }

void adjustment(Invocation& invocation) {
  const auto graph = make<causant_graph>(causant_graph_read, invocation.text("graph").c_str());
  const Result result =
      Result::of(causant_graph_adjustment, graph.get(), invocation.text("x").c_str(),
                 invocation.text("y").c_str(), invocation.options_without_table().get());
  invocation.print(result, [&] {
    std::string text;
    if (result.has("valid"))
      text = paragraph(
          "", result.integer("valid") ? "valid" : "not valid: " + result.text("reason"), 2);
    for (const std::string key : {"optimal", "minimal", "parents", "forbidden"}) {
      if (result.has(key))
        text += paragraph(key + std::string(11 - key.size(), ' '), set_text(result.texts(key)), 11);
    }
    return text;
  });
}

std::string effect_report(const Result& result) {
  const auto number = [&](const char* key) { return number_text(result.real(key), 6); };
  const bool is_slope = result.text("treated").empty();
  const std::string outcome =
      result.text("outcome").empty()
          ? "the mean of " + result.text("y")
          : "the probability that " + result.text("y") + " is " + result.text("outcome");
  std::string text = paragraph("",
                               "Effect on " + outcome + " of " +
                                   (is_slope ? "one unit of " + result.text("x")
                                             : result.text("x") + " = " + result.text("treated") +
                                                   " against " + result.text("baseline")),
                               2);
  const std::string interval = number_text(100 * result.inner("settings").real("confidence"), 4) +
                               "% interval " + number("lower") + " to " + number("upper");
  if (!result.integer("identified")) {
    return text + "  between " + number("least") + " and " + number("greatest") +
           ", as the graph's open edges allow; " + interval + "\n\n" +
           records_report(result, "effects");
  }
  if (result.text("method") == "graph") return text + "  0, by the graph alone\n";
  text += "  " + number("effect") + ", " + interval +
          ", p = " + probability_text(result.real("p_value"), result.real("log_p_value"), 3) + "\n";
  if (!is_slope)
    text += "  " + number("treated_mean") + " against " + number("baseline_mean") + "\n";
  return text + paragraph("  ",
                          "adjusted for " + set_text(result.texts("given")) + "; " +
                              result.text("method") + ", " + counted(result.integer("n"), "row"),
                          4);
}

void effect(Invocation& invocation) {
  const Data data = invocation.read(invocation.text("table"));
  const Result result =
      Result::of(causant_effect_estimate, data.get(), invocation.text("x").c_str(),
                 invocation.text("y").c_str(), invocation.method(), invocation.options().get());
  invocation.print(result, [&] { return effect_report(result); });
}

void keep_sem(const Invocation& invocation, const Sem& sem) {
  if (invocation.has("output"))
    call(causant_sem_save, sem.get(), invocation.text("output").c_str());
  if (invocation.has("graph-output")) {
    call(causant_graph_write, make<causant_graph>(causant_sem_graph, sem.get()).get(),
         invocation.text("graph-output").c_str(), nullptr);
  }
  invocation.print(Result::of(causant_sem_describe, sem.get()), [&] {
    std::istringstream lines(buffer_text(causant_sem_summary, sem.get()));
    std::string text;
    for (std::string line; std::getline(lines, line);) text += printable(line) + "\n";
    return text;
  });
}

// From a file of equations, or from a saved model, which is not text.
Sem read_sem(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::error_code ignored;
  if (path != "-" && (!file || std::filesystem::is_directory(path, ignored)))
    throw Failure(kBadData, "cannot read '" + path + "'");
  std::ostringstream bytes;
  bytes << (path == "-" ? std::cin.rdbuf() : file.rdbuf());
  const std::string text = bytes.str();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw Failure(kBadData, "'" + path + "' is in UTF-16; save it as UTF-8");
  if (text.find("causant-model") > 16 && text.find('\0') == std::string::npos)
    return make<causant_sem>(causant_sem_parse, text.c_str());
  return make<causant_sem>(
      causant_model_sem,
      make<causant_model>(causant_model_from_bytes, text.data(), text.size()).get());
}

void build(Invocation& invocation) {
  const Texts intervention = invocation.typed_option("do");
  const bool intervenes = invocation.typed_options().erase("do") > 0;
  if (invocation.has("equations")) {
    if (invocation.has("method")) throw Failure(kBadUsage, "give either equations or a --method");
    invocation.refuse_options();
  } else if (!invocation.has("method") && invocation.typed_options().empty()) {
    throw Failure(kBadUsage, "give a file of equations, or a --method; see --help");
  }
  Sem sem = invocation.has("equations")
                ? read_sem(invocation.text("equations"))
                : make<causant_sem>(causant_sem_create, invocation.method(),
                                    invocation.options_without_table().get());
  if (intervenes)
    sem = make<causant_sem>(causant_sem_intervene, sem.get(), join(intervention, ",").c_str());
  keep_sem(invocation, sem);
}

void sample_sem(const Invocation& invocation, const Sem& sem) {
  if (!invocation.typed_option("given").empty())
    throw Failure(kBadUsage, "a causal model takes no conditions; --do sets a node");
  const int64_t rows = invocation.count("rows", 1000);
  const Options options = invocation.options_without_table();
  Output output(invocation.output());
  for (int64_t done = 0; done == 0 || done < rows; done += kRowsAtOnce) {
    call(causant_options_set_integer, options.get(), "first_row",
         invocation.count("first-row", 0) + done);
    const Data piece = make<causant_data>(causant_sem_sample, sem.get(),
                                          std::min(rows - done, kRowsAtOnce), options.get());
    output.write(csv_of_table(piece.get(), done == 0));
  }
  output.finish();
}

void print_counterfactuals(const Invocation& invocation, const Sem& sem) {
  if (invocation.has("method") && invocation.text("method") != "counterfactual")
    throw Failure(kBadUsage, "a causal model's one operation is counterfactual");
  const Data data = invocation.read(invocation.text("table"));
  const Data imagined = make<causant_data>(causant_sem_counterfactual, sem.get(), data.get(),
                                           invocation.options().get());
  invocation.print_csv(csv_of_table(imagined.get()));
}

}  // namespace

void run_for_sem(Invocation& invocation, const causant_model* model) {
  if (invocation.has("vinecopulib")) throw Failure(kBadUsage, "a causal model is not a copula");
  if (!model) {
    const Data data = invocation.read(invocation.text("table"));
    return keep_sem(invocation, make<causant_sem>(causant_sem_fit, data.get(), invocation.method(),
                                                  invocation.options().get()));
  }
  const Sem sem = make<causant_sem>(causant_model_sem, model);
  if (invocation.command() == "sample") return sample_sem(invocation, sem);
  if (invocation.command() == "apply") return print_counterfactuals(invocation, sem);
  invocation.refuse_options();
  keep_sem(invocation, sem);
}

Commands sem_commands() {
  const Parameters question = {{"--x", Parameter::kColumn, "The cause", true},
                               {"--y", Parameter::kColumn, "The outcome", true}};
  return {
      {"effect",
       "Estimate the average effect of one column on another",
       {"causant effect auto_mpg.csv --x weight --y mpg --given modelyear"},
       table_parameters({"effect"}) + question,
       effect},
      {"adjustment",
       "Find or check what to adjust for",
       {kGraphExample, "causant adjustment graph.csv --x weight --y mpg"},
       Parameters{{"graph", Parameter::kInput, "A graph file", true}, json_parameter()} + question,
       adjustment},
      {"sem",
       "Build a causal model from equations or at random, or --do an intervention",
       {"causant sem --method random_linear --node-count 5 --output random.causant",
        "causant sem random.causant --do x1=0", "causant sample random.causant --rows 5"},
       {{"equations", Parameter::kInput,
         "A file of equations, or a saved model; - is standard input"},
        method_parameter({"created_sem"}, "In place of equations"),
        {"--output", Parameter::kSaved, "The model file to write"},
        {"--graph-output", Parameter::kSaved, "Write its graph; the extension gives the format"},
        json_parameter()},
       build},
  };
}

}  // namespace cli
