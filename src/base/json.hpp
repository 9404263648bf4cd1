// Reading and writing JSON. nlohmann's own tree allocates in its destructor, which ends the process
// when memory runs out, so only its parser and its scalars are used.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace causant {

// Bad syntax, or a value that is absent or of another type.
struct JsonError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Json {
 public:
  static Json parse(std::string_view text);

  bool is_null() const { return std::holds_alternative<std::monostate>(value_); }
  double number() const;
  const std::string& text() const;
  // Null is an empty list, or an empty object.
  std::span<const Json> items() const;
  std::size_t key_count() const;
  const Json& at(std::size_t index) const;
  const Json& at(std::string_view key) const;
  const Json* find(std::string_view key) const;

 private:
  class Builder;
  using List = std::vector<Json>;
  using Object = std::map<std::string, Json, std::less<>>;

  template <class T>
  const T& as(const char* wanted) const;

  std::variant<std::monostate, bool, double, std::string, List, Object> value_;
};

// Each gives JSON text. NaN and infinities become null, and bytes that are not UTF-8 become U+FFFD.
std::string json_of(double number);
std::string json_of(std::string_view text);
std::string json_of(std::integral auto number) { return std::to_string(number); }

// The items and values are JSON text. With a `depth`, each has its own line, indented from there.
inline constexpr int kOneLine = -1;
using JsonMembers = std::vector<std::pair<std::string, std::string>>;
std::string json_list(std::span<const std::string> items, int depth = kOneLine);
std::string json_object(const JsonMembers& members, int depth = kOneLine);

template <class Values>
std::string json_list_of(const Values& values, int depth = kOneLine) {
  std::vector<std::string> items;
  items.reserve(values.size());
  for (const auto& value : values) items.push_back(json_of(value));
  return json_list(items, depth);
}

}  // namespace causant
