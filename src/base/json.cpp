#include "base/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"

namespace causant {

// Takes the parser's events.
class Json::Builder {
 public:
  bool null() { return add(std::monostate()); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add(static_cast<double>(value)); }
  // The parser's own value went through the host's locale, whose point is also in the text.
  bool number_float(double value, std::string text) {
    const std::size_t point = text.find_first_not_of("0123456789+-eE");
    if (point != text.npos) text[point] = '.';
    return add(parse_real(text).value_or(value));
  }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open(List()); }
  bool start_object(std::size_t /*size*/) { return open(Object()); }
  bool end_array() { return close(); }
  bool end_object() { return close(); }
  bool key(std::string& key) {
    key_ = std::move(key);
    return true;
  }
  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                          const std::exception& error) {
    const std::string_view message = error.what();
    throw JsonError(std::string(message.substr(message.find(' ') + 1, 200)));
  }

  Json root;

 private:
  Json& next_place() {
    if (open_.empty()) return root;
    if (auto* list = std::get_if<List>(&open_.back()->value_)) return list->emplace_back();
    return std::get<Object>(open_.back()->value_)[key_];
  }

  bool add(decltype(value_) value) {
    next_place().value_ = std::move(value);
    return true;
  }

  bool open(decltype(value_) empty) {
    open_.push_back(&next_place());
    open_.back()->value_ = std::move(empty);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::vector<Json*> open_;
  std::string key_;
};

Json Json::parse(std::string_view text) {
  check_json_limits(text);
  Builder builder;
  nlohmann::json::sax_parse(text, &builder);
  return std::move(builder.root);
}

template <class T>
const T& Json::as(const char* wanted) const {
  if (const T* value = std::get_if<T>(&value_)) return *value;
  constexpr const char* kTypes[] = {"null",   "true or false", "a number",
                                    "a text", "a list",        "an object"};
  throw JsonError(concat(kTypes[value_.index()], " stands where ", wanted, " should"));
}

double Json::number() const { return as<double>("a number"); }

const std::string& Json::text() const { return as<std::string>("a text"); }

std::span<const Json> Json::items() const {
  return is_null() ? std::span<const Json>() : as<List>("a list");
}

std::size_t Json::key_count() const { return is_null() ? 0 : as<Object>("an object").size(); }

const Json& Json::at(std::size_t index) const {
  if (index < items().size()) return items()[index];
  throw JsonError(concat("a list has ", items().size(), " items, and needs ", index + 1));
}

const Json* Json::find(std::string_view key) const {
  if (key_count() == 0) return nullptr;
  const auto& object = std::get<Object>(value_);
  const auto found = object.find(key);
  return found == object.end() ? nullptr : &found->second;
}

const Json& Json::at(std::string_view key) const {
  if (const Json* value = find(key)) return *value;
  throw JsonError(concat("the key ", in_quotes(key), " is missing"));
}

// Setting up a dump() costs more than most values, so these avoid it where they can.
std::string json_of(double number) {
  if (!std::isfinite(number)) return "null";
  char digits[64];
  return {digits, nlohmann::detail::to_chars(digits, std::end(digits), number)};
}

std::string json_of(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return std::string(1, '"').append(text) + '"';
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

namespace {

std::string enclosed(char opening, std::span<const std::string> items, char closing, int depth) {
  std::string text(1, opening);
  const auto begin_line = [&](int level) {
    if (depth != kOneLine && !items.empty()) text.append(1, '\n').append(2 * level, ' ');
  };
  for (const std::string& item : items) {
    if (&item != items.data()) text += ',';
    begin_line(depth + 1);
    text += item;
  }
  begin_line(depth);
  text += closing;
  return text;
}

}  // namespace

std::string json_list(std::span<const std::string> items, int depth) {
  return enclosed('[', items, ']', depth);
}

std::string json_object(const JsonMembers& members, int depth) {
  std::vector<std::string> items;
  items.reserve(members.size());
  for (const auto& [key, value] : members) {
    items.push_back(json_of(key) + (depth == kOneLine ? ":" : ": ") + value);
  }
  return enclosed('{', items, '}', depth);
}

}  // namespace causant
