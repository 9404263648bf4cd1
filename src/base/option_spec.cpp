#include "base/option_spec.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"

namespace causant {
namespace {

std::optional<std::string> as_text(const OptionValue& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return to_text(*integer);
  if (const auto* real = std::get_if<double>(&value)) return to_text(*real);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return std::nullopt;
}

std::vector<std::string> as_texts(const OptionValue& value) {
  std::vector<std::string> texts;
  const auto add_numbers = [&](const auto* numbers) {
    if (!numbers) return;
    for (const auto number : *numbers) texts.push_back(to_text(number));
  };
  if (const auto* given = std::get_if<std::vector<std::string>>(&value)) return *given;
  if (const auto text = as_text(value)) return split(*text, ',');
  add_numbers(std::get_if<std::vector<std::int64_t>>(&value));
  add_numbers(std::get_if<std::vector<double>>(&value));
  return texts;
}

std::optional<std::int64_t> as_whole(std::optional<double> real) {
  if (!real || std::abs(*real) >= 0x1p63 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

std::optional<std::int64_t> as_flag(const std::string& text) {
  const std::string word = ascii_lower(text);
  if (word == "1" || word == "true" || word == "yes" || word == "on") return 1;
  if (word == "0" || word == "false" || word == "no" || word == "off") return 0;
  return std::nullopt;
}

std::optional<std::int64_t> as_bytes(const std::string& text) {
  constexpr std::array<std::string_view, 4> kUnits = {"kb", "mb", "gb", "tb"};
  const std::string lower = ascii_lower(text);
  double unit = 1;
  for (const std::string_view suffix : kUnits) {
    unit *= 1000;
    if (!lower.ends_with(suffix)) continue;
    const auto count = parse_real(trim(std::string_view(lower).substr(0, lower.size() - 2)));
    return count ? as_whole(std::round(*count * unit)) : std::nullopt;
  }
  return as_whole(parse_real(lower));
}

template <class Number>
Number in_range(const OptionSpec& spec, const std::string& text, std::optional<Number> number,
                std::string_view expected) {
  const std::string option = concat("option ", in_quotes(spec.key), " must be ");
  if (!number || !std::isfinite(static_cast<double>(*number))) {
    fail(Status::invalid_argument, option, expected, ", not ", in_quotes(text));
  }
  if (*number < spec.lowest) {
    fail(Status::invalid_argument, option, "at least ", spec.lowest, ", not ", text);
  }
  if (*number > spec.highest) {
    fail(Status::invalid_argument, option, "at most ", spec.highest, ", not ", text);
  }
  return *number;
}

}  // namespace

std::string_view type_name(OptionType type) {
  constexpr std::array<std::string_view, 11> kNames = {"flag",   "integer", "real",  "bytes",
                                                       "choice", "text",    "texts", "method",
                                                       "reals",  "kernel",  "handle"};
  return kNames[static_cast<std::size_t>(type)];
}

OptionValue OptionSpec::checked(const OptionValue& given) const {
  if (const auto* handle = std::get_if<OptionHandle>(&given)) {
    if (handle->kind == (type == OptionType::handle ? choices[0] : type_name(type))) return given;
    fail(Status::invalid_argument, "option ", in_quotes(key), " does not take a ", handle->kind);
  }
  if (type == OptionType::texts) return as_texts(given);
  if (type == OptionType::reals) {
    std::vector<double> numbers;
    for (const std::string& text : as_texts(given))
      numbers.push_back(in_range(*this, text, parse_real(text), "finite numbers"));
    if (numbers.empty()) fail(Status::invalid_argument, "option ", in_quotes(key), " is empty");
    return numbers.size() == 1 ? OptionValue(numbers[0]) : numbers;
  }
  const std::optional<std::string> text = as_text(given);
  if (!text)
    fail(Status::invalid_argument, "option ", in_quotes(key), " takes one value, not a list");
  switch (type) {
    case OptionType::flag:
      return in_range(*this, *text, as_flag(*text), "true or false");
    case OptionType::integer: {
      const auto integer = parse_integer(*text);
      return in_range(*this, *text, integer ? integer : as_whole(parse_real(*text)), "an integer");
    }
    case OptionType::real:
      return in_range(*this, *text, parse_real(*text), "a finite number");
    case OptionType::bytes:
      return in_range(*this, *text, as_bytes(*text), "a size such as 500MB or 2GB");
    case OptionType::choice:
      if (std::find(choices.begin(), choices.end(), *text) == choices.end()) {
        fail(Status::invalid_argument, "option ", in_quotes(key), " must be one of ",
             join(choices, ", "), "; not ", in_quotes(*text));
      }
      return *text;
    default:
      return *text;
  }
}

OptionSpec choice_option(std::string key, std::vector<std::string> choices, std::string meaning) {
  OptionSpec spec{std::move(key), OptionType::choice, choices.front(), std::move(meaning)};
  spec.choices = std::move(choices);
  return spec;
}

OptionSpec handle_option(std::string key, std::string kind, std::string meaning) {
  OptionSpec spec{std::move(key), OptionType::handle, "", std::move(meaning)};
  spec.choices = {std::move(kind)};
  return spec;
}

OptionSpecs operator+(OptionSpecs left, const OptionSpecs& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

OptionSpecs common_options() {
  return {
      {"seed", OptionType::integer, "0", "Keys every random choice."},
      {"threads", OptionType::integer, "1",
       "Threads to work on; 0 means one for each core. Results do not depend on it.", 0},
      {"memory_limit", OptionType::bytes, "0",
       "Bound on working memory, beyond the data; 0 means none.", 0},
      choice_option("missing", {"error", "drop"},
                    "What a missing or infinite cell does: fail, or drop its row test by test. "
                    "Unless it is set, analyze drops."),
  };
}

}  // namespace causant
