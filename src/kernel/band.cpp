#include "kernel/band.hpp"

#include <cmath>
#include <numbers>

#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/band.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

constexpr std::size_t kWidth = Band::kWidth;
constexpr std::size_t kPacks = kWidth / kLanes;

// One row's values of ψ.
struct Weights {
  Pack packs[kPacks];

  HWY_INLINE explicit Weights(double offset) {
    const double height = std::sqrt(Band::kStep * std::sqrt(2 / std::numbers::pi));
    for (std::size_t p = 0; p < kPacks; ++p) {
      const Pack gap = (hn::Iota(kDoubles, p * kLanes) - splat(offset)) * splat(Band::kStep);
      packs[p] = exp_of_negative(hn::Neg(gap * gap)) * splat(height);
    }
  }
  HWY_INLINE void add_to(double* nodes, double scale) const {
    for (std::size_t p = 0; p < kPacks; ++p) {
      store(hn::MulAdd(packs[p], splat(scale), load(nodes + p * kLanes)), nodes + p * kLanes);
    }
  }
};

void add_weights(std::span<const Band::Place> places, double* nodes) {
  for (const Band::Place& place : places) Weights(place.offset).add_to(nodes + place.first, 1);
}

// Each row's ‖ψ‖² - 2 ψ·means.
void diagonal_terms(const Band& band, double* terms) {
  for (const Band::Place& place : band.places) {
    const Weights weights(place.offset);
    Pack sum = splat(0);
    for (std::size_t p = 0; p < kPacks; ++p) {
      const Pack mean = load(&band.means[place.first + p * kLanes]);
      sum = hn::MulAdd(weights.packs[p], weights.packs[p] - mean - mean, sum);
    }
    *terms++ = total(sum);
  }
}

// The rows of x share their first node. Node g of x has column g % kWidth of `ring`, and each node
// of y a row.
void add_outer_products(std::span<const Band::Place> x, const Band::Place* y, View ring) {
  double* columns[kWidth];
  for (std::size_t g = 0; g < kWidth; ++g) columns[g] = &ring(0, (x[0].first + g) % kWidth);
  for (std::size_t k = 0; k < x.size(); ++k) {
    double scales[kWidth] = {};
    Weights(x[k].offset).add_to(scales, 1);
    const Weights weights(y[k].offset);
    const std::size_t first = y[k].first;
    for (std::size_t g = 0; g < kWidth; ++g) weights.add_to(columns[g] + first, scales[g]);
  }
}

// sums += Ψᵀ y
void add_projections(const Band& x, std::size_t begin, std::size_t end, ConstView y,
                     Pairing pairing, View sums) {
  for (std::size_t row = begin; row < end; ++row) {
    const Band::Place place = x.places[row];
    const Weights weights(place.offset);
    const Row other = partner(pairing, row);
    for (std::size_t j = 0; j < y.columns; ++j) weights.add_to(&sums(place.first, j), y(other, j));
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

namespace {

constexpr std::size_t kWidth = Band::kWidth;
constexpr std::size_t kRowsBetweenChecks = 65536;

double steps_per_unit(double bandwidth) { return std::min(1 / (Band::kStep * bandwidth), 1e300); }

// The squared norm of `sums` - scale * means, clearing `sums`. It is zero outside the windows of
// `touching`, which are all that is visited when they are few.
double drain(std::span<double> sums, double scale, const Band& y, double squared_means,
             std::span<const Band::Place> touching) {
  if (touching.size() * kWidth * 8 > sums.size()) {
    add_scaled(y.means, -scale, sums);
    const double squares = dot(sums, sums);
    std::ranges::fill(sums, 0.0);
    return squares;
  }
  double squares = scale * scale * squared_means;
  for (const Band::Place& place : touching) {
    for (std::size_t h = place.first; h < place.first + kWidth; ++h) {
      squares += sums[h] * (sums[h] - 2 * scale * y.means[h]);
      sums[h] = 0;
    }
  }
  return squares;
}

}  // namespace

double Band::node_count(std::span<const double> sorted, double bandwidth) {
  const double scale = steps_per_unit(bandwidth);
  double count = kWidth;
  for (std::size_t k = 1; k < sorted.size(); ++k)
    count += std::min<double>((sorted[k] - sorted[k - 1]) * scale, kWidth);
  return count;
}

Band::Band(std::span<const double> sorted, Array<Row> rows, double bandwidth)
    : places(sorted.size()), order(std::move(rows)) {
  const double scale = steps_per_unit(bandwidth);
  // A gap that no window spans starts a new stretch, measured from its own first number.
  double origin = sorted[0];
  std::size_t origin_node = 0;
  std::size_t node = 0;
  for (std::size_t k = 0; k < sorted.size(); ++k) {
    if (k > 0 && (sorted[k] - sorted[k - 1]) * scale > kWidth) {
      origin = sorted[k];
      origin_node = node + kWidth;
    }
    const double steps = (sorted[k] - origin) * scale;
    const auto whole = static_cast<std::int64_t>(steps);
    node = origin_node + whole;
    places[order[k]] = {steps - whole + (kWidth / 2.0 - 1), node};
  }
  means.assign(node + kWidth, 0.0);
  CAUSANT_DISPATCH(add_weights)(places, means.data());
  shift_and_scale(means, 0, 1.0 / places.size());
}

Array<double> Band::centred_diagonal() const {
  Array<double> diagonal(places.size());
  CAUSANT_DISPATCH(diagonal_terms)(*this, diagonal.data());
  shift_and_scale(diagonal, dot(means, means), 1);
  return diagonal;
}

// ‖Ψxᵀ Ψy - n μx μyᵀ‖². With the rows in x's order, only kWidth nodes of x are open at a time.
double inner_product(const Band& x, const Band& y, Pairing pairing, const Context& context) {
  const std::size_t n = x.order.size();
  Array<Band::Place> own(n);
  Array<Band::Place> other(n);
  for (std::size_t k = 0; k < n; ++k) {
    own[k] = x.places[x.order[k]];
    other[k] = y.places[partner(pairing, x.order[k])];
  }
  Matrix ring(y.means.size(), kWidth, 0.0);
  const double squared_means = dot(y.means, y.means);
  long double squares = 0;
  for (std::size_t node = 0, oldest = 0, next = 0; node < x.means.size(); ++node) {
    while (next < n && own[next].first == node) {
      context.check_cancel();
      const std::size_t begin = next;
      while (next < n && own[next].first == node && next < begin + kRowsBetweenChecks) ++next;
      CAUSANT_DISPATCH(add_outer_products)({&own[begin], next - begin}, &other[begin], ring);
    }
    while (oldest < next && own[oldest].first + kWidth <= node) ++oldest;
    squares += drain(ring.column(node % kWidth), n * x.means[node], y, squared_means,
                     {other.data() + oldest, next - oldest});
  }
  return static_cast<double>(squares);
}

// ‖Ψᵀ y‖²; as y is centred, Ψ need not be.
double inner_product(const Band& x, ConstView y, Pairing pairing, const Context& context) {
  double squares = 0;
  for (std::size_t j = 0; j < y.columns; j += kWidth) {
    const ConstView part = y.column_range(j, std::min(y.columns, j + kWidth));
    Matrix sums(x.means.size(), part.columns, 0.0);
    for (std::size_t begin = 0; begin < y.rows; begin += kRowsBetweenChecks) {
      context.check_cancel();
      CAUSANT_DISPATCH(add_projections)
      (x, begin, std::min(y.rows, begin + kRowsBetweenChecks), part, pairing, sums);
    }
    squares += squared_norm(sums);
  }
  return squares;
}

}  // namespace causant
#endif
