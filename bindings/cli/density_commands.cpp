#include "density_commands.hpp"

#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include "commands.hpp"
#include "csv_output.hpp"
#include "reports.hpp"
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

class DensityCommand {
 public:
  DensityCommand(Arguments arguments, const Catalog& catalog)
      : arguments_(std::move(arguments)), catalog_(catalog) {
    if (!arguments_.given.empty()) arguments_.options["given"] = arguments_.given;
  }

  void fit() {
    keep(make<causant_density>(causant_density_fit, read(arguments_.table).get(), method(),
                               options().get()));
  }

  void create() {
    keep(make<causant_density>(causant_density_create, method(), options_without_table().get()));
  }

  void adapt() {
    keep(make<causant_density>(causant_density_adapt, load().get(), read(arguments_.source).get(),
                               read(arguments_.table).get(), options().get()));
  }

  void describe() {
    if (!arguments_.options.empty())
      throw Failure(kBadUsage, "describe has no option --" + arguments_.options.begin()->first);
    keep(load());
  }

  void apply() {
    const Density density = load();
    const auto data = read(arguments_.table);
    const Result outputs =
        Result::of(causant_density_outputs, density.get(), method(), options().get());
    const Texts names = outputs.texts("names");
    std::vector<double> values(causant_data_row_count(data.get()) * names.size());
    warn_of(Result::of(causant_density_apply, density.get(), data.get(), method(), options().get(),
                       values.data(), names.size(), names.size(), 1));
    write_output(table_path(),
                 csv_header(names) + csv_rows(values, outputs.integer("in_units")
                                                          ? labels_of(density)
                                                          : std::vector<Texts>(names.size())));
  }

  void sample() {
    const int64_t rows = take_count("rows", 1000);
    const int64_t first = take_count("first_row", 0);
    const Density density = load();
    const std::vector<Texts> labels = labels_of(density);
    const auto width = static_cast<int64_t>(labels.size());
    Texts names;
    while (const char* name = causant_density_name(density.get(), names.size()))
      names.emplace_back(name);
    std::string text = csv_header(names);
    int64_t done = 0;
    do {
      const int64_t count = std::min(rows - done, kCellsAtOnce / width + 1);
      const auto settings = options_without_table();
      call(causant_options_set_integer, settings.get(), "first_row", first + done);
      std::vector<double> values(count * width);
      const Result result = Result::of(causant_density_sample, density.get(), count, settings.get(),
                                       values.data(), width, 1);
      if (done == 0) warn_of(result);
      text += csv_rows(values, labels);
      done += count;
      if (table_path() == "-" || done == rows) write_output(table_path(), std::exchange(text, {}));
    } while (done < rows);
  }

  void scenario() {
    report(Result::of(causant_density_scenario, load().get(), options_without_table().get()));
  }

  void goodness() {
    report(Result::of(causant_density_test, load().get(), read(arguments_.table).get(),
                      options().get()));
  }

 private:
  const char* method() const {
    return arguments_.method.empty() ? nullptr : arguments_.method.c_str();
  }
  std::string table_path() const { return arguments_.output.empty() ? "-" : arguments_.output; }
  Owned<causant_options> options() const { return options_of(arguments_, catalog_, false); }

  Owned<causant_options> options_without_table() const {
    for (const auto& [key, values] : arguments_.options) {
      if (catalog_.belongs_to(key, "read"))
        throw Failure(kBadUsage,
                      arguments_.command + " reads no table, so it has no option --" + key);
    }
    return options();
  }

  int64_t take_count(const std::string& key, int64_t usual) {
    const auto option = arguments_.options.extract(key);
    if (!option) return usual;
    const std::string& text = option.mapped().front();
    double count = -1;
    const bool is_number = std::from_chars(text.data(), text.data() + text.size(), count).ptr ==
                           text.data() + text.size();
    if (is_number && count >= 0 && count <= 1e15 && count == static_cast<int64_t>(count))
      return static_cast<int64_t>(count);
    throw Failure(kBadUsage,
                  "option '" + key + "' must be a whole number from 0 to 1e15, not '" + text + "'");
  }

  void refuse_overwriting(const std::string& input) const {
    std::error_code ignored;
    for (const std::string& output : {arguments_.output, arguments_.vinecopulib}) {
      if (std::filesystem::equivalent(input, output, ignored))
        throw Failure(kBadUsage, "the output would overwrite '" + input + "'");
    }
  }

  Owned<causant_data> read(const std::string& path) const {
    refuse_overwriting(path);
    auto data = make<causant_data>(causant_data_read, path.c_str(),
                                   options_of(arguments_, catalog_, true).get());
    warn_of(Result::of(causant_data_describe, data.get()));
    return data;
  }

  // A model file, or vinecopulib's JSON.
  Density load() const {
    refuse_overwriting(arguments_.model);
    std::error_code ignored;
    if (std::filesystem::is_regular_file(arguments_.model, ignored)) {
      std::ifstream file(arguments_.model, std::ios::binary);
      std::ostringstream json;
      if ((file >> std::ws).peek() == '{' && json << file.rdbuf()) {
        return make<causant_density>(causant_density_from_vinecopulib, json.view().data(),
                                     json.view().size());
      }
    }
    return make<causant_density>(
        causant_model_density,
        make<causant_model>(causant_model_load, arguments_.model.c_str()).get());
  }

  void warn_of(const Result& result) const {
    for (const std::string& warning : result.warnings())
      print_message("warning: " + catalog_.with_flags(warning));
  }

  void report(const Result& result) const {
    warn_of(result);
    write_output("-", arguments_.json ? result.json() : value_report(result));
  }

  void keep(const Density& density) const {
    const Result description = Result::of(causant_density_describe, density.get());
    warn_of(description);
    if (!arguments_.output.empty())
      call(causant_density_save, density.get(), arguments_.output.c_str());
    if (!arguments_.vinecopulib.empty())
      write_output(arguments_.vinecopulib,
                   buffer_text(causant_density_to_vinecopulib, density.get()));
    if (arguments_.vinecopulib == "-") return;
    write_output("-", arguments_.json ? description.json()
                                      : buffer_text(causant_density_summary, density.get()));
  }

  Arguments arguments_;
  const Catalog& catalog_;
};

}  // namespace

void run_density_command(Arguments arguments, const Catalog& catalog) {
  const std::string name = arguments.command;
  DensityCommand command(std::move(arguments), catalog);
  if (name == "fit") command.fit();
  if (name == "create") command.create();
  if (name == "adapt") command.adapt();
  if (name == "describe") command.describe();
  if (name == "apply") command.apply();
  if (name == "sample") command.sample();
  if (name == "scenario") command.scenario();
  if (name == "goodness") command.goodness();
}

}  // namespace cli
