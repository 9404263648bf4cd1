#include "commands.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "density_commands.hpp"
#include "format.hpp"
#include "kernel_values.hpp"
#include "reports.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

void set_list(causant_options* options, const std::string& key, const Texts& values) {
  std::vector<const char*> texts;
  for (const std::string& value : values) texts.push_back(value.c_str());
  call(causant_options_set_texts, options, key.c_str(), texts.data(), texts.size());
}

class Command {
 public:
  Command(const Arguments& arguments, const Catalog& catalog)
      : arguments_(arguments),
        catalog_(catalog),
        method_(arguments.method.empty() ? nullptr : arguments.method.c_str()) {}

  void analyze() {
    const auto data = read();
    const auto settings = options();
    // An analysis keeps a column that the user named, even if it looks like an identifier.
    if (arguments_.options.contains("columns")) {
      const Result table = Result::of(causant_data_describe, data.get());
      set_list(settings.get(), "columns", table.inner("columns").texts("name"));
    }
    const Result result = Result::of(causant_data_analyze, data.get(), settings.get());
    print_table_result(data.get(), result, [&] {
      return pair_report(result, "dependences", result.text("measure"), arguments_.top) +
             graph_report(result, result.text("search")) + suggestion_report(result);
    });
    write_dot(make<causant_graph>(causant_result_graph, result.handle(), "graph").get());
  }

  void screen() {
    const auto data = read();
    const Result result =
        Result::of(causant_dependence_screen, data.get(), method_, options().get());
    print_table_result(data.get(), result, [&] {
      return pair_report(result, "pairs", result.text("method"), arguments_.top);
    });
  }

  void discover() {
    const auto data = read();
    const auto graph =
        make<causant_graph>(causant_graph_discover, data.get(), method_, options().get());
    const Result result = Result::of(causant_graph_describe, graph.get());
    print_table_result(data.get(), result,
                       [&] { return graph_report(result, result.text("method")); });
    write_dot(graph.get());
  }

  template <class Function>
  void relate(Function function) {
    const auto data = read_variables();
    const auto given = arguments_.given.empty() ? nullptr : select(data.get(), arguments_.given);
    const auto settings = options();
    if (arguments_.options.contains("groups"))
      set_list(settings.get(), "groups", group_labels(data.get()));
    print_values(data.get(), Result::of(function, select(data.get(), arguments_.x).get(),
                                        select(data.get(), arguments_.y).get(), given.get(),
                                        method_, settings.get()));
  }

  void joint() {
    const auto data = read();
    const causant_data* columns = data.get();
    print_values(columns,
                 Result::of(causant_dependence_joint, &columns, 1, method_, options().get()));
  }

  void select_columns() {
    const auto data = read();
    const Result result =
        Result::of(causant_dependence_select, data.get(), method_, options().get());
    print_table_result(data.get(), result, [&] { return selection_report(result); });
  }

  void kernel() {
    const auto data = read_sample(arguments_.table, false);
    const auto at = arguments_.at.empty() ? nullptr : read_sample(arguments_.at, false);
    Arguments common = arguments_;
    std::erase_if(common.options,
                  [&](const auto& option) { return !catalog_.belongs_to(option.first, "common"); });
    write_output("-", kernel_values(arguments_, catalog_, data.get(), at.get(),
                                    Command(common, catalog_).options().get()));
  }

  void two_sample() {
    std::vector<Owned<causant_data>> owned;
    if (!arguments_.y.empty()) {
      if (!arguments_.more_tables.empty()) {
        throw Failure(kBadUsage, "--y names a second sample in the one table; give no other file");
      }
      const auto data = read_variables();
      print_warnings(Result::of(causant_data_describe, data.get()));
      for (const Texts& names : {arguments_.x, arguments_.y})
        owned.push_back(select(data.get(), names));
    } else {
      owned.push_back(read_sample(arguments_.table, true));
      for (const std::string& path : arguments_.more_tables)
        owned.push_back(read_sample(path, true));
    }
    std::vector<const causant_data*> samples;
    samples.reserve(owned.size());
    for (const auto& sample : owned) samples.push_back(sample.get());
    const auto at = arguments_.witness.empty() ? nullptr : read_sample(arguments_.witness, false);
    const auto settings = options();
    const Result result = at ? Result::of(causant_samples_witness, samples.data(), samples.size(),
                                          at.get(), method_, settings.get())
                             : Result::of(causant_samples_test, samples.data(), samples.size(),
                                          method_, settings.get());
    print_warnings(result);
    if (arguments_.json) return write_output("-", result.json());
    write_output("-", at ? column_report(result, "witness") : value_report(result));
  }

