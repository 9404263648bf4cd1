#include "density/saved_options.hpp"

#include "base/option_spec.hpp"

namespace causant::density {
namespace {

// An option is one text or a list, and either reads back as what it was.
Fields saved_option(const std::string& key, const OptionValue& value) {
  Fields fields;
  fields.set("key", key);
  const auto* handle = std::get_if<OptionHandle>(&value);
  const bool is_list = !handle && value.index() > 2;
  const OptionValue text = OptionSpec{key, is_list ? OptionType::texts : OptionType::text}.checked(
      handle ? handle->text : value);
  if (is_list) {
    fields.set("texts", std::get<std::vector<std::string>>(text));
  } else {
    fields.set("text", std::get<std::string>(text));
  }
  return fields;
}

OptionValue load_option(const Fields& fields) {
  if (fields.has("text")) return fields.get<std::string>("text");
  const std::span<const std::string> texts = fields.texts("texts");
  return std::vector(texts.begin(), texts.end());
}

}  // namespace

std::vector<Fields> saved_options(const Options& options) {
  std::vector<Fields> parts;
  parts.reserve(options.values.size());
  for (const auto& [key, value] : options.values) parts.push_back(saved_option(key, value));
  return parts;
}

Options load_options(std::span<const Fields> parts) {
  Options options;
  for (const Fields& part : parts) options.values[part.get<std::string>("key")] = load_option(part);
  return options;
}

}  // namespace causant::density
