#include "base/model/fields.hpp"

namespace causant {

Fields::Fields() = default;
Fields::Fields(Fields&& other) noexcept = default;
Fields::~Fields() = default;

Fields& Fields::operator=(Fields other) noexcept {
  entries_.swap(other.entries_);
  return *this;
}

// libstdc++ 12 crashes if the copy constructor of this variant throws, so each Value is made anew.
Fields::Fields(const Fields& other) {
  entries_.reserve(other.entries_.size());
  for (const auto& [key, value] : other.entries_) {
    entries_.push_back({key, std::visit([](const auto& held) { return Value(held); }, value)});
  }
}

void Fields::set(std::string key, Value value) {
  if (has(key)) fail_damaged(in_quotes(key), " occurs twice");
  entries_.push_back({std::move(key), std::move(value)});
}

const Fields::Value* Fields::find(std::string_view key) const {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  return found == entries_.end() ? nullptr : &found->value;
}

std::int64_t Fields::integer(std::string_view key, std::int64_t lowest,
                             std::int64_t highest) const {
  const auto value = get<std::int64_t>(key);
  if (value < lowest || value > highest) {
    fail_damaged(in_quotes(key), " is ", value, ", outside ", lowest, " to ", highest);
  }
  return value;
}

std::span<const std::string> Fields::texts(std::string_view key) const {
  const auto* parts = std::get_if<std::vector<Fields>>(find(key));
  if (parts && parts->empty()) return {};
  return get<std::vector<std::string>>(key);
}

std::span<const Fields> Fields::parts(std::string_view key) const {
  const auto* texts = std::get_if<std::vector<std::string>>(find(key));
  if (texts && texts->empty()) return {};
  return get<std::vector<Fields>>(key);
}

const Fields& Fields::part(std::string_view key) const {
  const std::span<const Fields> list = parts(key);
  if (list.size() != 1) fail_damaged(in_quotes(key), " has ", list.size(), " parts, not 1");
  return list.front();
}

}  // namespace causant
