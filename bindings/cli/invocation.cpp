#include "invocation.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "output_checks.hpp"
#include "reports.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

// The list of --columns or --exclude, such that the reader keeps the columns that place the rows.
Texts keeping_time_and_group(const Invocation& invocation, const std::string& key) {
  Texts names = invocation.typed_option(key);
  for (const char* option : {"time", "group"}) {
    for (const std::string& name : invocation.typed_option(option)) {
      std::erase(names, name);
      if (key == "columns" && !invocation.typed_option(key).empty()) names.push_back(name);
    }
  }
  return names;
}

}  // namespace

void set_list(causant_options* options, const std::string& key, const Texts& values) {
  call(causant_options_set_texts, options, key.c_str(), c_texts(values).data(), values.size());
}

Data select_columns(const causant_data* data, const Texts& names) {
  std::vector<int64_t> positions;
  for (const std::string& name : names) {
    positions.push_back(get<int64_t>(causant_data_find, data, name.c_str()));
  }
  return make<causant_data>(causant_data_select, data, positions.data(), positions.size());
}

Invocation::Invocation(Arguments arguments, const Catalog& catalog)
    : arguments_(std::move(arguments)), catalog_(catalog) {}

void Invocation::run() try {
  check_output_paths(arguments_, catalog_);
  arguments_.command->run(*this);
} catch (const Failure&) {
  // What the reader assumed may be the cause.
  for (const std::string& note : tables_.notes())
    print_message("note: " + catalog_.with_flags(note));
  throw;
}

std::string Invocation::text(const std::string& name) const {
  return has(name) ? arguments_.parameters.at(name).front() : "";
}

Texts Invocation::texts(const std::string& name) const {
  return has(name) ? arguments_.parameters.at(name) : Texts();
}

int64_t Invocation::count(const std::string& name, int64_t usual) const {
  if (!has(name)) return usual;
  const std::string given = text(name);
  const char* end = given.data() + given.size();
  double count = -1;
  const bool is_number = std::from_chars(given.data(), end, count).ptr == end;
  if (is_number && count >= 0 && count <= 1e15 && count == static_cast<int64_t>(count)) {
    return static_cast<int64_t>(count);
  }
  throw Failure(kBadUsage,
                flag_of(name) + " must be a whole number from 0 to 1e15, not '" + given + "'");
}

const char* Invocation::method() const {
  return has("method") ? arguments_.parameters.at("method").front().c_str() : nullptr;
}

std::string Invocation::output(const std::string& name) const {
  return has(name) ? text(name) : "-";
}

Texts Invocation::typed_option(const std::string& key) const {
  return arguments_.options.contains(key) ? arguments_.options.at(key) : Texts();
}

Options Invocation::options_for(Taker taker) const {
  auto options = make<causant_options>(causant_options_create);
  const char* threads = std::getenv("CAUSANT_THREADS");
  call(causant_options_set_text, options.get(), "threads", threads && *threads ? threads : "0");
  call(causant_options_set_progress, options.get(), show_progress, nullptr, nullptr);
  for (const auto& [key, values] : arguments_.options) {
    const Taker owner = catalog_.belongs_to(key, "read") ? Taker::kReader : Taker::kCall;
    if (owner != taker && !catalog_.belongs_to(key, "common")) continue;
    if (taker == Taker::kReader && (key == "columns" || key == "exclude")) {
      set_list(options.get(), key, keeping_time_and_group(*this, key));
    } else if (values.size() != 1 || catalog_.type_of(key, command(), text("method")) == "texts") {
      set_list(options.get(), key, values);
    } else {
      call(causant_options_set_text, options.get(), key.c_str(), values.front().c_str());
    }
  }
  return options;
}

Options Invocation::options_without_table() const {
  for (const auto& [key, values] : arguments_.options) {
    if (catalog_.belongs_to(key, "read")) {
      throw Failure(kBadUsage, command() + " reads no table, so it has no option " + flag_of(key));
    }
  }
  return options();
}

