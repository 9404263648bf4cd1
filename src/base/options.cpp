#include "base/options.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace causant {

void Options::add_text(std::string_view text) {
  std::string spaced(text);
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return c == ';' || c == '\t' || c == '\n'; }, ' ');
  auto extended = values;  // A failure leaves the options as they were.
  for (const std::string& setting : split(spaced, ' ')) {
    if (setting.empty()) continue;
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      fail(Status::invalid_argument, "options: ", in_quotes(setting), " is not key=value");
    }
    extended[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  values = std::move(extended);
}

Options Options::from_text(std::string_view text) {
  Options options;
  options.add_text(text);
  return options;
}

}  // namespace causant
