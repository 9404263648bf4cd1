// The commands that make and use predictors.
#include <algorithm>

#include "csv_output.hpp"
#include "fit_options.hpp"

inline void release(causant_predictor* handle) { causant_predictor_free(handle); }

namespace cli {
namespace {

using Predictor = Owned<causant_predictor>;

// --columns lists the inputs, so the reader must keep the columns with other roles too.
Data read_examples(Invocation& invocation) {
  if (invocation.has("vinecopulib")) throw Failure(kBadUsage, "--vinecopulib takes a copula");
  for (const char* role : {"target", "targets", "privileged", "soft_labels"}) {
    for (const std::string& name : invocation.typed_option(role)) {
      const Texts listed = invocation.typed_option("columns");
      if (!listed.empty() && std::ranges::count(listed, name) == 0)
        invocation.typed_options()["columns"].push_back(name);
    }
  }
  return invocation.read_subject(invocation.text("table"));
}

void keep_predictor(const Invocation& invocation, const Predictor& predictor) {
  if (invocation.has("output"))
    call(causant_predictor_save, predictor.get(), invocation.text("output").c_str());
  invocation.print(Result::of(causant_predictor_describe, predictor.get()));
}

void print_outputs(const Invocation& invocation, const Predictor& predictor) {
  const Result outputs =
      Result::of(causant_predictor_outputs, predictor.get(), invocation.method(), nullptr);
  const Texts names = outputs.texts("names");
  const Data data = invocation.read(invocation.text("table"));
  std::vector<double> values(causant_data_row_count(data.get()) * names.size());
  call(causant_predictor_apply, predictor.get(), data.get(), invocation.method(),
       invocation.options().get(), values.data(), names.size(), names.size(), 1, nullptr);
  const std::vector<Texts> labels(names.size(), outputs.texts("labels"));
  invocation.print_csv(csv_header(names) + csv_rows(values, labels));
}

void distil(Invocation& invocation) {
  Predictor teacher;
  if (invocation.has("teacher-model")) {
    const auto model =
        make<causant_model>(causant_model_load, invocation.text("teacher-model").c_str());
    teacher = make<causant_predictor>(causant_model_predictor, model.get());
  }
  const Data data = read_examples(invocation);
  keep_predictor(invocation,
                 make<causant_predictor>(causant_predictor_distil, data.get(), nullptr, nullptr,
                                         nullptr, teacher.get(), invocation.method(),
                                         fit_options(invocation, data).get()));
}

}  // namespace

void run_for_predictor(Invocation& invocation, const causant_model* model) {
  if (invocation.command() == "fit") {
    const Data data = read_examples(invocation);
    return keep_predictor(invocation, make<causant_predictor>(causant_predictor_fit, data.get(),
                                                              nullptr, invocation.method(),
                                                              fit_options(invocation, data).get()));
  }
  const Predictor predictor = make<causant_predictor>(causant_model_predictor, model);
  if (invocation.command() == "apply") return print_outputs(invocation, predictor);
  if (invocation.command() != "describe")
    throw Failure(kBadUsage, invocation.command() + " does not take a predictor");
  if (invocation.has("vinecopulib")) throw Failure(kBadUsage, "--vinecopulib takes a copula");
  invocation.refuse_options();
  keep_predictor(invocation, predictor);
}

Commands predictor_commands() {
  return {{"distil",
           "Fit a predictor to a teacher's soft labels",
           {"causant distil auto_mpg.csv --target mpg --privileged weight --method ridge "
            "--teacher-sees all"},
           {table_parameter(),
            method_parameter({"predictor"}, "The student"),
            {"--teacher-model", Parameter::kInput, "A saved predictor, as the teacher"},
            {"--output", Parameter::kSaved, "The model file to write"},
            json_parameter()},
           distil}};
}

}  // namespace cli
