#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

namespace cli {
namespace {

// Splits at commas. A name that holds one goes in double quotes.
void append_list(Texts& list, const std::string& text) {
  std::string item;
  bool is_quoted = false;
  for (const char letter : text + ",") {
    if (letter == '"' && (is_quoted || item.empty())) {
      is_quoted = !is_quoted;
    } else if (letter == ',' && !is_quoted) {
      if (!CLI::detail::trim(item).empty()) list.push_back(item);
      item.clear();
    } else if (letter != ' ' || !item.empty()) {
      item += letter;
    }
  }
  if (is_quoted) throw Failure(kBadUsage, "a quote in '" + text + "' is not closed");
}

bool is_flag_value(const std::string& word) {
  const std::set<std::string> values = {"true", "false", "yes", "no", "on", "off", "1", "0"};
  return values.contains(CLI::detail::to_lower(word));
}

bool is_own_flag(const Command& command, const std::string& flag) {
  return flag == "--help" || flag == "--version" ||
         std::ranges::count(command.parameters, flag, &Parameter::name) > 0;
}

std::string method_among(const Texts& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->starts_with("--method=")) return word->substr(word->find('=') + 1);
    if (*word == "--method" && word + 1 != words.end()) return word[1];
  }
  return "";
}

// Moves each --key that is not the command's own to `options`, and returns the other words. The
// library checks them, so a new method needs no change here.
Texts take_library_options(const Texts& words, const Command& command, const Catalog& catalog,
                           std::map<std::string, Texts>& options) {
  const std::string method = method_among(words);
  Texts rest;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      rest.insert(rest.end(), word, words.end());
      break;
    }
    const std::size_t equals = word->find('=');
    const std::string flag = word->substr(0, equals);
    if (!flag.starts_with("--") || is_own_flag(command, flag)) {
      rest.push_back(*word);
      continue;
    }
    std::string key = flag.substr(2);
    std::replace(key.begin(), key.end(), '-', '_');
    const std::string type = catalog.type_of(key, command.name, method);
    const bool has_next = word + 1 != words.end() && !word[1].starts_with("--");
    std::string value = "true";
    if (equals != std::string::npos) {
      value = word->substr(equals + 1);
    } else if (has_next && (type != "flag" || is_flag_value(word[1]))) {
      value = *++word;
    } else if (type != "flag") {
      throw Failure(kBadUsage,
                    type.empty() ? "there is no option " + flag : flag + " needs a value");
    }
    if (key == "do") {
      // Equations have commas and quotes of their own, so the library splits them.
      options[key].push_back(value);
    } else if (type == "texts") {
      append_list(options[key], value);
    } else {
      options[key] = {value};
    }
  }
  return rest;
}

std::string help_footer(const Command& command, const Catalog& catalog) {
  std::string footer;
  Texts calls = {command.name};
  calls.insert(calls.end(), command.calls.begin(), command.calls.end());
  for (const std::string& call : calls) {
    const std::string lines = catalog.option_lines("call", call, "read");
    if (!lines.empty())
      footer.append("Options of ").append(call).append(":\n").append(lines).append("\n");
  }
  if (std::ranges::count(command.parameters, "table", &Parameter::name) > 0) {
    footer += "Options for reading the table:\n" + catalog.option_lines("call", "read") + "\n";
  }
  return footer + "Options of every command:\n" + catalog.option_lines("call", "common") +
         "\nA method's own options are listed by 'causant methods NAME'.\n\n" +
         "Example:\n  causant " + command.name + " " + command.example;
}

void define(CLI::App& app, const Parameter& parameter, std::map<std::string, Texts>& given) {
  const auto keep = [&given, &parameter](const std::string& text) {
    if (parameter.shape == Parameter::kColumns) {
      append_list(given[parameter.key()], text);
      if (given[parameter.key()].empty()) given.erase(parameter.key());
    } else if (!text.empty() || parameter.is_required) {
      given[parameter.key()].push_back(text);
    }
  };
  if (parameter.shape == Parameter::kFlag) {
    app.add_flag_callback(
        parameter.name, [keep] { keep("true"); }, parameter.meaning);
    return;
  }
  CLI::Option* option = app.add_option(parameter.name)
                            ->description(parameter.meaning)
                            ->required(parameter.is_required)
                            ->each(keep);
  if (parameter.shape == Parameter::kColumns) {
    option->description(parameter.meaning + ": one column, or several with commas")
        ->type_name("COLUMNS")
        ->take_all();
    return;
  }
  option->type_name(parameter.shape == Parameter::kValue ? "TEXT" : "FILE");
  if (parameter.shape == Parameter::kInputs)
    option->expected(1, -1)->allow_extra_args()->take_all();
}

}  // namespace

Arguments parse_arguments(Texts words, const Commands& commands, const Catalog& catalog) {
  Arguments arguments;
  CLI::App app("Dependence measures, independence tests and causal graphs.", "causant");
  app.set_version_flag("--version", std::string("causant ") + causant_library_version());
  app.require_subcommand(0, 1);
  const auto named = std::ranges::find_first_of(words, commands, {}, {}, &Command::name);
  for (const Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    if (named == words.end() || *named != command.name) continue;
    arguments.command = &command;
    parser->footer(help_footer(command, catalog));
    for (const Parameter& parameter : command.parameters)
      define(*parser, parameter, arguments.parameters);
  }
  app.footer("Start with 'causant analyze table.csv'. 'causant COMMAND --help' lists its options.");

  words = take_library_options(words, arguments.command ? *arguments.command : Command(), catalog,
                               arguments.options);
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.answer = app.help();
    return arguments;
  } catch (const CLI::CallForVersion& version) {
    arguments.answer = version.what() + std::string("\n");
    return arguments;
  } catch (const CLI::ParseError& failure) {
    // A misspelt flag will have taken the next word for its value.
    for (const auto& [key, values] : arguments.options) {
      if (catalog.type_of(key).empty()) throw Failure(kBadUsage, "there is no option --" + key);
    }
    throw Failure(kBadUsage, failure.what() + std::string("; see --help"));
  }
  if (!arguments.command) {
    throw Failure(kBadUsage, "name a command, as in 'causant analyze table.csv'; see --help");
  }
  return arguments;
}

}  // namespace cli
