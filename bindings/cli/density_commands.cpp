// The commands that make and use joint distributions.
#include <fstream>
#include <sstream>

#include "csv_output.hpp"
#include "fit_options.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using Density = Owned<causant_density>;

// A sample is written in pieces of about this many numbers.
constexpr int64_t kCellsAtOnce = 1 << 22;

std::vector<Texts> labels_of(const Density& density) {
  std::vector<Texts> labels(causant_density_column_count(density.get()));
  for (std::size_t j = 0; j < labels.size(); ++j) {
    while (const char* label = causant_density_label(density.get(), j, labels[j].size()))
      labels[j].emplace_back(label);
  }
  return labels;
}

// A null `model` is vinecopulib's JSON.
Density density_of(const Invocation& invocation, const causant_model* model) {
  if (model) return make<causant_density>(causant_model_density, model);
  std::ostringstream json;
  json << std::ifstream(invocation.text("model"), std::ios::binary).rdbuf();
  return make<causant_density>(causant_density_from_vinecopulib, json.view().data(),
                               json.view().size());
}

Density load(const Invocation& invocation) {
  return density_of(invocation, named_model(invocation).get());
}

void keep_density(const Invocation& invocation, const Density& density) {
  const Result description = Result::of(causant_density_describe, density.get());
  if (invocation.has("output"))
    call(causant_density_save, density.get(), invocation.text("output").c_str());
  if (invocation.has("vinecopulib")) {
    write_output(invocation.text("vinecopulib"),
                 buffer_text(causant_density_to_vinecopulib, density.get()));
  }
  if (invocation.text("vinecopulib") == "-")
    return invocation.print_cautiously(description, {}, true);
  invocation.print(description,
                   [&] { return buffer_text(causant_density_summary, density.get()); });
}

void create(Invocation& invocation) {
  keep_density(invocation, make<causant_density>(causant_density_create, invocation.method(),
                                                 invocation.options_without_table().get()));
}

void adapt(Invocation& invocation) {
  const Density density = load(invocation);
  const Data source = invocation.read(invocation.text("source"));
  const Data target = invocation.read(invocation.text("table"));
  keep_density(invocation, make<causant_density>(causant_density_adapt, density.get(), source.get(),
                                                 target.get(), invocation.options().get()));
}

void condition(Invocation& invocation) {
  keep_density(invocation, make<causant_density>(causant_density_condition, load(invocation).get(),
                                                 invocation.options_without_table().get()));
}

void apply_density(Invocation& invocation, const Density& density) {
  const auto data = invocation.read(invocation.text("table"));
  const Result outputs = Result::of(causant_density_outputs, density.get(), invocation.method(),
                                    invocation.options().get());
  const Texts names = outputs.texts("names");
  std::vector<double> values(causant_data_row_count(data.get()) * names.size());
  invocation.print_read_aside();
  invocation.print_warnings(Result::of(causant_density_apply, density.get(), data.get(),
                                       invocation.method(), invocation.options().get(),
                                       values.data(), names.size(), names.size(), 1));
  invocation.print_csv(csv_header(names) +
                       csv_rows(values, outputs.integer("in_units")
                                            ? labels_of(density)
                                            : std::vector<Texts>(names.size())));
}

void sample_density(Invocation& invocation, const Density& density) {
  const int64_t rows = invocation.count("rows", 1000);
  const int64_t first = invocation.count("first-row", 0);
  const std::vector<Texts> labels = labels_of(density);
  const auto width = static_cast<int64_t>(labels.size());
  Texts names;
  while (const char* name = causant_density_column_name(density.get(), names.size()))
    names.emplace_back(name);
  Output output(invocation.output());
  int64_t done = 0;
  do {
    const int64_t count = std::min(rows - done, kCellsAtOnce / width + 1);
    const auto settings = invocation.options_without_table();
    call(causant_options_set_integer, settings.get(), "first_row", first + done);
    std::vector<double> values(count * width);
    const Result result = Result::of(causant_density_sample, density.get(), count, settings.get(),
                                     values.data(), width, 1);
    if (done == 0) invocation.print_warnings(result);
    output.write((done == 0 ? csv_header(names) : "") + csv_rows(values, labels));
    done += count;
  } while (done < rows);
  output.finish();
}

void scenario(Invocation& invocation) {
  invocation.print(Result::of(causant_density_scenario, load(invocation).get(),
                              invocation.options_without_table().get()));
}

void goodness(Invocation& invocation) {
  const Density density = load(invocation);
  const Data data = invocation.read(invocation.text("table"));
  invocation.print(
      Result::of(causant_density_test, density.get(), data.get(), invocation.options().get()));
}

}  // namespace

void run_for_density(Invocation& invocation, const causant_model* model) {
  if (invocation.command() == "fit") {
    const Data data = invocation.read_subject(invocation.text("table"));
    return keep_density(invocation,
                        make<causant_density>(causant_density_fit, data.get(), invocation.method(),
                                              fit_options(invocation, data).get()));
  }
  const Density density = density_of(invocation, model);
  if (invocation.command() == "apply") return apply_density(invocation, density);
  if (invocation.command() == "sample") return sample_density(invocation, density);
  invocation.refuse_options();
  keep_density(invocation, density);
}

Commands density_commands() {
  const Parameter model = model_parameter();
  const Parameters keeping = saving_parameters() + Parameters{json_parameter()};
  const Parameter source = {"source", Parameter::kInput, "The table that it was fitted to", true};
  return {
      {"scenario",
       "Estimate a weighted sum's tail under stress",
       {kDensityExample,
        "causant scenario cars.causant --given-quantiles weight=0.99: --portfolio horsepower=1"},
       {model, json_parameter()},
       scenario},
      {"condition",
       "Make a Gaussian model's conditional or marginal distribution",
       {"causant fit auto_mpg.csv --method multivariate_normal --output normal.causant",
        "causant condition normal.causant --given weight=3000 --keep mpg,horsepower"},
       {model, saving_parameters().front(), json_parameter()},
       condition},
      {"goodness",
       "Test whether a pair copula's family fits",
       {"causant create --family frank --tau 0.5 --output frank.causant",
        "causant sample frank.causant --rows 200 --output pairs.csv",
        "causant goodness frank.causant pairs.csv --header yes --resamples 99"},
       {model, table_parameter(), json_parameter()},
       goodness},
      {"adapt",
       "Refit what differs in another table",
       {kDensityExample,
        "causant sample cars.causant --given weight=:2500 --rows 200 --output light.csv",
        "causant adapt cars.causant auto_mpg.csv light.csv --output light.causant"},
       Parameters{model, source, table_parameter()} + keeping,
       adapt},
      {"create",
       "Make a copula from its parameters",
       {"causant create --family frank --tau 0.5 --output frank.causant"},
       Parameters{method_parameter({"created_copula"})} + keeping,
       create},
  };
}

}  // namespace cli
