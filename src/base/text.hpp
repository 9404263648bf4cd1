// Building and reading text without the locale, which belongs to the host.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace causant {

// The shortest text that reads back as the same double.
std::string to_text(double value);
// At most `digits` significant digits, for messages.
std::string rounded_text(double value, int digits = 3);
inline std::string_view to_text(std::string_view text) { return text; }
template <std::integral Integer>
std::string to_text(Integer value) {
  return std::to_string(value);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  ((text += to_text(parts)), ...);
  return text;
}

inline std::string in_quotes(std::string_view name) { return concat("'", name, "'"); }
std::string join(std::span<const std::string> parts, std::string_view separator);
// Splits at each separator and trims the parts. Empty text has no parts.
std::vector<std::string> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);

// Empty unless the whole text is one number.
std::optional<double> parse_real(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

// The candidate at the least edit distance, ignoring case.
std::string nearest_name(std::string_view name, std::span<const std::string> candidates);

}  // namespace causant
