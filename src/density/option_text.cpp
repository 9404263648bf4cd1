#include "density/option_text.hpp"

#include <cmath>

#include "base/error.hpp"
#include "numeric/batch/batch.hpp"

namespace causant::density {

std::size_t column_position(std::span<const std::string> names, std::string_view name,
                            std::string_view option) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  const auto number = static_cast<std::size_t>(parse_integer(name).value_or(-1));
  if (number < names.size()) return number;
  fail(Status::invalid_argument, "option ", in_quotes(option), ": there is no column ",
       in_quotes(name), "; the nearest is ", in_quotes(nearest_name(name, names)));
}

Assignment assignment(std::span<const std::string> names, std::string_view text,
                      std::string_view option) {
  std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    fail(Status::invalid_argument, "option ", in_quotes(option),
         " takes entries of the form column=value, not ", in_quotes(text));
  }
  for (std::size_t at = equals; at != std::string_view::npos; at = text.find('=', at + 1)) {
    if (std::ranges::find(names, text.substr(0, at)) == names.end()) continue;
    equals = at;
    break;
  }
  return {column_position(names, text.substr(0, equals), option),
          std::string(text.substr(equals + 1))};
}

double real_in(std::string_view text, std::string_view option) {
  const auto value = parse_real(trim(text));
  if (!value || !std::isfinite(*value)) {
    fail(Status::invalid_argument, "option ", in_quotes(option), " needs a finite number, not ",
         in_quotes(text));
  }
  return *value;
}

std::vector<double> reals_of(const Settings& settings, std::string_view option) {
  std::vector<double> values;
  for (const std::string& text : settings.texts(option)) values.push_back(real_in(text, option));
  return values;
}

Bounds interval_in(std::string_view text, std::string_view option) {
  const std::size_t colon = text.find(':');
  const auto end = [&](std::string_view part, double open) {
    return trim(part).empty() || parse_real(trim(part)) == open ? open : real_in(part, option);
  };
  if (colon != std::string_view::npos) {
    const Bounds interval = {end(text.substr(0, colon), -HUGE_VAL),
                             end(text.substr(colon + 1), HUGE_VAL)};
    if (interval.low < interval.high) return interval;
  }
  fail(Status::invalid_argument, "option ", in_quotes(option),
       " needs low:high with low below high, not ", in_quotes(text));
}

GivenValue given_value(const std::string& name, std::span<const std::string> labels,
                       const std::string& text) {
  const auto coded = [&](const std::string& part) {
    if (labels.empty() || part.empty()) return part;
    const auto found = std::ranges::find(labels, part);
    if (found != labels.end()) return to_text(found - labels.begin());
    fail(Status::invalid_argument, "option 'given': ", in_quotes(name), " has no label ",
         in_quotes(part), "; the nearest is ", in_quotes(nearest_name(part, labels)));
  };
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos || std::ranges::count(labels, text) > 0) {
    const double value = real_in(coded(text), "given");
    return {{value, value}};
  }
  return {interval_in(concat(coded(text.substr(0, colon)), ":", coded(text.substr(colon + 1))),
                      "given")};
}

std::vector<double> quantile_levels(const Settings& settings) {
  const std::vector<double> levels = reals_of(settings, "levels");
  if (levels.size() > Batch::kSize ||
      std::ranges::any_of(levels, [](double p) { return p <= 0 || p >= 1; })) {
    fail(Status::invalid_argument, "option 'levels' takes at most ", Batch::kSize,
         " numbers, each above 0 and below 1");
  }
  return levels;
}

}  // namespace causant::density
