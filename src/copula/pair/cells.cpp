#include "copula/pair/cells.hpp"

#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

// A difference of probabilities cannot be told from 0 below this.
constexpr double kLeastProbability = 1e-18;

// As near to 0 as a double can come to 1, so that no tail weighs more than its mirror image.
Batch off_the_ends(const Batch& u) { return clamp(u, 0x1p-53, kLargest); }

// A cell whose narrow lanes are points: there a derivative is more exact than a difference.
struct Side {
  explicit Side(const Cell& cell) : ends{cell.high, cell.high}, width(0) {
    if (!cell.is_wide) return;
    const Batch middle = interior(cell.middle());
    const Batch slack = cell.high - cell.low - clamp(min(middle, 1 - middle) * 1e-4, 1e-11, 1);
    ends[0] = if_below(slack, 0, middle, cell.high);
    ends[1] = if_below(slack, 0, middle, cell.low);
    width = ends[0] - ends[1];
    has_points = any_below(slack, 0);
    count = 2;
  }

  Batch pick(const Batch& if_point, const Batch& if_wide) const {
    return if_below(width, 1e-300, if_point, if_wide);
  }
  bool is_wide() const { return count == 2; }

  Batch ends[2];  // High, then low.
  Batch width;
  bool has_points = true;
  int count = 1;
};

struct Corner {
  Batch cdf = 0, h1 = 0, h2 = 0;
};

}  // namespace

Levels levels_of(std::span<const double> high, std::span<const double> low) {
  Levels levels((high.size() + Batch::kSize - 1) / Batch::kSize);
  for (std::size_t k = 0; k < levels.size(); ++k) {
    Cell& cell = levels[k];
    cell.high = Batch(high, k * Batch::kSize);
    if (!low.empty()) {
      cell.low = Batch(low, k * Batch::kSize);
      cell.is_wide = any_below(cell.low - cell.high, 0);
    }
    if (!cell.is_wide) cell.high = interior(cell.high);
  }
  return levels;
}

Array<double> middles(const Levels& levels, std::size_t rows) {
  Array<double> values(rows);
  for (std::size_t k = 0; k < levels.size(); ++k)
    interior(levels[k].middle()).write(values, k * Batch::kSize);
  return values;
}

Levels take_rows(const Levels& levels, std::span<const Row> rows) {
  Array<double> high;
  Array<double> low;
  for (const Row row : rows) {
    const Cell& cell = levels[row / Batch::kSize];
    high.push_back(cell.high[row % Batch::kSize]);
    low.push_back(cell.is_wide ? cell.low[row % Batch::kSize] : high.back());
  }
  return levels_of(high, low);
}

RowWeights::RowWeights(std::size_t rows, std::span<const double> weights)
    : rows(rows),
      count(rows),
      unequal(weights.begin(), weights.end()),
      batches((rows + Batch::kSize - 1) / Batch::kSize, Batch(0)) {
  if (!unequal.empty()) {
    shift_and_scale(unequal, 0, 1 / largest_magnitude(unequal));
    shift_and_scale(unequal, 0, sum(unequal) / causant::dot(unequal, unequal));
    count = sum(unequal);
  }
  for (std::size_t row = 0; row < rows; ++row) {
    batches[row / Batch::kSize][row % Batch::kSize] = unequal.empty() ? 1 : unequal[row];
  }
}

void evaluate_cells(const PairCopula& copula, const Cell& u, const Cell& v,
                    const CellsWanted& wanted) {
  if (!u.is_wide && !v.is_wide) {
    copula.compute(u.high, v.high,
                   {nullptr, wanted.log_density, wanted.second ? &wanted.second->high : nullptr,
                    wanted.first ? &wanted.first->high : nullptr});
    for (Cell* cell : {wanted.first, wanted.second}) {
      if (!cell) continue;
      cell->high = off_the_ends(cell->high);
      cell->is_wide = false;
    }
    return;
  }
  const Side first(u);
  const Side second(v);
  const bool needs_cdf = (u.is_wide && (v.is_wide || wanted.second)) || (v.is_wide && wanted.first);
  const bool has_points = first.has_points && second.has_points;
  Batch at_point = 0;
  Corner corners[2][2];
  for (int i = 0; i < first.count; ++i) {
    for (int j = 0; j < second.count; ++j) {
      Corner& corner = corners[i][j];
      copula.evaluate(first.ends[i], second.ends[j],
                      {needs_cdf ? &corner.cdf : nullptr,
                       wanted.log_density && has_points && i + j == 0 ? &at_point : nullptr,
                       first.has_points && i == 0 ? &corner.h1 : nullptr,
                       second.has_points && j == 0 ? &corner.h2 : nullptr});
    }
  }
  // Each variable's distribution at one of its ends, given the other's cell.
  const auto of_second = [&](int j) {
    return first.pick(corners[0][j].h1, (corners[0][j].cdf - corners[1][j].cdf) / first.width);
  };
  const auto of_first = [&](int i) {
    return second.pick(corners[i][0].h2, (corners[i][0].cdf - corners[i][1].cdf) / second.width);
  };
  if (wanted.log_density) {
    const Batch share = second.pick(of_first(0) - of_first(1), of_second(0) - of_second(1));
    const Batch mean =
        log(clamp(share, kLeastProbability, 1) / second.pick(first.width, second.width));
    *wanted.log_density = first.pick(second.pick(at_point, mean), mean);
  }
  const auto write = [](Cell* cell, const Side& side, const auto& distribution) {
    if (!cell) return;
    cell->high = off_the_ends(distribution(0));
    cell->is_wide = side.is_wide();
    if (cell->is_wide) cell->low = min(off_the_ends(distribution(1)), cell->high);
  };
  write(wanted.first, first, of_first);
  write(wanted.second, second, of_second);
}

Batch invert_in_cell(const PairCopula& copula, Given side, const Cell& given, const Batch& p) {
  if (!given.is_wide) return off_the_ends(copula.solve(side, given.high, p));
  const Side known(given);
  const Batch of_wide = invert_cdf(p, [&](const Batch& x, Batch& reached, Batch& density) {
    Corner ends[2];
    for (int i = 0; i < 2; ++i) {
      if (side == Given::first) {
        copula.evaluate(known.ends[i], x, {.cdf = &ends[i].cdf, .h2 = &ends[i].h1});
      } else {
        copula.evaluate(x, known.ends[i], {.cdf = &ends[i].cdf, .h1 = &ends[i].h1});
      }
    }
    // The lanes of points are solved apart, so here they need only converge.
    reached = known.pick(x, (ends[0].cdf - ends[1].cdf) / known.width);
    density = known.pick(1, (ends[0].h1 - ends[1].h1) / known.width);
  });
  if (!known.has_points) return off_the_ends(of_wide);
  return off_the_ends(known.pick(copula.solve(side, interior(known.ends[0]), p), of_wide));
}

}  // namespace causant::copula
