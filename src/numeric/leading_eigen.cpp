#include "numeric/leading_eigen.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "numeric/moments.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kBlocksInBasis = 10;

// Spare vectors speed up the last wanted ones, and narrow products work in fours.
std::size_t block_width(std::size_t count) { return (count + count / 8 + 4) / 4 * 4; }

bool is_cheaper_whole(std::size_t order, std::size_t count) {
  return order <= 128 || order <= 2 * kBlocksInBasis * block_width(count);
}

Eigensystem leading_part(Eigensystem system, std::size_t count) {
  system.values.resize(std::min(count, system.values.size()));
  system.vectors = Matrix(system.vectors.view().column_range(0, system.values.size()));
  return system;
}

void require_room(double columns, std::size_t order, const Context& context) {
  context.require_memory(8 * columns * order, "the eigenvectors", "ask for fewer components");
}

// Orthonormal columns that span what `block` adds to the orthonormal `basis`.
Matrix new_directions(Matrix block, ConstView basis) {
  for (std::size_t j = 0; j < block.columns(); ++j) {
    const double length = std::sqrt(dot(block.column(j), block.column(j)));
    if (length > 0) shift_and_scale(block.column(j), 0, 1 / length);
  }
  for (int pass = 0; pass < 2; ++pass) {
    multiply(basis, Op::plain, cross_product(basis, block), Op::plain, block, -1, 1);
    block = product(block, whitening(cross_product(block), block.columns(), 1e-12));
  }
  return block;
}

// An orthonormal basis V, its image AV, and VᵀAV.
class Subspace {
 public:
  Subspace(std::size_t order, std::size_t capacity)
      : basis_(order, capacity), images_(order, capacity), projected_(capacity, capacity) {}

  ConstView basis() const { return basis_.view().column_range(0, size_); }
  ConstView images() const { return images_.view().column_range(0, size_); }
  bool has_room(std::size_t more) const { return size_ + more <= basis_.columns(); }

  void extend(Matrix block, const SymmetricProduct& times) {
    const Matrix added = new_directions(std::move(block), basis());
    const std::size_t first = size_;
    size_ += added.columns();
    const View image = images_.view().column_range(first, size_);
    copy(added, basis_.view().column_range(first, size_));
    times(added, image);
    const Matrix overlaps = cross_product(basis(), image);
    for (std::size_t j = first; j < size_; ++j) {
      for (std::size_t i = 0; i <= j; ++i) projected_(j, i) = overlaps(i, j - first);
    }
  }

  // The eigenpairs of VᵀAV.
  Eigensystem ritz_pairs() const {
    Matrix lower(size_, size_, 0.0);
    for (std::size_t j = 0; j < size_; ++j) {
      for (std::size_t i = j; i < size_; ++i) lower(i, j) = projected_(i, j);
    }
    return symmetric_eigensystem(std::move(lower));
  }

  void shrink_to(const Eigensystem& ritz, std::size_t size) {
    const ConstView kept = ritz.vectors.view().column_range(0, size);
    copy(product(basis(), kept), basis_);
    copy(product(images(), kept), images_);
    std::ranges::fill(projected_.cells(), 0.0);
    for (std::size_t j = 0; j < size; ++j) projected_(j, j) = ritz.values[j];
    size_ = size;
  }

 private:
  Matrix basis_;
  Matrix images_;
  Matrix projected_;  // On and below the diagonal.
  std::size_t size_ = 0;
};

// Some noise stays in a guess, so that it is orthogonal to no eigenvector.
Matrix first_block(std::size_t order, std::size_t width, ConstView guess) {
  constexpr double kGuessOverNoise = 1e3;
  Matrix block(order, width);
  RandomStream random(0, "leading eigenvectors");  // The answer is exact, so it takes no seed.
  for (double& cell : block.cells()) cell = random.uniform() - 0.5;
  for (std::size_t j = 0; j < std::min(width, guess.columns); ++j) {
    const double squares = dot(guess.column(j), guess.column(j));
    if (squares > 1e-200)
      add_scaled(guess.column(j), kGuessOverNoise * std::sqrt(order / squares), block.column(j));
  }
  return block;
}

// Block Lanczos with thick restarts: the Ritz vectors' residuals span its next block.
Eigensystem iterate(std::size_t order, std::size_t count, const SymmetricProduct& times,
                    const EigenHints& hints, const Context& context) {
  constexpr int kMostSteps = 3000;
  const std::size_t width = block_width(count);
  require_room((2.0 * kBlocksInBasis + 6) * width, order, context);
  Subspace space(order, kBlocksInBasis * width);
  Matrix block = first_block(order, width, hints.guess);
  for (int step = 0; step < kMostSteps; ++step) {
    context.check_cancel();
    space.extend(std::move(block), times);
    const Eigensystem ritz = space.ritz_pairs();
    const double rounding = 2e-13 * largest_magnitude(ritz.values);
    const ConstView leading = ritz.vectors.view().column_range(0, width);
    Matrix vectors = product(space.basis(), leading);
    block = product(space.images(), leading);
    std::size_t open = 0;
    bool is_done = true;
    for (std::size_t j = 0; j < width; ++j) {
      const std::span<double> residual = block.column(j);
      add_scaled(vectors.column(j), -ritz.values[j], residual);
      if (std::sqrt(dot(residual, residual)) <=
          std::max(hints.tolerance * ritz.values[j], rounding))
        continue;
      is_done &= j >= count;
      if (open != j) std::ranges::copy(residual, block.column(open).begin());
      ++open;
    }
    if (is_done) return leading_part({ritz.values, std::move(vectors)}, count);
    block.resize_columns(open);
    if (!space.has_room(open)) space.shrink_to(ritz, 3 * width);
  }
  fail(Status::numerical, "the leading ", count, " eigenvectors of a matrix of order ", order,
       " did not converge");
}

}  // namespace

Eigensystem leading_eigensystem(std::size_t order, std::size_t count,
                                const SymmetricProduct& product, const Context& context,
                                const EigenHints& hints) {
  if (!is_cheaper_whole(order, count)) return iterate(order, count, product, hints, context);
  constexpr std::size_t kWidth = 64;
  require_room(3.0 * order, order, context);
  Matrix whole(order, order);
  for (std::size_t first = 0; first < order; first += kWidth) {
    context.check_cancel();
    Matrix units(order, std::min(kWidth, order - first), 0.0);
    for (std::size_t j = 0; j < units.columns(); ++j) units(first + j, j) = 1;
    product(units, whole.view().column_range(first, first + units.columns()));
  }
  return leading_part(symmetric_eigensystem(std::move(whole)), count);
}

Eigensystem leading_eigensystem(ConstView symmetric, std::size_t count, const Context& context) {
  if (is_cheaper_whole(symmetric.rows, count)) {
    require_room(3.0 * symmetric.rows, symmetric.rows, context);
    return leading_part(symmetric_eigensystem(Matrix(symmetric)), count);
  }
  const auto times = [&](ConstView block, View image) {
    multiply_in_tiles(symmetric, Op::plain, block, Op::plain, image, context);
  };
  return iterate(symmetric.rows, count, times, {}, context);
}

}  // namespace causant
