#include <algorithm>
#include <map>

#include "format.hpp"
#include "help.hpp"

namespace cli {
namespace {

// With no words to offer, bash completes a file's name.
constexpr std::string_view kScriptStart = R"(# Completion of causant for bash.
_causant() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} flags= words=
  # bash makes three words of --flag=value.
  [[ $word == = ]] && word=
  [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}
  case ${COMP_WORDS[1]} in
)";
constexpr std::string_view kScriptEnd = R"(  [[ $word == -* ]] && words="$flags --help"
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _causant causant
)";

// With those of its methods. The choices of a flag that several have are all offered.
std::map<std::string, Texts> choices_by_flag(const Command& command, const Catalog& catalog) {
  std::map<std::string, Texts> choices;
  const auto add = [&](const Flags& flags) {
    for (const Flag& flag : flags) {
      Texts& known = choices[flag.name];
      for (const std::string& choice : flag.choices) {
        if (std::ranges::count(known, choice) == 0) known.push_back(choice);
      }
    }
  };
  const CommandFlags flags = flags_of(command, catalog);
  for (const Flags* group : {&flags.own, &flags.of_reader, &flags.common}) add(*group);
  for (const Parameter& parameter : command.parameters) {
    for (const std::string& family : parameter.families) {
      for (const std::string& name : catalog.methods_of(family)) add(catalog.flags(family, name));
    }
  }
  return choices;
}

std::string command_case(const Command& command, const Catalog& catalog) {
  Texts flags;
  std::string cases;
  for (const auto& [flag, choices] : choices_by_flag(command, catalog)) {
    const bool is_positional = !flag.starts_with('-');
    if (!is_positional) flags.push_back(flag);
    if (choices.empty() || is_positional) continue;
    cases += "        " + flag + ") words='" + join(choices, " ") + "' ;;\n";
  }
  return "    " + command.name + ")\n      flags='" + join(flags, " ") +
         "'\n      case $flag in\n" + cases + "      esac\n      ;;\n";
}

}  // namespace

std::string bash_completion(const Commands& commands, const Catalog& catalog) {
  std::string script(kScriptStart);
  Texts names;
  for (const Command& command : commands) {
    script += command_case(command, catalog);
    names.push_back(command.name);
  }
  script += "  esac\n  ((COMP_CWORD == 1)) && flags=--version words='" + join(names, " ") + "'\n";
  return script.append(kScriptEnd);
}

}  // namespace cli
