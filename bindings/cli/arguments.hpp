// The command line, parsed.
#pragma once

#include <map>
#include <optional>

#include "command.hpp"

namespace cli {

struct Arguments {
  Texts words;  // As they were typed.
  const Command* command = nullptr;
  // The command's own parameters that were given, by name, without dashes.
  std::map<std::string, Texts> parameters;
  // The library's options. Only a list has more or fewer values than one.
  std::map<std::string, Texts> options;
  // The help or the version, when that is all that was asked for.
  std::optional<std::string> answer;
};

Arguments parse_arguments(Texts words, const std::vector<Command>& commands,
                          const Catalog& catalog);

}  // namespace cli
