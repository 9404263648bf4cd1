#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

#include "help.hpp"

namespace cli {
namespace {

// Splits at commas. A name that holds one goes in double quotes, within which "" is a quote.
void append_list(Texts& list, const std::string& text) {
  std::string item;
  bool is_quoted = false;
  for (std::size_t k = 0; k <= text.size(); ++k) {
    const char letter = k < text.size() ? text[k] : ',';
    if (letter == '"' && is_quoted && text[k + 1] == '"') {
      item += text[k++];
    } else if (letter == '"' && (is_quoted || item.empty())) {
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

// A single name needs no quotes, but may have them as in a list.
std::string single_name(const std::string& text) {
  Texts names;
  if (text.size() > 2 && text.starts_with('"') && text.ends_with('"')) append_list(names, text);
  return names.size() == 1 ? names[0] : text;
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
    if (!flag.starts_with("--")) {
      rest.push_back(*word);
      continue;
    }
    std::string key = flag.substr(2);
    if (is_own_flag(command, flag_of(key))) {
      rest.push_back(flag_of(key) + word->substr(flag.size()));
      continue;
    }
    std::ranges::replace(key, '-', '_');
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
    } else if (type == "reals" && options.contains(key)) {
      options[key].front() += "," + value;
    } else {
      options[key] = {type == "text" ? single_name(value) : value};
    }
  }
  return rest;
}

void define(CLI::App& app, const Parameter& parameter, std::map<std::string, Texts>& given) {
  const auto keep = [&given, &parameter](const std::string& text) {
    Texts& values = given[parameter.key()];
    if (parameter.shape != Parameter::kColumns && parameter.shape != Parameter::kInputs)
      values.clear();
    if (parameter.shape == Parameter::kColumns) {
      append_list(values, text);
    } else if (!text.empty() || parameter.is_required) {
      values.push_back(parameter.shape == Parameter::kColumn ? single_name(text) : text);
    }
    if (values.empty()) given.erase(parameter.key());
  };
  if (parameter.shape == Parameter::kFlag) {
    app.add_flag_callback(parameter.name, [keep] { keep("true"); });
    return;
  }
  CLI::Option* option = app.add_option(parameter.name)->required(parameter.is_required)->each(keep);
  if (parameter.shape == Parameter::kInputs) option->expected(1, -1)->allow_extra_args();
  if (parameter.shape == Parameter::kInputs || !parameter.is_positional()) option->take_all();
}

// Null if the words name none. Options may stand before it.
const Command* named_command(const Texts& words, const Commands& commands) {
  const auto named = std::ranges::find_first_of(words, commands, {}, {}, &Command::name);
  if (named != words.begin() && !words.front().starts_with('-'))
    throw Failure(kBadUsage, "there is no command '" + words.front() + "'; see --help");
  return named == words.end() ? nullptr : &*std::ranges::find(commands, *named, &Command::name);
}

}  // namespace

Arguments parse_arguments(Texts words, const Commands& commands, const Catalog& catalog) {
  Arguments arguments{words};
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  CLI::App app;
  app.set_version_flag("--version", std::string("causant ") + causant_library_version());
  arguments.command = named_command(words, commands);
  if (arguments.command) {
    CLI::App* parser = app.add_subcommand(arguments.command->name);
    for (const Parameter& parameter : arguments.command->parameters)
      define(*parser, parameter, arguments.parameters);
  }

  words = take_library_options(words, arguments.command ? *arguments.command : Command(), catalog,
                               arguments.options);
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.answer =
        arguments.command ? command_help(*arguments.command, catalog) : general_help(commands);
    return arguments;
  } catch (const CLI::CallForVersion& version) {
    arguments.answer = version.what() + std::string("\n");
    return arguments;
  } catch (const CLI::ParseError& failure) {
    // A misspelt flag will have taken the next word for its value.
    for (const auto& [key, values] : arguments.options) {
      if (catalog.type_of(key).empty())
        throw Failure(kBadUsage, "there is no option " + flag_of(key));
    }
    throw Failure(kBadUsage, failure.what() + std::string("; see --help"));
  }
  if (!arguments.command) {
    throw Failure(kBadUsage, "name a command, as in 'causant analyze table.csv'; see --help");
  }
  return arguments;
}

}  // namespace cli
