// Observations that are intervals of the unit line. A discrete value fills [F(x-), F(x)], a
// censored one [F(x), 1], and a continuous one is a point.
#pragma once

#include "base/array.hpp"
#include "copula/pair/pair_copula.hpp"

namespace causant::copula {

struct Cell {
  Batch high;
  Batch low;  // Unset unless some lane is wide.
  bool is_wide = false;

  Batch middle() const { return is_wide ? (high + low) * 0.5 : high; }
};

// A column of cells. Past the last row, that row repeats.
using Levels = std::vector<Cell>;
// `low` may be empty.
Levels levels_of(std::span<const double> high, std::span<const double> low = {});
Array<double> middles(const Levels& levels, std::size_t rows);
Levels take_rows(const Levels& levels, std::span<const Row> rows);

struct RowWeights {
  // Scaled to sum to Kish's effective count. Empty `weights` are equal.
  RowWeights(std::size_t rows, std::span<const double> weights);

  std::size_t rows;
  double count;
  Array<double> unequal;       // Empty if they are equal.
  std::vector<Batch> batches;  // 0 past the last row.
};

struct CellsWanted {
  // The copula's mean density over the rectangle.
  Batch* log_density = nullptr;
  Cell* first = nullptr;   // Of U given V.
  Cell* second = nullptr;  // Of V given U.
};

// The cells lie in the interior, but for the ends of wide ones. Those that it writes stay 2⁻⁵³
// from both ends.
void evaluate_cells(const PairCopula& copula, const Cell& u, const Cell& v,
                    const CellsWanted& wanted);
// The other variable's quantile at p, when the one on `side` lies in `given`.
Batch invert_in_cell(const PairCopula& copula, Given side, const Cell& given, const Batch& p);

}  // namespace causant::copula
