// The command line, parsed.
#pragma once

#include <map>
#include <optional>

#include "catalog.hpp"

namespace cli {

struct Arguments {
  std::string command;
  std::string table;
  std::string method;
  Texts x, y, given;
  // Of two-sample: the files after the first, and where to evaluate the witness function.
  Texts more_tables;
  std::string witness;
  // Of kernel.
  std::string at;
  bool embed = false;
  std::string series;
  // For train: files of pairs whose first column is the cause, and those with the other labels.
  Texts causal, confounded, independent;
  std::string output;
  // Of densities: the file of one, what it was fitted to, and where to write vinecopulib's JSON.
  std::string model, source, vinecopulib;
  bool json = false;
  std::string dot;
  std::size_t top = 20;
  // The library's options. Only a list has more or fewer values than one.
  std::map<std::string, Texts> options;
  // The help or the version, when that is all that was asked for.
  std::optional<std::string> answer;
};

Arguments parse_arguments(Texts words, const Catalog& catalog);

}  // namespace cli