void Invocation::refuse_options() const {
  if (arguments_.options.empty()) return;
  throw Failure(kBadUsage,
                command() + " has no option " + flag_of(arguments_.options.begin()->first));
}

Data Invocation::read(const std::string& path, const Options& options) const {
  Data data = make<causant_data>(causant_data_read, path.c_str(), options.get());
  note_read(path, Result::of(causant_data_describe, data.get()));
  return data;
}

void Invocation::note_read(const std::string& path, Result description) const {
  tables_.add(path, std::move(description));
}

// As an item of a list, or on either side of an equals sign.
bool Invocation::mentions(const std::string& column) const {
  for (const auto* given : {&arguments_.options, &arguments_.parameters}) {
    for (const auto& [key, values] : *given) {
      for (const std::string& value : values) {
        if (value == column || value.starts_with(column + "=") || value.ends_with("=" + column))
          return true;
      }
    }
  }
  return false;
}

Data Invocation::read_subject(const std::string& path, const Options& options) const {
  Data data = read(path, options);
  const Result columns = tables_.latest().inner("columns");
  const Texts names = columns.texts("name");
  const Texts notes = columns.texts("note");
  if (!left_out_) {
    std::vector<std::size_t> flawed;
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (!notes[j].empty() && !mentions(names[j])) flawed.push_back(j);
    }
    // A table of nothing else, such as one of texts, is meant as it is.
    if (flawed.size() == names.size()) flawed.clear();
    left_out_.emplace();
    for (const std::size_t j : flawed) {
      left_out_->insert(names[j]);
      tables_.leave_out(names[j], notes[j]);
    }
  }
  std::vector<int64_t> kept;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (!left_out_->contains(names[j])) kept.push_back(j);
  }
  if (kept.size() == names.size()) return data;
  return make<causant_data>(causant_data_select, data.get(), kept.data(), kept.size());
}

Data Invocation::read_variables(const Texts& parameters, Texts more) const {
  for (const char* key : {"columns", "include", "exclude"}) {
    if (arguments_.options.contains(key))
      throw Failure(kBadUsage, "here --x, --y and --given choose the columns");
  }
  Texts names = std::move(more);
  for (const std::string& parameter : parameters) {
    if (!has(parameter) && parameter != "given")
      throw Failure(kBadUsage, "--" + parameter + " must name a column");
    for (const std::string& name : texts(parameter)) names.push_back(name);
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const Options settings = reader_options();
  set_list(settings.get(), "columns", names);
  try {
    return read(text("table"), settings);
  } catch (const Failure& failure) {
    const std::string message = failure.what();
    if (!message.starts_with("columns: ")) throw;
    throw Failure(kBadUsage, message.substr(message.find(' ') + 1));
  }
}

void Invocation::print_read_aside() const { print_aside(take_read_report()); }

void Invocation::print_warnings(const Result& result) const {
  for (const std::string& warning : result.warnings()) {
    print_message("warning: " + catalog_.with_flags(warning));
  }
}

void Invocation::print(const Result& result, const std::function<std::string()>& report) const {
  if (has("json")) return print_cautiously(result, {});
  Output output("-");
  if (const std::string tables = take_read_report(); !tables.empty()) output.write(tables + "\n");
  print_warnings(result);
  output.write(report ? report() : value_report(result));
  output.finish();
}

void Invocation::print_cautiously(const Result& result, const std::function<std::string()>& report,
                                  bool is_quiet) const {
  if (!has("json") && !is_quiet)
    return write_output("-", take_read_report() + caution_report(result, catalog_) + report());
  print_read_aside();
  print_warnings(result);
  if (has("json")) write_output("-", result.json());
}

void Invocation::print_csv(const std::string& text) const {
  print_read_aside();
  write_output(output(), text);
}

}  // namespace cli
