// The help, the man page and the shell's completion, all made from the table of commands.
#pragma once

#include "command.hpp"

namespace cli {

inline constexpr const char* kPurpose = "Dependence measures, independence tests and causal graphs";
inline constexpr const char* kAboutExamples =
    "The examples read auto_mpg.csv, from the folder examples of Causant's source.";

// "causant check TABLE --graph FILE [OPTIONS]".
std::string synopsis(const Command& command);

struct CommandFlags {
  Flags own;
  // Shared with other commands. Each is empty if this one does not take them.
  Flags of_reader;
  Flags common;
};
CommandFlags flags_of(const Command& command, const Catalog& catalog);

std::string general_help(const Commands& commands);
std::string command_help(const Command& command, const Catalog& catalog);
// In roff.
std::string man_page(const Commands& commands, const Catalog& catalog);
std::string bash_completion(const Commands& commands, const Catalog& catalog);

}  // namespace cli
