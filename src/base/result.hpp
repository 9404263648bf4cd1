// What a call returns: named values in the order they were set, and warnings.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace causant {

// A list, or with `columns` > 0 a matrix stored row by row.
template <class T>
struct Grid {
  std::vector<T> cells;
  std::size_t columns = 0;
  std::size_t rows() const { return columns ? cells.size() / columns : cells.size(); }
};

class Result;
using ResultPtr = std::shared_ptr<const Result>;

// A result whose values are all arrays with the same number of rows: one record a row.
struct Records {
  ResultPtr fields;
};

// An object of a higher layer, such as a graph. `kind` is the noun of its C handle.
struct Handle {
  std::string kind;
  std::shared_ptr<const void> object;
};

class Result {
 public:
  // The order is that of the C ABI's type codes. Append only.
  using Value = std::variant<std::int64_t, double, std::string, Grid<std::int64_t>, Grid<double>,
                             Grid<std::string>, ResultPtr, Records, Handle>;
  using Entry = std::pair<std::string, Value>;

  // Setting a key again replaces its value.
  void set(std::string_view key, Value value);
  template <std::integral Integer>
  void set(std::string_view key, Integer value) {
    set(key, Value(static_cast<std::int64_t>(value)));
  }
  template <class T>
  void set(std::string_view key, std::vector<T> list) {
    set(key, Value(Grid<T>{std::move(list)}));
  }
  void set(std::string_view key, Result nested);
  void set_records(std::string_view key, Result fields);
  // A repeated warning is kept once.
  void warn(std::string message);

  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  const Value* find(std::string_view key) const;
  // Fails on an unknown key, naming the nearest.
  const Value& at(std::string_view key) const;
  template <class T>
  const T& get(std::string_view key) const {
    return std::get<T>(at(key));
  }

 private:
  std::vector<Entry> entries_;
  std::vector<std::string> warnings_;
};

// An object with the result's keys. Records become a list of objects, handles are left out, and
// NaN and infinities become null. "warnings" is always there at the top.
std::string to_json(const Result& result);

}  // namespace causant
