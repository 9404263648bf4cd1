#include "base/result.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace causant {

void Result::set(std::string_view key, Value value) {
  for (Entry& entry : entries_) {
    if (entry.first == key) {
      entry.second = std::move(value);
      return;
    }
  }
  entries_.emplace_back(key, std::move(value));
}

void Result::set(std::string_view key, Result nested) {
  set(key, Value(std::make_shared<const Result>(std::move(nested))));
}

void Result::set_records(std::string_view key, Result fields) {
  set(key, Value(Records{std::make_shared<const Result>(std::move(fields))}));
}

void Result::warn(std::string message) {
  // Each is compared with all before it.
  constexpr std::size_t kMostWarnings = 10000;
  if (warnings_.size() == kMostWarnings) warnings_.emplace_back("further warnings are left out");
  if (warnings_.size() > kMostWarnings) return;
  if (std::find(warnings_.begin(), warnings_.end(), message) == warnings_.end()) {
    warnings_.push_back(std::move(message));
  }
}

const Result::Value* Result::find(std::string_view key) const {
  for (const Entry& entry : entries_) {
    if (entry.first == key) return &entry.second;
  }
  return nullptr;
}

const Result::Value& Result::at(std::string_view key) const {
  if (const Value* value = find(key)) return *value;
  std::vector<std::string> keys;
  keys.reserve(entries_.size());
  for (const Entry& entry : entries_) keys.push_back(entry.first);
  fail(Status::invalid_argument, "the result has no key ", in_quotes(key), "; the nearest is ",
       in_quotes(nearest_name(key, keys)));
}

}  // namespace causant
