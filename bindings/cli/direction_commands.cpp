// The commands that tell cause from effect.
#include "csv_output.hpp"
#include "invocation.hpp"
#include "reports.hpp"

namespace cli {
namespace {

void direction(Invocation& invocation) {
  const char* method = invocation.method();
  const bool is_pair = invocation.has("x") || invocation.has("y");
  if (is_pair && invocation.has("series"))
    throw Failure(kBadUsage, "--series excludes --x and --y");
  if (!is_pair && !invocation.has("series")) {
    const Data data = invocation.read(invocation.text("table"));
    const Result result =
        Result::of(causant_direction_table, data.get(), method, invocation.options().get());
    return invocation.print_cautiously(result, [&] { return verdict_report(result); });
  }
  const Data data = invocation.read_variables(is_pair ? Texts{"x", "y"} : Texts{"series"});
  const auto column = [&](const char* name) {
    return select_columns(data.get(), invocation.texts(name));
  };
  const Options options = invocation.options();
  const Result result = is_pair
                            ? Result::of(causant_direction_pair, column("x").get(),
                                         column("y").get(), method, options.get())
                            : Result::of(causant_direction_time, data.get(), method, options.get());
  invocation.print(result, [&] { return value_report(result) + vote_report(result); });
}

void train(Invocation& invocation) {
  std::vector<Data> tables;
  std::vector<int32_t> labels;
  for (const auto& [role, label] : {std::pair("tables", CAUSANT_RELATION_X_CAUSES_Y),
                                    {"confounded", CAUSANT_RELATION_CONFOUNDED},
                                    {"independent", CAUSANT_RELATION_INDEPENDENT}}) {
    for (const std::string& path : invocation.texts(role)) {
      tables.push_back(invocation.read(path));
      labels.push_back(label);
    }
  }
  const Options options =
      tables.empty() ? invocation.options_without_table() : invocation.options();
  const auto classifier =
      make<causant_classifier>(causant_classifier_train, borrowed(tables).data(), labels.data(),
                               tables.size(), invocation.method(), options.get());
  call(causant_classifier_save, classifier.get(), invocation.text("output").c_str());
  invocation.print(Result::of(causant_classifier_describe, classifier.get()));
}

void generate(Invocation& invocation) {
  const auto pair = make<causant_data>(causant_direction_generate, invocation.method(),
                                       invocation.options_without_table().get());
  invocation.print_csv(csv_of_table(pair.get()));
}

}  // namespace

Commands direction_commands() {
  const Parameters columns = {
      {"--x", Parameter::kColumn, "One column. Without --x or --series, every pair is judged"},
      {"--y", Parameter::kColumn, "The other"},
      {"--series", Parameter::kColumn, "Find this column's arrow of time"}};
  const Parameters examples = {
      {"tables", Parameter::kInputs,
       "Tables of two columns, the cause first. Without any, pairs are synthetic"},
      {"--confounded", Parameter::kInputs, "Tables of confounded pairs"},
      {"--independent", Parameter::kInputs, "Tables of independent pairs"},
      method_parameter({"classifier"}),
      {"--output", Parameter::kSaved, "The model file to write", true},
      json_parameter()};
  return {
      {"direction",
       "Tell cause from effect",
       {"causant direction auto_mpg.csv --x weight --y mpg"},
       table_parameters({"direction", "time"}) + columns,
       direction,
       {"direction_table"}},
      {"train",
       "Train a classifier of pairs",
       {"causant train --method rcc --pairs 200 --trees 10 --output rcc.causant",
        "causant direction auto_mpg.csv --target mpg --method rcc --model rcc.causant"},
       examples,
       train},
      {"generate",
       "Print a synthetic pair as CSV",
       {"causant generate --method wide --noise multiplicative --rows 100 --seed 3"},
       {method_parameter({"recipe"}, "The recipe; wide unless set"), csv_parameter()},
       generate},
  };
}

}  // namespace cli
