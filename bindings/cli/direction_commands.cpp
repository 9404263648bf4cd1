// The commands that tell cause from effect.
#include "invocation.hpp"
#include "reports.hpp"
#include "terminal.hpp"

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
    return invocation.print_for_table(data.get(), result, [&] { return verdict_report(result); });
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
  invocation.print_warnings(Result::of(causant_data_describe, data.get()));
  invocation.print(result, [&] { return value_report(result) + vote_report(result); });
}

void train(Invocation& invocation) {
  std::vector<Data> tables;
  std::vector<int32_t> labels;
  for (const auto& [role, label] : {std::pair("files", CAUSANT_RELATION_X_CAUSES_Y),
                                    {"confounded", CAUSANT_RELATION_CONFOUNDED},
                                    {"independent", CAUSANT_RELATION_INDEPENDENT}}) {
    for (const std::string& path : invocation.texts(role)) {
      tables.push_back(invocation.read(path));
      labels.push_back(label);
    }
  }
  const auto classifier =
      make<causant_classifier>(causant_classifier_train, borrowed(tables).data(), labels.data(),
                               tables.size(), invocation.method(), invocation.options().get());
  call(causant_classifier_save, classifier.get(), invocation.text("output").c_str());
  invocation.print(Result::of(causant_classifier_describe, classifier.get()));
}

void generate(Invocation& invocation) {
  const auto pair = make<causant_data>(causant_direction_generate, invocation.method(),
                                       invocation.options().get());
  write_output("-", pair_csv(pair.get()));
}

}  // namespace

Commands direction_commands() {
  const Parameters columns = {
      {"--x", Parameter::kValue, "One column. Without --x or --series, every pair is judged"},
      {"--y", Parameter::kValue, "The other"},
      {"--series", Parameter::kValue, "Find this column's arrow of time"}};
  const Parameters examples = {
      {"files", Parameter::kInputs,
       "Tables of two columns, the cause first. Without any, pairs are synthetic"},
      {"--confounded", Parameter::kInputs, "Tables of confounded pairs"},
      {"--independent", Parameter::kInputs, "Tables of independent pairs"},
      method_parameter("evidence, rcc, ncc or rcc_graph"),
      {"--output", Parameter::kOutput, "The model file to write", true},
      json_parameter()};
  const Parameter recipe = {"method", Parameter::kValue,
                            "A recipe of 'causant methods'; by default wide"};
  return {
      {"direction",
       "Tell cause from effect",
       "table.csv --x weight --y mpg",
       table_parameters() + columns,
       direction,
       {"direction_table"}},
      {"train", "Train a classifier of pairs", "--method rcc --pairs 2000 --output rcc.causant",
       examples, train},
      {"generate",
       "Print a synthetic pair as CSV",
       "wide --noise multiplicative --seed 3",
       {recipe},
       generate},
  };
}

}  // namespace cli
