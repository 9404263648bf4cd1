#include "kernel/projections.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

std::vector<double> draw_normals(std::size_t count, RandomStream& random) {
  std::vector<double> normals(count);
  for (double& normal : normals) normal = random.normal();
  return normals;
}

double length_of(std::span<const double> vector) { return std::sqrt(dot(vector, vector)); }

// Gram-Schmidt within blocks. A normal vector's length is independent of its direction, so each
// keeps its own.
void orthogonalise(View directions) {
  for (std::size_t j = 0; j < directions.columns; ++j) {
    const std::span<double> own = directions.column(j);
    const double length = length_of(own);
    for (std::size_t k = j - j % directions.rows; k < j; ++k) {
      const std::span<const double> earlier = directions.column(k);
      add_scaled(earlier, -dot(own, earlier) / dot(earlier, earlier), own);
    }
    shift_and_scale(own, 0, length / length_of(own));
  }
}

// The Walsh-Hadamard transform of each row.
void hadamard(Matrix& rows) {
  for (std::size_t half = 1; half < rows.columns(); half *= 2) {
    for (std::size_t j = 0; j < rows.columns(); j += 2 * half) {
      double* low = &rows(0, j);
      double* high = &rows(0, j + half);
      for (std::size_t i = 0; i < half * rows.rows(); ++i) {
        const double difference = low[i] - high[i];
        low[i] += high[i];
        high[i] = difference;
      }
    }
  }
}

}  // namespace

Projections::Projections(std::size_t columns, std::size_t count, Directions directions,
                         std::uint64_t seed)
    : count_(count) {
  RandomStream random(seed, "projections");
  if (directions != Directions::fastfood) {
    directions_ = Matrix(columns, count);
    for (double& cell : directions_.cells()) cell = random.normal();
    if (directions == Directions::orthogonal && columns > 0) orthogonalise(directions_);
    return;
  }
  // In fewer dimensions the rows of a block are too far from normal.
  const std::size_t width = std::max<std::size_t>(std::bit_ceil(columns), 16);
  for (std::size_t first = 0; first < count; first += width) {
    FastfoodBlock block{{}, Array<Row>(width), draw_normals(width, random), {}};
    std::iota(block.shuffle.begin(), block.shuffle.end(), 0);
    random.shuffle(block.shuffle);
    const double row_length = std::sqrt(width) * length_of(block.normals);
    for (std::size_t k = 0; k < width; ++k) {
      block.signs.push_back(random.below(2) ? 1 : -1);
      block.lengths.push_back(length_of(draw_normals(width, random)) / row_length);
    }
    blocks_.push_back(std::move(block));
  }
}

void Projections::for_each(ConstView rows, const Visit& visit) const {
  constexpr std::size_t kAtOnce = 64;
  if (!blocks_.empty()) return for_each_fastfood(rows, visit);
  Matrix values(rows.rows, rows.columns <= 2 ? 1 : std::min(kAtOnce, count_));
  for (std::size_t first = 0; first < count_; first += values.columns()) {
    const std::size_t end = std::min(count_, first + values.columns());
    if (rows.columns <= 2) {
      std::ranges::fill(values.cells(), 0.0);
      for (std::size_t k = 0; k < rows.columns; ++k)
        add_scaled(rows.column(k), directions_(k, first), values.cells());
    } else {
      multiply(rows, Op::plain, directions_.view().column_range(first, end), Op::plain,
               values.view().column_range(0, end - first));
    }
    for (std::size_t j = first; j < end; ++j) visit(j, values.column(j - first));
  }
}

void Projections::for_each_fastfood(ConstView rows, const Visit& visit) const {
  const std::size_t width = blocks_[0].signs.size();
  for (std::size_t first = 0; first < count_; first += width) {
    const FastfoodBlock& block = blocks_[first / width];
    Matrix mixed(rows.rows, width, 0.0);
    for (std::size_t k = 0; k < rows.columns; ++k)
      add_scaled(rows.column(k), block.signs[k], mixed.column(k));
    hadamard(mixed);
    Matrix values(rows.rows, width, 0.0);
    for (std::size_t k = 0; k < width; ++k)
      add_scaled(mixed.column(block.shuffle[k]), block.normals[k], values.column(k));
    hadamard(values);
    for (std::size_t k = 0; k < std::min(width, count_ - first); ++k) {
      shift_and_scale(values.column(k), 0, block.lengths[k]);
      visit(first + k, values.column(k));
    }
  }
}

}  // namespace causant
