// A flag as the help, the man page and the shell's completion show it.
#pragma once

#include "library.hpp"

namespace cli {

struct Flag {
  std::string name;   // "--dot", or for an argument that goes by position "TABLE".
  std::string value;  // Such as "FILE". Empty if the meaning says what it takes.
  std::string meaning;
  Texts choices;  // Its values, if they are few.

  std::string head() const { return value.empty() ? name : name + " " + value; }
};
using Flags = std::vector<Flag>;

// "max_depth" is "--max-depth".
std::string flag_of(std::string key);
std::string flag_lines(const Flags& flags);

}  // namespace cli
