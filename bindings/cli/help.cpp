#include "help.hpp"

#include <algorithm>

#include "format.hpp"

namespace cli {
namespace {

std::string placeholder(Parameter::Shape shape) {
  if (shape == Parameter::kFlag) return "";
  if (shape == Parameter::kValue) return "VALUE";
  if (shape == Parameter::kColumn) return "COLUMN";
  return shape == Parameter::kColumns ? "COLUMNS" : "FILE";
}

// The name and the value alone.
Flag bare_flag(const Parameter& parameter) {
  if (!parameter.is_positional()) return {parameter.name, placeholder(parameter.shape)};
  std::string name = parameter.name;
  for (char& letter : name) letter = static_cast<char>(letter - 'a' + 'A');
  return {parameter.shape == Parameter::kInputs ? name + "..." : name};
}

Flag as_flag(const Parameter& parameter, const Catalog& catalog) {
  Flag flag = bare_flag(parameter);
  flag.choices = parameter.choices;
  for (const std::string& family : parameter.families) {
    for (const std::string& name : catalog.methods_of(family)) {
      if (std::ranges::count(flag.choices, name) == 0) flag.choices.push_back(name);
    }
  }
  flag.meaning = parameter.meaning + ".";
  if (!flag.choices.empty()) flag.meaning += " [" + join(flag.choices, ", ") + "]";
  return flag;
}

bool has_parameter(const Command& command, const std::string& name) {
  return std::ranges::count(command.parameters, name, &Parameter::name) > 0;
}

bool lists(const Flags& flags, const Flag& flag) {
  return std::ranges::count(flags, flag.name, &Flag::name) > 0;
}

std::string section(const std::string& title, const Flags& flags) {
  return flags.empty() ? "" : "\n" + title + ":\n" + flag_lines(flags);
}

}  // namespace

std::string synopsis(const Command& command) {
  std::string text = "causant " + command.name;
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.is_required && !parameter.is_positional()) continue;
    const std::string head = bare_flag(parameter).head();
    text += parameter.is_required ? " " + head : " [" + head + "]";
  }
  return text + " [OPTIONS]";
}

CommandFlags flags_of(const Command& command, const Catalog& catalog) {
  CommandFlags flags;
  for (const Parameter& parameter : command.parameters)
    flags.own.push_back(as_flag(parameter, catalog));
  if (has_parameter(command, "table") || has_parameter(command, "tables"))
    flags.of_reader = catalog.flags("call", "read");
  Texts calls = {command.name};
  calls.insert(calls.end(), command.calls.begin(), command.calls.end());
  for (const std::string& call : calls) {
    for (const Flag& flag : catalog.flags("call", call)) {
      if (!lists(flags.own, flag) && !lists(flags.of_reader, flag)) flags.own.push_back(flag);
    }
  }
  const bool computes = flags.own.size() > command.parameters.size() || !flags.of_reader.empty() ||
                        has_parameter(command, "--method");
  if (computes) flags.common = catalog.flags("call", "common");
  return flags;
}

std::string general_help(const Commands& commands) {
  std::string text = std::string(kPurpose) +
                     ".\nUsage: causant COMMAND [ARGUMENTS] [OPTIONS]\n"
                     "       causant --version\n\nCommands:\n";
  for (const Command& command : commands) text += glossary_entry(command.name, command.summary, 16);
  text += "\n'causant COMMAND --help' lists a command's options.\n\nExamples:\n";
  for (const std::string& line : commands.front().examples) text += "  " + line + "\n";
  return text + "\n" + kAboutExamples + "\n";
}

std::string command_help(const Command& command, const Catalog& catalog) {
  const CommandFlags flags = flags_of(command, catalog);
  std::string text = command.summary + ".\nUsage: " + synopsis(command) + "\n\nExamples:\n";
  for (const std::string& line : command.examples) text += "  " + line + "\n";
  text += section("Arguments and options", flags.own) +
          section("Options for reading a table", flags.of_reader) +
          section("Common options", flags.common);
  if (flags.common.empty()) return text;
  return text + "\nA method's own options are listed by 'causant methods NAME'.\n";
}

}  // namespace cli
