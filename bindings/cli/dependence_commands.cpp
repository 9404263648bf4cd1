// The commands that measure and test.
#include <cmath>

#include "csv_output.hpp"
#include "format.hpp"
#include "invocation.hpp"
#include "kernel_values.hpp"
#include "reports.hpp"

namespace cli {
namespace {

const std::string& group_column(Invocation& invocation) {
  const Texts& names = invocation.typed_options().at("groups");
  if (names.size() != 1) throw Failure(kBadUsage, "--groups must name one column");
  return names[0];
}

// Empty where a cell is missing.
Texts group_labels(const causant_data* data, const std::string& column) {
  std::vector<double> values(causant_data_row_count(data));
  call(causant_data_values, data, get<int64_t>(causant_data_find, data, column.c_str()),
       values.data(), 1);
  Texts labels;
  for (const double value : values)
    labels.push_back(std::isfinite(value) ? number_text(value, 17) : "");
  return labels;
}

// To read the columns of --x or --columns, if any, and with `keeps_by` those of --by and --groups.
Options sample_reading(const Invocation& invocation, bool keeps_by) {
  Texts names = invocation.typed_option("columns");
  if (invocation.has("x")) {
    if (!names.empty())
      throw Failure(kBadUsage, "choose the columns with --x or with --columns, not both");
    names = invocation.texts("x");
  }
  Options options = invocation.reader_options();
  if (!names.empty()) {
    for (const char* key : {"by", "groups"}) {
      for (const std::string& name : keeps_by ? invocation.typed_option(key) : Texts()) {
        std::erase(names, name);
        names.push_back(name);
      }
    }
    set_list(options.get(), "columns", names);
  }
  return options;
}

template <auto function>
void relate(Invocation& invocation) {
  const bool is_grouped = invocation.typed_options().contains("groups");
  const Data data = invocation.read_variables(
      {"x", "y", "given"}, is_grouped ? Texts{group_column(invocation)} : Texts());
  const auto variable = [&](const char* name) {
    return invocation.has(name) ? select_columns(data.get(), invocation.texts(name)) : nullptr;
  };
  const Options options = invocation.options();
  if (is_grouped)
    set_list(options.get(), "groups", group_labels(data.get(), group_column(invocation)));
  invocation.print(Result::of(function, variable("x").get(), variable("y").get(),
                              variable("given").get(), invocation.method(), options.get()));
}

void screen(Invocation& invocation) {
  if (invocation.has("stream")) return run_streamed(invocation);
  const int64_t top = invocation.count("top", kUsualTop);
  const Data data = invocation.read(invocation.text("table"));
  const Result result = Result::of(causant_dependence_screen, data.get(), invocation.method(),
                                   invocation.options().get());
  invocation.print_cautiously(
      result, [&] { return pair_report(result, "pairs", result.text("method"), top); });
}

void joint(Invocation& invocation) {
  const Data data = invocation.read(invocation.text("table"));
  const causant_data* columns = data.get();
  invocation.print(Result::of(causant_dependence_joint, &columns, 1, invocation.method(),
                              invocation.options().get()));
}

void select(Invocation& invocation) {
  const Data data = invocation.read(invocation.text("table"));
  const Result result = Result::of(causant_dependence_select, data.get(), invocation.method(),
                                   invocation.options().get());
  invocation.print_cautiously(result, [&] { return selection_report(result); });
}

void kernel(Invocation& invocation) {
  const Options reading = sample_reading(invocation, false);
  const Data data = invocation.read_subject(invocation.text("table"), reading);
  const Data at =
      invocation.has("at") ? invocation.read_subject(invocation.text("at"), reading) : nullptr;
  invocation.print_csv(kernel_values(invocation, data.get(), at.get()));
}

void two_sample(Invocation& invocation) {
  if (invocation.has("output") && (!invocation.has("witness") || invocation.has("json")))
    throw Failure(kBadUsage, "--output takes the CSV of --witness");
  std::vector<Data> owned;
  if (invocation.has("y")) {
    if (invocation.has("more"))
      throw Failure(kBadUsage, "--y names a second sample in the one table; give no other file");
    const Data data = invocation.read_variables({"x", "y"}, invocation.typed_option("groups"));
    for (const char* side : {"x", "y"})
      owned.push_back(select_columns(data.get(), invocation.texts(side)));
  } else {
    const Options reading = sample_reading(invocation, true);
    owned.push_back(invocation.read(invocation.text("table"), reading));
    for (const std::string& path : invocation.texts("more"))
      owned.push_back(invocation.read(path, reading));
  }
  const std::vector<const causant_data*> samples = borrowed(owned);
  const Options options = invocation.options();
  if (!invocation.has("witness")) {
    return invocation.print(Result::of(causant_samples_test, samples.data(), samples.size(),
                                       invocation.method(), options.get()));
  }
  const Data at = invocation.read(invocation.text("witness"), sample_reading(invocation, false));
  const Result result = Result::of(causant_samples_witness, samples.data(), samples.size(),
                                   at.get(), invocation.method(), options.get());
  invocation.print_cautiously(result, {}, true);
  if (!invocation.has("json"))
    invocation.print_csv(csv_of_numbers({"witness"}, result.reals("witness")));
}

}  // namespace

Commands dependence_commands() {
  const Parameters sides = {{"--x", Parameter::kColumns, "The first variable", true},
                            {"--y", Parameter::kColumns, "The second variable", true},
                            {"--given", Parameter::kColumns, "What to condition on"}};
  const Parameters variables = table_parameters({"measure", "conditional_test"}) + sides;
  const Parameters samples =
      table_parameters({"two_sample_test"}) +
      Parameters{{"more", Parameter::kInputs, "A file for each further sample"},
                 {"--x", Parameter::kColumns, "What to compare (all columns unless set)"},
                 {"--y", Parameter::kColumns, "The second sample, if it lies beside --x"},
                 {"--witness", Parameter::kInput,
                  "In place of the test, print the witness function at each row of this file"},
                 csv_parameter()};
  const Parameters rows = {
      table_parameter(),
      {"--x", Parameter::kColumns, "What the kernel sees (all columns unless set)"},
      {"--kernel", Parameter::kValue, "The kernel, or a formula of several", false, {}, {"kernel"}},
      {"--features", Parameter::kValue, "Print this many random features of each row"},
      {"--at", Parameter::kInput, "Pair each row with each row of this file"},
      {"--embed", Parameter::kFlag, "Average over the table's rows: its mean embedding"},
      csv_parameter()};
  return {
      {"measure",
       "Measure the dependence of two variables",
       {"causant measure auto_mpg.csv --x mpg --y weight,horsepower --method dcor"},
       variables,
       relate<causant_dependence_measure>},
      {"test",
       "Test two variables for (conditional) independence",
       {"causant test auto_mpg.csv --x mpg --y acceleration --permutations 999",
        "causant test auto_mpg.csv --x mpg --y cylinders --given weight,modelyear"},
       variables,
       relate<causant_dependence_test>},
      {"two-sample",
       "Test whether samples have one distribution",
       {"causant two-sample auto_mpg.csv --x mpg,weight --by origin --method energy"},
       samples,
       two_sample},
      {"interval",
       "Measure with a bootstrap interval",
       {"causant interval auto_mpg.csv --x mpg --y weight --method spearman"},
       variables,
       relate<causant_dependence_interval>},
      {"joint",
       "Test whether columns are all independent of each other",
       {"causant joint auto_mpg.csv --columns mpg,weight,modelyear"},
       table_parameters({"joint_test"}),
       joint},
      {"select",
       "Choose the columns that a target depends on",
       {"causant select auto_mpg.csv --target mpg --count 3"},
       table_parameters({"measure"}),
       select},
      {"kernel",
       "Print a Gram matrix or random features, as CSV",
       {"causant kernel auto_mpg.csv --kernel matern --nu 2.5 --features 100 --output "
        "features.csv"},
       rows,
       kernel},
      {"screen",
       "Test all pairs of columns, or all against a target",
       {"causant screen auto_mpg.csv --target mpg --method spearman"},
       table_parameters({"measure"}) + Parameters{top_parameter(), stream_parameter()},
       screen},
  };
}

}  // namespace cli
