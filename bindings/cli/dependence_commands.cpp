// The commands that measure and test.
#include <cmath>

#include "format.hpp"
#include "invocation.hpp"
#include "kernel_values.hpp"
#include "reports.hpp"
#include "terminal.hpp"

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

// The columns of --x or --columns, if any, and with `keeps_by` also those of --by and --groups.
Data read_sample(const Invocation& invocation, const std::string& path, bool keeps_by) {
  Texts names = invocation.typed_option("columns");
  if (invocation.has("x")) {
    if (!names.empty())
      throw Failure(kBadUsage, "choose the columns with --x or with --columns, not both");
    names = invocation.texts("x");
  }
  const Options options = invocation.reader_options();
  if (!names.empty()) {
    for (const char* key : {"by", "groups"}) {
      for (const std::string& name : keeps_by ? invocation.typed_option(key) : Texts()) {
        std::erase(names, name);
        names.push_back(name);
      }
    }
    set_list(options.get(), "columns", names);
  }
  auto data = make<causant_data>(causant_data_read, path.c_str(), options.get());
  invocation.print_warnings(Result::of(causant_data_describe, data.get()));
  return data;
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
  invocation.print_values(data.get(),
                          Result::of(function, variable("x").get(), variable("y").get(),
                                     variable("given").get(), invocation.method(), options.get()));
}

void screen(Invocation& invocation) {
  if (invocation.has("stream")) return run_streamed(invocation);
  const int64_t top = invocation.count("top", kUsualTop);
  const Data data = invocation.read(invocation.text("table"));
  const Result result = Result::of(causant_dependence_screen, data.get(), invocation.method(),
                                   invocation.options().get());
  invocation.print_for_table(
      data.get(), result, [&] { return pair_report(result, "pairs", result.text("method"), top); });
}

void joint(Invocation& invocation) {
  const Data data = invocation.read(invocation.text("table"));
  const causant_data* columns = data.get();
  invocation.print_values(columns, Result::of(causant_dependence_joint, &columns, 1,
                                              invocation.method(), invocation.options().get()));
}

void select(Invocation& invocation) {
  const Data data = invocation.read(invocation.text("table"));
  const Result result = Result::of(causant_dependence_select, data.get(), invocation.method(),
                                   invocation.options().get());
  invocation.print_for_table(data.get(), result, [&] { return selection_report(result); });
}

void kernel(Invocation& invocation) {
  const Data data = read_sample(invocation, invocation.text("table"), false);
  const Data at =
      invocation.has("at") ? read_sample(invocation, invocation.text("at"), false) : nullptr;
  write_output("-", kernel_values(invocation, data.get(), at.get()));
}

void two_sample(Invocation& invocation) {
  std::vector<Data> owned;
  if (invocation.has("y")) {
    if (invocation.has("more"))
      throw Failure(kBadUsage, "--y names a second sample in the one table; give no other file");
    const Data data = invocation.read_variables({"x", "y"}, invocation.typed_option("groups"));
    invocation.print_warnings(Result::of(causant_data_describe, data.get()));
    for (const char* side : {"x", "y"})
      owned.push_back(select_columns(data.get(), invocation.texts(side)));
  } else {
    owned.push_back(read_sample(invocation, invocation.text("table"), true));
    for (const std::string& path : invocation.texts("more"))
      owned.push_back(read_sample(invocation, path, true));
  }
  const std::vector<const causant_data*> samples = borrowed(owned);
  const Options options = invocation.options();
  if (!invocation.has("witness")) {
    return invocation.print(Result::of(causant_samples_test, samples.data(), samples.size(),
                                       invocation.method(), options.get()));
  }
  const Data at = read_sample(invocation, invocation.text("witness"), false);
  const Result result = Result::of(causant_samples_witness, samples.data(), samples.size(),
                                   at.get(), invocation.method(), options.get());
  invocation.print(result, [&] { return column_report(result, "witness"); });
}

}  // namespace

Commands dependence_commands() {
  const Parameters variables =
      table_parameters() + Parameters{{"--x", Parameter::kColumns, "The first variable", true},
                                      {"--y", Parameter::kColumns, "The second variable", true},
                                      {"--given", Parameter::kColumns, "What to condition on"}};
  const Parameters samples =
      table_parameters() +
      Parameters{{"more", Parameter::kInputs, "A file for each further sample"},
                 {"--x", Parameter::kColumns, "What to compare (all columns unless set)"},
                 {"--y", Parameter::kColumns, "The second sample, if it lies beside --x"},
                 {"--witness", Parameter::kInput,
                  "In place of the test, print the witness function at each row of this file"}};
  const Parameters rows = {
      table_parameter(),
      {"--x", Parameter::kColumns, "What the kernel sees (all columns unless set)"},
      {"--at", Parameter::kInput, "Pair each row with each row of this file"},
      {"--embed", Parameter::kFlag, "Average over the table's rows: its mean embedding"}};
  return {
      {"measure", "Measure the dependence of two variables",
       "table.csv --x mpg --y weight --method dcor", variables, relate<causant_dependence_measure>},
      {"test", "Test two variables for (conditional) independence",
       "table.csv --x mpg --y cylinders --given weight,modelyear", variables,
       relate<causant_dependence_test>},
      {"two-sample", "Test whether samples have one distribution",
       "table.csv --x mpg,weight --by origin --method energy", samples, two_sample},
      {"interval", "Measure with a bootstrap interval",
       "table.csv --x mpg --y weight --method spearman", variables,
       relate<causant_dependence_interval>},
      {"joint", "Test whether columns are all independent of each other",
       "table.csv --columns mpg,weight,modelyear", table_parameters(), joint},
      {"select", "Choose the columns that a target depends on",
       "table.csv --target mpg --method hsic --count 3", table_parameters(), select},
      {"kernel", "Print a Gram matrix, or --features N random features, as CSV",
       "table.csv --kernel matern --nu 2.5 --features 100", rows, kernel},
      {"screen", "Test all pairs of columns, or all against a target",
       "table.csv --target mpg --method spearman",
       table_parameters() + Parameters{top_parameter(), stream_parameter()}, screen},
  };
}

}  // namespace cli
