// Small tables, seeded draws and matchers for the core's tests.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

using Values = std::vector<double>;

inline ColumnPtr column_of(std::string name, const Values& values, Kind kind = Kind::continuous) {
  return numeric_column(std::move(name), Array<double>(values.begin(), values.end()), kind);
}

// Columns named "0", "1" and so on.
inline Table table_of(const std::vector<Values>& columns, Kind kind = Kind::continuous) {
  std::vector<ColumnPtr> made;
  made.reserve(columns.size());
  for (const Values& values : columns)
    made.push_back(column_of(to_text(made.size()), values, kind));
  return Table(std::move(made));
}

// draw(0), draw(1), ...
template <class Draw>
Values values_of(std::size_t n, const Draw& draw) {
  Values values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = draw(i);
  return values;
}

inline Values normals(std::size_t n, RandomStream& random) {
  return values_of(n, [&](std::size_t) { return random.normal(); });
}

inline Values cauchys(std::size_t n, RandomStream& random) {
  return values_of(n, [&](std::size_t) { return std::tan(std::numbers::pi * random.uniform()); });
}

inline Array<Row> shuffled_rows(std::size_t n, RandomStream& random) {
  Array<Row> rows(n);
  std::iota(rows.begin(), rows.end(), 0);
  random.shuffle(rows);
  return rows;
}

// Whether `call` throws an Error with this status and with `part` in its message.
template <class Call>
testing::AssertionResult refuses(const Call& call, Status status, std::string_view part) {
  try {
    call();
  } catch (const Error& error) {
    if (error.status() == status &&
        std::string_view(error.what()).find(part) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "status " << static_cast<int>(error.status()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "it was not refused";
}

inline bool warns(const Result& result, std::string_view part) {
  return join(result.warnings(), "\n").find(part) != std::string::npos;
}

}  // namespace causant