  void direction() {
    if (arguments_.x.empty() && arguments_.series.empty()) {
      const auto data = read();
      const Result result =
          Result::of(causant_direction_table, data.get(), method_, options().get());
      return print_table_result(data.get(), result, [&] { return verdict_report(result); });
    }
    const auto data = read_variables();
    const Result result =
        arguments_.series.empty()
            ? Result::of(causant_direction_pair, select(data.get(), arguments_.x).get(),
                         select(data.get(), arguments_.y).get(), method_, options().get())
            : Result::of(causant_direction_time, data.get(), method_, options().get());
    print_warnings(Result::of(causant_data_describe, data.get()));
    print_warnings(result);
    write_output("-", arguments_.json ? result.json() : value_report(result) + vote_report(result));
  }

  void train() {
    std::vector<Owned<causant_data>> tables;
    std::vector<const causant_data*> pairs;
    std::vector<int32_t> labels;
    for (const auto& [paths, label] : {std::pair(arguments_.causal, CAUSANT_X_CAUSES_Y),
                                       {arguments_.confounded, CAUSANT_CONFOUNDED},
                                       {arguments_.independent, CAUSANT_INDEPENDENT}}) {
      for (const std::string& path : paths) {
        std::error_code ignored;
        if (std::filesystem::equivalent(path, arguments_.output, ignored)) {
          throw Failure(kBadUsage, "--output would overwrite a table");
        }
        tables.push_back(make<causant_data>(causant_data_read, path.c_str(), options(true).get()));
        pairs.push_back(tables.back().get());
        labels.push_back(label);
      }
    }
    const auto classifier =
        make<causant_classifier>(causant_classifier_train, pairs.data(), labels.data(),
                                 pairs.size(), method_, options().get());
    call(causant_classifier_save, classifier.get(), arguments_.output.c_str());
    const Result result = Result::of(causant_classifier_describe, classifier.get());
    write_output("-", arguments_.json ? result.json() : value_report(result));
  }

  void generate() {
    const auto pair = make<causant_data>(causant_direction_generate, method_, options().get());
    write_output("-", pair_csv(pair.get()));
  }

  // The reader's options, or those of the call that follows it. Both get the common ones.
  Owned<causant_options> options(bool for_reader = false) const {
    auto options = make<causant_options>(causant_options_create);
    const char* threads = std::getenv("CAUSANT_THREADS");
    call(causant_options_set_text, options.get(), "threads", threads && *threads ? threads : "0");
    call(causant_options_set_progress, options.get(), show_progress, nullptr);
    for (const auto& [key, values] : arguments_.options) {
      if (catalog_.belongs_to(key, "read") != for_reader && !catalog_.belongs_to(key, "common")) {
        continue;
      }
      if (catalog_.type_of(key) == "texts") {
        set_list(options.get(), key, values);
      } else {
        call(causant_options_set_text, options.get(), key.c_str(), values.front().c_str());
      }
    }
    return options;
  }

 private:
  Owned<causant_data> read() const {
    std::error_code ignored;
    if (std::filesystem::equivalent(arguments_.table, arguments_.dot, ignored)) {
      throw Failure(kBadUsage, "--dot would overwrite the table");
    }
    return make<causant_data>(causant_data_read, arguments_.table.c_str(), options(true).get());
  }

  // Only the columns in use, so that a fault in another does not matter.
  Owned<causant_data> read_variables() const {
    if (arguments_.options.contains("columns") || arguments_.options.contains("exclude")) {
      throw Failure(kBadUsage, "here --x, --y and --given choose the columns");
    }
    if (arguments_.series.empty() && (arguments_.x.empty() || arguments_.y.empty())) {
      throw Failure(kBadUsage, "--x and --y must each name a column");
    }
    Texts names;
    if (!arguments_.series.empty()) names.push_back(arguments_.series);
    for (const Texts& variable : {arguments_.x, arguments_.y, arguments_.given}) {
      names.insert(names.end(), variable.begin(), variable.end());
    }
    if (arguments_.options.contains("groups")) names.push_back(group_column());
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    const auto settings = options(true);
    set_list(settings.get(), "columns", names);
    try {
      return make<causant_data>(causant_data_read, arguments_.table.c_str(), settings.get());
    } catch (const Failure& failure) {
      const std::string message = failure.what();
      if (!message.starts_with("columns: ")) throw;
      throw Failure(kBadUsage, message.substr(message.find(' ') + 1));
    }
  }

