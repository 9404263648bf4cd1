#include "invocation.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <filesystem>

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
    : arguments_(std::move(arguments)), catalog_(catalog) {
  Texts inputs;
  for (const auto& [key, values] : arguments_.options) {
    if (catalog_.type_of(key, command()) == "handle") inputs.push_back(values.front());
  }
  const Parameters& parameters = arguments_.command->parameters;
  for (const Parameter& parameter : parameters) {
    if (parameter.shape != Parameter::kInput && parameter.shape != Parameter::kInputs) continue;
    for (const std::string& path : texts(parameter.key())) inputs.push_back(path);
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.shape != Parameter::kOutput) continue;
    for (const std::string& input : inputs) {
      std::error_code ignored;
      if (std::filesystem::equivalent(input, text(parameter.key()), ignored)) {
        throw Failure(kBadUsage, parameter.name + " would overwrite '" + input + "'");
      }
    }
  }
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
                "option '" + name + "' must be a whole number from 0 to 1e15, not '" + given + "'");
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

void Invocation::pass_on(const std::string& name) {
  if (has(name)) arguments_.options[name] = texts(name);
}

Options Invocation::options_for(bool reader) const {
  auto options = make<causant_options>(causant_options_create);
  const char* threads = std::getenv("CAUSANT_THREADS");
  call(causant_options_set_text, options.get(), "threads", threads && *threads ? threads : "0");
  call(causant_options_set_progress, options.get(), show_progress, nullptr, nullptr);
  for (const auto& [key, values] : arguments_.options) {
    if (catalog_.belongs_to(key, "read") != reader && !catalog_.belongs_to(key, "common")) continue;
    if (reader && (key == "columns" || key == "exclude")) {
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
      throw Failure(kBadUsage, command() + " reads no table, so it has no option --" + key);
    }
  }
  return options();
}

void Invocation::refuse_options() const {
  if (arguments_.options.empty()) return;
  throw Failure(kBadUsage, command() + " has no option --" + arguments_.options.begin()->first);
}

Data Invocation::read(const std::string& path) const {
  return make<causant_data>(causant_data_read, path.c_str(), reader_options().get());
}

Data Invocation::read_aloud(const std::string& path) const {
  Data data = read(path);
  print_warnings(Result::of(causant_data_describe, data.get()));
  return data;
}

Data Invocation::read_variables(const Texts& parameters, Texts more) const {
  if (arguments_.options.contains("columns") || arguments_.options.contains("exclude")) {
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
    return make<causant_data>(causant_data_read, text("table").c_str(), settings.get());
  } catch (const Failure& failure) {
    const std::string message = failure.what();
    if (!message.starts_with("columns: ")) throw;
    throw Failure(kBadUsage, message.substr(message.find(' ') + 1));
  }
}

void Invocation::print_warnings(const Result& result) const {
  for (const std::string& warning : result.warnings()) {
    print_message("warning: " + catalog_.with_flags(warning));
  }
}

void Invocation::print(const Result& result, const std::function<std::string()>& report) const {
  print_warnings(result);
  if (has("json")) return write_output("-", result.json());
  write_output("-", report ? report() : value_report(result));
}

void Invocation::print_values(const causant_data* data, const Result& result) const {
  print_warnings(Result::of(causant_data_describe, data));
  print(result);
}

void Invocation::print_for_table(const causant_data* data, const Result& result,
                                 const std::function<std::string()>& report, bool is_quiet) const {
  const Result table = Result::of(causant_data_describe, data);
  if (!has("json") && !is_quiet) {
    return write_output("-", table_report(text("table"), table, catalog_) +
                                 caution_report(result, catalog_) + report());
  }
  print_warnings(table);
  print(result, [] { return ""; });
}

}  // namespace cli
