// The fitted values of a model, by name: what a kind of model writes, and reads back with checks.
#pragma once

#include <algorithm>
#include <cmath>
#include <variant>

#include "base/error.hpp"

namespace causant {

template <class... Parts>
[[noreturn]] void fail_damaged(const Parts&... reason) {
  fail(Status::bad_data, "the model is damaged: ", reason...);
}

class Fields {
 public:
  using Value =
      std::variant<std::int64_t, double, std::string, std::vector<std::int16_t>,
                   std::vector<std::int32_t>, std::vector<std::int64_t>, std::vector<float>,
                   std::vector<double>, std::vector<std::string>, std::vector<Fields>>;
  struct Entry;

  Fields();
  Fields(const Fields& other);
  Fields(Fields&& other) noexcept;
  Fields& operator=(Fields other) noexcept;
  ~Fields();

  // A key is set once.
  void set(std::string key, Value value);
  const std::vector<Entry>& entries() const { return entries_; }
  bool has(std::string_view key) const { return find(key) != nullptr; }

  // Each reader fails, naming the key, if the value is absent or is not as asked.
  template <class T>
  const T& get(std::string_view key) const {
    const T* value = std::get_if<T>(find(key));
    if (!value) fail_damaged(in_quotes(key), " is absent or has the wrong type");
    return *value;
  }
  std::int64_t integer(std::string_view key, std::int64_t lowest, std::int64_t highest) const;
  // Finite numbers.
  template <class T>
  const std::vector<T>& numbers(std::string_view key) const {
    const auto& values = get<std::vector<T>>(key);
    if (!std::ranges::all_of(values, [](T value) { return std::isfinite(value); })) {
      fail_damaged(in_quotes(key), " holds a number that is not finite");
    }
    return values;
  }
  template <class T>
  const std::vector<T>& numbers(std::string_view key, std::size_t count) const {
    const auto& values = numbers<T>(key);
    if (values.size() != count) {
      fail_damaged(in_quotes(key), " holds ", values.size(), " numbers, not ", count);
    }
    return values;
  }
  // An empty list has no type in the file, so these two accept either.
  std::span<const std::string> texts(std::string_view key) const;
  std::span<const Fields> parts(std::string_view key) const;
  // The only part in the list.
  const Fields& part(std::string_view key) const;

 private:
  const Value* find(std::string_view key) const;

  std::vector<Entry> entries_;
};

struct Fields::Entry {
  std::string key;
  Value value;
};

}  // namespace causant
