// The description of one option: what validation, help and the reference all read.
#pragma once

#include <limits>

#include "base/options.hpp"

namespace causant {

enum class OptionType {
  flag,
  integer,
  real,
  bytes,   // A size: a number, or text such as "1GB".
  choice,  // One of `choices`.
  text,
  texts,   // A list; one text is split at commas.
  method,  // Names an inner method, whose options are written `key.option`.
  reals,   // One number, or a list.
  kernel,  // A formula, or a handle.
  handle,  // A handle of the kind in `choices`, or the path of its file.
};
std::string_view type_name(OptionType type);

struct OptionSpec {
  std::string key;
  OptionType type;
  // As a user would type it. Empty when the option is unset by default, as `meaning` explains.
  std::string fallback;
  std::string meaning;
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  std::vector<std::string> choices = {};

  // The value in this option's own type. Fails, naming the option, if it has none or is out of
  // range.
  OptionValue checked(const OptionValue& given) const;
};
using OptionSpecs = std::vector<OptionSpec>;

OptionSpec choice_option(std::string key, std::vector<std::string> choices, std::string meaning);
OptionSpec handle_option(std::string key, std::string kind, std::string meaning);
OptionSpecs operator+(OptionSpecs left, const OptionSpecs& right);

// seed, threads, memory_limit and missing, which every call knows.
OptionSpecs common_options();

}  // namespace causant