  // The columns of --x or --columns, if any, and with `keeps_by` also those of --by and --groups.
  Owned<causant_data> read_sample(const std::string& path, bool keeps_by) const {
    const auto listed = [&](const char* key) {
      return arguments_.options.contains(key) ? arguments_.options.at(key) : Texts();
    };
    if (!arguments_.x.empty() && !listed("columns").empty()) {
      throw Failure(kBadUsage, "choose the columns with --x or with --columns, not both");
    }
    Texts names = arguments_.x.empty() ? listed("columns") : arguments_.x;
    const auto settings = options(true);
    if (!names.empty()) {
      for (const char* key : {"by", "groups"}) {
        for (const std::string& name : keeps_by ? listed(key) : Texts()) {
          std::erase(names, name);
          names.push_back(name);
        }
      }
      set_list(settings.get(), "columns", names);
    }
    auto data = make<causant_data>(causant_data_read, path.c_str(), settings.get());
    print_warnings(Result::of(causant_data_describe, data.get()));
    return data;
  }

  static Owned<causant_data> select(const causant_data* data, const Texts& names) {
    std::vector<int64_t> positions;
    for (const std::string& name : names) {
      positions.push_back(get<int64_t>(causant_data_find, data, name.c_str()));
    }
    return make<causant_data>(causant_data_select, data, positions.data(), positions.size());
  }

  const std::string& group_column() const {
    const Texts& names = arguments_.options.at("groups");
    if (names.size() != 1) throw Failure(kBadUsage, "--groups must name one column");
    return names[0];
  }

  // Empty where a cell is missing.
  Texts group_labels(const causant_data* data) const {
    std::vector<double> values(causant_data_row_count(data));
    call(causant_data_values, data, get<int64_t>(causant_data_find, data, group_column().c_str()),
         values.data(), 1);
    Texts labels;
    for (const double value : values)
      labels.push_back(std::isfinite(value) ? number_text(value, 17) : "");
    return labels;
  }

  void print_values(const causant_data* data, const Result& result) const {
    print_warnings(Result::of(causant_data_describe, data));
    print_warnings(result);
    write_output("-", arguments_.json ? result.json() : value_report(result));
  }

  void print_warnings(const Result& result) const {
    for (const std::string& warning : result.warnings()) {
      print_message("warning: " + catalog_.with_flags(warning));
    }
  }

  template <class Report>
  void print_table_result(const causant_data* data, const Result& result, const Report& report) {
    const Result table = Result::of(causant_data_describe, data);
    if (!arguments_.json && arguments_.dot != "-") {
      write_output("-", table_report(arguments_.table, table, catalog_) +
                            caution_report(result, catalog_) + report());
      return;
    }
    print_warnings(table);
    print_warnings(result);
    if (arguments_.json) write_output("-", result.json());
  }

  void write_dot(const causant_graph* graph) const {
    if (!arguments_.dot.empty())
      write_output(arguments_.dot, buffer_text(causant_graph_to_dot, graph));
  }

  const Arguments& arguments_;
  const Catalog& catalog_;
  const char* method_;
};

void list_methods(const Arguments& arguments, const Catalog& catalog) {
  if (!arguments.options.empty()) {
    throw Failure(kBadUsage, "methods has no option --" + arguments.options.begin()->first);
  }
  if (arguments.json) return write_output("-", catalog.json());
  write_output("-",
               arguments.method.empty() ? catalog.overview() : catalog.details(arguments.method));
}

}  // namespace

Owned<causant_options> options_of(const Arguments& arguments, const Catalog& catalog,
                                  bool for_reader) {
  return Command(arguments, catalog).options(for_reader);
}

void run_command(const Arguments& arguments, const Catalog& catalog) {
  if (arguments.answer) return write_output("-", *arguments.answer);
  const std::string& name = arguments.command;
  Command command(arguments, catalog);
  if (name == "analyze") command.analyze();
  if (name == "measure") command.relate(causant_dependence_measure);
  if (name == "test") command.relate(causant_dependence_test);
  if (name == "two-sample") command.two_sample();
  if (name == "interval") command.relate(causant_dependence_interval);
  if (name == "joint") command.joint();
  if (name == "select") command.select_columns();
  if (name == "kernel") command.kernel();
  if (name == "screen") command.screen();
  if (name == "discover") command.discover();
  if (name == "direction") command.direction();
  if (name == "train") command.train();
  if (name == "generate") command.generate();
  if (name == "methods") list_methods(arguments, catalog);
  run_density_command(arguments, catalog);
}

}  // namespace cli
