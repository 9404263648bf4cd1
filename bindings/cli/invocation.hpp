// One run of a command: its arguments, and the reading and printing that commands share.
#pragma once

#include <functional>
#include <set>

#include "arguments.hpp"
#include "tables_read.hpp"

namespace cli {

using Data = Owned<causant_data>;
using Options = Owned<causant_options>;

void set_list(causant_options* options, const std::string& key, const Texts& values);
Data select_columns(const causant_data* data, const Texts& names);

class Invocation {
 public:
  Invocation(Arguments arguments, const Catalog& catalog);
  void run();

  const std::string& command() const { return arguments_.command->name; }
  const Texts& words() const { return arguments_.words; }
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
  // Those of the call, or of the reader. Both get the common ones.
  Options options() const { return options_for(Taker::kCall); }
  Options reader_options() const { return options_for(Taker::kReader); }
  // The first, for a command that reads no table: it refuses the second.
  Options options_without_table() const;
  void refuse_options() const;
  // Only those that every call takes.
  Options common_options() const { return options_for(Taker::kAny); }

  // Whatever is printed next begins with what these have read.
  Data read(const std::string& path) const { return read(path, reader_options()); }
  Data read(const std::string& path, const Options& options) const;
  // For a call that takes all the columns that it is given: without the identifiers and dates that
  // no flag names. The first table decides which those are.
  Data read_subject(const std::string& path) const { return read_subject(path, reader_options()); }
  Data read_subject(const std::string& path, const Options& options) const;
  // Of `table`, only the columns that these parameters name and `more`, so that a fault in another
  // does not matter.
  Data read_variables(const Texts& parameters, Texts more = {}) const;
  // For a table that was read in another way: its description, or its sketch's.
  void note_read(const std::string& path, Result description) const;

  // What was read, if that has not been said yet.
  std::string take_read_report() const { return tables_.take_report(catalog_); }
  // On standard error, before an output that is for programs.
  void print_read_aside() const;
  void print_warnings(const Result& result) const;
  // The warnings, and then JSON or the report, which by default is a line for each value.
  void print(const Result& result, const std::function<std::string()>& report = {}) const;
  // JSON, or the cautions and the report. With `is_quiet`, nothing goes to standard output.
  void print_cautiously(const Result& result, const std::function<std::string()>& report,
                        bool is_quiet = false) const;
  // To --output, or standard output.
  void print_csv(const std::string& text) const;

 private:
  enum class Taker { kCall, kReader, kAny };
  Options options_for(Taker taker) const;
  bool mentions(const std::string& column) const;

  Arguments arguments_;
  const Catalog& catalog_;
  mutable TablesRead tables_;
  mutable std::optional<std::set<std::string>> left_out_;
};

}  // namespace cli
