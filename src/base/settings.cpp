#include "base/settings.hpp"

#include <algorithm>

#include "base/context.hpp"
#include "base/error.hpp"
#include "base/result.hpp"

namespace causant {
namespace {

const OptionSpec* find_spec(const OptionSpecs& specs, std::string_view key) {
  const auto found = std::find_if(specs.begin(), specs.end(),
                                  [&](const OptionSpec& spec) { return spec.key == key; });
  return found == specs.end() ? nullptr : &*found;
}

}  // namespace

Settings::Settings(const Options& options, const OptionSpecs& specs, std::string_view owner) {
  for (const auto& [key, value] : options.values) {
    if (const OptionSpec* spec = find_spec(specs, key)) {
      values_[key] = spec->checked(value);
      continue;
    }
    const OptionSpecs common = common_options();
    if (find_spec(common, key)) continue;
    const std::size_t dot = key.find('.');
    const OptionSpec* outer = find_spec(specs, std::string_view(key).substr(0, dot));
    if (outer && outer->type == OptionType::method) {
      if (find_spec(common, std::string_view(key).substr(dot + 1))) {
        fail(Status::invalid_argument, "option ", in_quotes(key),
             " holds for the whole call: write ", in_quotes(key.substr(dot + 1)));
      }
      inner_values_[key] = value;
      continue;
    }
    std::vector<std::string> known;
    for (const OptionSpec& spec : specs + common) known.push_back(spec.key);
    fail(Status::invalid_argument, owner, " has no option ", in_quotes(key), "; the nearest is ",
         in_quotes(nearest_name(key, known)));
  }
  for (const OptionSpec& spec : specs) {
    if (!has(spec.key) && !spec.fallback.empty()) values_[spec.key] = spec.checked(spec.fallback);
  }
}

const OptionValue& Settings::at(std::string_view key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) fail(Status::internal, "option ", in_quotes(key), " is unset");
  return found->second;
}

std::int64_t Settings::integer(std::string_view key) const {
  return std::get<std::int64_t>(at(key));
}

double Settings::real(std::string_view key) const { return std::get<double>(at(key)); }

const std::string& Settings::text(std::string_view key) const {
  return std::get<std::string>(at(key));
}

std::vector<double> Settings::reals(std::string_view key) const {
  if (!has(key)) return {};
  if (const auto* list = std::get_if<std::vector<double>>(&at(key))) return *list;
  return {real(key)};
}

std::vector<std::string> Settings::texts(std::string_view key) const {
  return has(key) ? std::get<std::vector<std::string>>(at(key)) : std::vector<std::string>();
}

Options Settings::inner(std::string_view key) const {
  const std::string prefix = concat(key, ".");
  Options options;
  for (const auto& [dotted, value] : inner_values_) {
    if (dotted.starts_with(prefix)) options.values[dotted.substr(prefix.size())] = value;
  }
  return options;
}

void Settings::describe(Result& settings) const {
  for (const auto& entry : values_) {
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (std::is_same_v<Value, OptionHandle>) {
            settings.set(entry.first, value.text);
          } else {
            settings.set(entry.first, value);
          }
        },
        entry.second);
  }
}

void record_settings(const Settings& settings, const Context& context, Result& result,
                     const Result* also_used) {
  Result used;
  settings.describe(used);
  if (also_used) {
    for (const auto& [key, value] : also_used->entries()) used.set(key, value);
  }
  context.describe(used);
  if (settings.texts("groups").size() > 1) used.set("groups", std::string("a label for each row"));
  result.set("settings", std::move(used));
}

}  // namespace causant
