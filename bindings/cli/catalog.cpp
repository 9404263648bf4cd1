#include "catalog.hpp"

#include <algorithm>
#include <sstream>

#include "format.hpp"

namespace cli {
namespace {

// Of "a, b, c".
Texts listed_words(const std::string& list) {
  Texts words;
  std::istringstream text(list);
  for (std::string word; std::getline(text >> std::ws, word, ',');) words.push_back(word);
  return words;
}

}  // namespace

Catalog::Catalog() : list_(Result::of(causant_library_methods)) {
  const Result methods = list_.inner("methods");
  methods_ = {methods.texts("family"), methods.texts("name"), methods.texts("summary")};
  const Result options = list_.inner("options");
  options_ = {options.texts("family"), options.texts("method"), options.texts("key"),
              options.texts("type"),   options.texts("values"), options.texts("default"),
              options.texts("meaning")};
}

std::string Catalog::type_of(const std::string& key, const std::string& call,
                             const std::string& method) const {
  const std::string last = key.substr(key.rfind('.') + 1);
  std::string type;
  for (std::size_t i = 0; i < options_.key.size(); ++i) {
    if (options_.key[i] != last) continue;
    if (options_.method[i] == (options_.family[i] == "call" ? call : method))
      return options_.type[i];
    if (type.empty()) type = options_.type[i];
  }
  return type;
}

Texts Catalog::methods_of(const std::string& family) const {
  Texts names;
  for (std::size_t i = 0; i < methods_.name.size(); ++i) {
    if (methods_.family[i] == family) names.push_back(methods_.name[i]);
  }
  return names;
}

bool Catalog::has_method(const std::string& family, const std::string& name) const {
  return std::ranges::count(methods_of(family), name) > 0;
}

bool Catalog::belongs_to(const std::string& key, const std::string& call) const {
  for (std::size_t i = 0; i < options_.key.size(); ++i) {
    if (options_.key[i] == key && options_.family[i] == "call" && options_.method[i] == call) {
      return true;
    }
  }
  return false;
}

std::string Catalog::with_flags(const std::string& message) const {
  std::string shown;
  for (std::size_t begin = 0; begin < message.size();) {
    // A quoted name is one word, whatever it holds.
    const std::size_t closing = message[begin] == '\'' ? message.find('\'', begin + 1) : begin;
    const std::size_t end =
        std::min(message.find_first_of(" (=", closing == std::string::npos ? begin : closing),
                 message.size());
    const std::string word = message.substr(begin, end - begin);
    const bool starts_word = begin == 0 || message[begin - 1] != '=';
    const bool is_setting = starts_word && message[end] == '=' && !word.starts_with('-') &&
                            !word.starts_with('\'') && !type_of(word).empty();
    shown += is_setting ? flag_of(word) + " " : word + message.substr(end, 1);
    begin = end + 1;
  }
  return shown;
}

Flags Catalog::flags(const std::string& family, const std::string& method) const {
  Flags flags;
  for (std::size_t i = 0; i < options_.key.size(); ++i) {
    if (options_.family[i] != family || options_.method[i] != method) continue;
    const std::string& key = options_.key[i];
    const std::string& type = options_.type[i];
    // The library's own default is one thread.
    const std::string fallback = key == "threads" ? "0" : options_.fallback[i];
    const std::string accepts = (type == "handle" ? "file" : options_.values[i]) +
                                (fallback.empty() ? "" : "; default " + fallback);
    Flag& flag =
        flags.emplace_back(Flag{flag_of(key), "", options_.meaning[i] + " [" + accepts + "]"});
    if (type == "choice") flag.choices = listed_words(options_.values[i]);
    if (type == "method") flag.choices = methods_of(key == "test" ? "conditional_test" : key);
    if (type == "kernel") flag.choices = methods_of(type);
  }
  return flags;
}

std::string Catalog::overview() const {
  const Result families = list_.inner("families");
  const Texts names = families.texts("name");
  const auto family_title = [&](const std::string& family) {
    const std::size_t row = std::ranges::find(names, family) - names.begin();
    const std::string commands = families.texts("commands").at(row);
    return families.texts("title").at(row) + (commands.empty() ? "" : ", for " + commands);
  };
  std::string text;
  for (std::size_t i = 0; i < methods_.name.size(); ++i) {
    const std::string& family = methods_.family[i];
    if (i == 0 || family != methods_.family[i - 1]) {
      text.append(i ? "\n" : "").append(family_title(family)).append("\n");
    }
    text += glossary_entry(methods_.name[i], methods_.summary[i], 14);
  }
  return text + "\n'causant methods NAME' lists the options of one.\n";
}

std::string Catalog::details(const std::string& name) const {
  Texts entries;
  for (std::size_t i = 0; i < methods_.name.size(); ++i) {
    if (methods_.name[i] != name) continue;
    entries.push_back(paragraph(name + ": ", methods_.summary[i], 2) +
                      flag_lines(flags(methods_.family[i], name)));
  }
  if (entries.empty()) {
    throw Failure(kBadUsage,
                  "there is no method '" + name + "' (known: " + join(methods_.name, ", ") + ")");
  }
  return join(entries, "\n");
}

}  // namespace cli
