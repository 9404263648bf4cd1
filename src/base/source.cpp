#include "base/source.hpp"

#include "base/text.hpp"

namespace causant {
namespace {

// The call checks the option later, so any reading of it will do here.
std::vector<std::string> entries_in(const OptionValue& value) {
  if (const auto* texts = std::get_if<std::vector<std::string>>(&value)) return *texts;
  if (const auto* number = std::get_if<std::int64_t>(&value)) return {to_text(*number)};
  std::vector<std::string> entries;
  if (const auto* text = std::get_if<std::string>(&value)) {
    entries = split(*text, ',');
    entries.push_back(*text);
  } else if (const auto* numbers = std::get_if<std::vector<std::int64_t>>(&value)) {
    for (const std::int64_t number : *numbers) entries.push_back(to_text(number));
  }
  return entries;
}

}  // namespace

std::vector<std::string> Source::names_with(const Table& table) const {
  std::vector<std::string> all = names;
  const std::set<std::string_view> known(names.begin(), names.end());
  for (const ColumnPtr& column : table.columns()) {
    if (!known.contains(column->name)) all.push_back(column->name);
  }
  return all;
}

Source Source::naming(const Options& options) const {
  Source source = *this;
  for (const std::string_view key :
       {"columns", "include", "exclude", "categorical", "ordinal", "na", "target", "time", "group",
        "groups", "by", "bandwidths"}) {
    const auto given = options.values.find(key);
    if (given == options.values.end()) continue;
    for (const std::string& entry : entries_in(given->second)) {
      if (key != "na") source.named.insert(entry);
      for (std::size_t end = entry.find('='); end != std::string::npos;
           end = entry.find('=', end + 1)) {
        source.named.emplace(trim(std::string_view(entry).substr(0, end)));
      }
    }
  }
  return source;
}

}  // namespace causant
