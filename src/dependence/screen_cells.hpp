// The results of a screen's pairs, and the forms that a Result gives them in.
#pragma once

#include "dependence/null/choice.hpp"

namespace causant {

class ScreenCells {
 public:
  ScreenCells(std::vector<std::string> names, std::optional<std::size_t> target, bool is_symmetric);

  // In the first direction, x is the target, or is not after y. A pair that was not tested has no
  // outcome. Threads may set different pairs at once.
  void set(std::uint32_t x, std::uint32_t y, std::int64_t rows, const Outcome* outcome);

  // Each sets the q-values.
  void correct(std::string_view correction);
  void correct(const FamilyMaximum& maximum);

  // Writes names, the matrices, pairs and, from each column's details and warnings, columns.
  void write(std::span<const Result> columns, Result& result) const;

 private:
  static constexpr double kUntested = std::numeric_limits<double>::quiet_NaN();

  struct Cell {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::int64_t rows = 0;
    double value = kUntested;
    double effect = kUntested;
    double p = kUntested;
    double log_p = kUntested;
    double q = kUntested;
    const char* null = nullptr;  // Null if it was not tested.
    double standardised = 0;
  };

  template <class T>
  Grid<T> grid(T Cell::*field) const;
  void write_pairs(Result& result) const;

  std::vector<std::string> names_;
  std::optional<std::size_t> target_;
  std::size_t directions_;
  std::vector<Cell> cells_;
};

}  // namespace causant
