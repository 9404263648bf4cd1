// One run of a command: its arguments, and the reading and printing that commands share.
#pragma once

#include <functional>

#include "arguments.hpp"

namespace cli {

using Data = Owned<causant_data>;
using Options = Owned<causant_options>;

void set_list(causant_options* options, const std::string& key, const Texts& values);
Data select_columns(const causant_data* data, const Texts& names);

class Invocation {
 public:
  // Refuses an output that is also an input.
  Invocation(Arguments arguments, const Catalog& catalog);

  const std::string& command() const { return arguments_.command->name; }
  const Catalog& catalog() const { return catalog_; }

  // The command's own parameters, by name without dashes. One that was not given is empty.
  bool has(const std::string& name) const { return arguments_.parameters.contains(name); }
  std::string text(const std::string& name) const;
  Texts texts(const std::string& name) const;
  // A whole number from 0.
  int64_t count(const std::string& name, int64_t usual) const;
  // Null for the default.
  const char* method() const;
  // The path of an output, or "-".
  std::string output(const std::string& name = "output") const;

  // The library's options as typed, which a command may add to or take from.
  std::map<std::string, Texts>& typed_options() { return arguments_.options; }
  Texts typed_option(const std::string& key) const;
  // Makes a parameter that was given the option of the same name.
  void pass_on(const std::string& name);
  // Those of the call, or of the reader. Both get the common ones.
  Options options() const { return options_for(false); }
  Options reader_options() const { return options_for(true); }
  // The first, for a command that reads no table: it refuses the second.
  Options options_without_table() const;
  void refuse_options() const;

  Data read(const std::string& path) const;
  // The same, after printing the reader's warnings.
  Data read_aloud(const std::string& path) const;
  // Of `table`, only the columns that these parameters name and `more`, so that a fault in another
  // does not matter.
  Data read_variables(const Texts& parameters, Texts more = {}) const;

  void print_warnings(const Result& result) const;
  // The warnings, and then JSON or the report, which by default is a line for each value.
  void print(const Result& result, const std::function<std::string()>& report = {}) const;
  // The same after the reader's warnings.
  void print_values(const causant_data* data, const Result& result) const;
  // JSON, or what was read, the cautions and the report. With `is_quiet`, only warnings.
  void print_for_table(const causant_data* data, const Result& result,
                       const std::function<std::string()>& report, bool is_quiet = false) const;

 private:
  Options options_for(bool reader) const;

  Arguments arguments_;
  const Catalog& catalog_;
};

}  // namespace cli
