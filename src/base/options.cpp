#include "base/options.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant {

void Options::add_text(std::string_view text) {
  limits::kOptionBytes.check(text.size());
  std::string spaced(text);
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return c == ';' || c == '\t' || c == '\n'; }, ' ');
  auto extended = values;  // A failure leaves the options as they were.
  std::set<std::string> keys;
  for (std::string_view rest = trim(spaced); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    const std::string setting(trim(word));
    rest = trim(rest.substr(word.size()));
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      fail(Status::invalid_argument, "options: ", in_quotes(setting), " is not key=value");
    }
    const std::string key = setting.substr(0, equals);
    if (!keys.insert(key).second) {
      fail(Status::invalid_argument, "options: ", in_quotes(key),
           " is given twice; a list has commas between its items");
    }
    extended[key] = setting.substr(equals + 1);
    limits::kOptionKeys.check(extended.size());
  }
  values = std::move(extended);
}

Options Options::from_text(std::string_view text) {
  Options options;
  options.add_text(text);
  return options;
}

}  // namespace causant
