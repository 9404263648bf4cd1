#include "dependence/conditional/fisher_z.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/cache.hpp"
#include "base/result.hpp"
#include "dependence/conditional/linear_features.hpp"
#include "numeric/triangular.hpp"

namespace causant {
namespace {

// A feature with a smaller share of its variance left is a combination of the others, to rounding.
constexpr double kExplained = 1e-12;

// Regresses the later features on feature k, in the lower triangle. False if it is redundant.
[[gnu::always_inline]] inline bool eliminate(View matrix, std::size_t k) {
  if (matrix(k, k) <= kExplained) return false;
  const double inverse = 1 / matrix(k, k);
  for (std::size_t j = k + 1; j < matrix.rows; ++j) {
    const double slope = matrix(j, k) * inverse;
    for (std::size_t i = j; i < matrix.rows; ++i) matrix(i, j) -= slope * matrix(i, k);
  }
  return true;
}

// Eliminates features `begin` to `end`, and gives their rank.
std::size_t eliminate(View matrix, std::size_t begin, std::size_t end, const Context& context) {
  std::size_t rank = 0;
  for (std::size_t k = begin; k < end; ++k) {
    context.check_cancel();
    rank += eliminate(matrix, k);
  }
  return rank;
}

[[gnu::always_inline]] inline void gather(const Matrix& correlations, Columns features,
                                          View matrix) {
  for (std::size_t j = 0; j < features.size(); ++j) {
    for (std::size_t i = j; i < features.size(); ++i) {
      matrix(i, j) = correlations(features[i], features[j]);
    }
  }
}

// The covariances of two features given Z.
struct Partial {
  double xx, xy, yy;
  std::size_t z_rank;
};

// A search makes millions of small tests. With the size fixed, the loops unroll.
template <std::size_t kGiven>
Partial small_partial(const Matrix& correlations, std::size_t x, std::size_t y, Columns z) {
  constexpr std::size_t kSize = kGiven + 2;
  std::array<std::size_t, kSize> features;
  std::copy_n(z.begin(), kGiven, features.begin());
  features[kGiven] = x;
  features[kGiven + 1] = y;
  std::array<double, kSize * kSize> cells;
  const View matrix{cells.data(), kSize, kSize, kSize};
  gather(correlations, features, matrix);
  std::size_t z_rank = 0;
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 2 < kSize; ++k) z_rank += eliminate(matrix, k);
  return {matrix(kGiven, kGiven), matrix(kGiven + 1, kGiven), cells.back(), z_rank};
}

constexpr auto kSmallPartials = []<std::size_t... kGiven>(std::index_sequence<kGiven...>) {
  return std::array{small_partial<kGiven>...};
}
(std::make_index_sequence<11>());

// The inverse. Empty if some feature is so nearly fixed by the others that it would lose digits.
Matrix precision_of(Matrix correlations, const Context& context) {
  constexpr double kLargest = 1e6;
  if (!invert_cholesky_factor(correlations, context)) return {};
  Matrix precision(correlations.rows(), correlations.rows());
  multiply_in_tiles(correlations, Op::transposed, correlations, Op::plain, precision, context);
  if (std::ranges::max(precision.cells()) > kLargest) return {};
  return precision;
}

class FisherZ final : public ConditionalTest {
 public:
  FisherZ(const Table& table, const Context& context) : rows_(table.rows()) {
    LinearFeatures features = linear_features(table, context);
    starts_ = std::move(features.starts);
    correlations_ = features.moments.correlations();
    is_scalar_ = correlations_.rows() == table.width();
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    if (is_scalar_ && x.size() + y.size() <= 2) {
      if (z.size() < kSmallPartials.size()) {
        return scalar_verdict(kSmallPartials[z.size()](correlations_, x[0], y[0], z), details);
      }
      if (const std::optional<Partial> partial = given_all_others(x[0], y[0], z, context)) {
        return scalar_verdict(*partial, details);
      }
    }
    return run_on_blocks(x, y, z, context, details);
  }

  // The partial correlation or, with many features, the root of 1 - Wilks's Λ.
  Verdict value(Columns x, Columns y, Columns z, const Context& context,
                Result* details) const override {
    Result unread;
    Result& found = details ? *details : unread;
    Verdict verdict = run(x, y, z, context, &found);
    if (found.find("partial_correlation"))
      verdict.statistic = found.get<double>("partial_correlation");
    if (found.find("wilks_lambda"))
      verdict.statistic = std::sqrt(std::max(0.0, 1 - found.get<double>("wilks_lambda")));
    return verdict;
  }

 private:
  // One inverse serves every pair.
  std::optional<Partial> given_all_others(std::size_t x, std::size_t y, Columns z,
                                          const Context& context) const {
    if (z.size() + 2 != correlations_.rows() || x == y) return std::nullopt;
    for (std::size_t k = 0; k < z.size(); ++k) {
      if (z[k] == x || z[k] == y || (k > 0 && z[k] <= z[k - 1])) return std::nullopt;
    }
    const auto held = precision_.get(0, [&] { return precision_of(correlations_, context); });
    const Matrix& precision = *held;
    if (precision.rows() == 0) return std::nullopt;
    const double determinant = precision(x, x) * precision(y, y) - std::pow(precision(x, y), 2);
    return Partial{precision(y, y) / determinant, -precision(x, y) / determinant,
                   precision(x, x) / determinant, z.size()};
  }

  Verdict explained_verdict(Result* details) const {
    if (details) details->warn("given fixes x or y linearly, so nothing is left to test");
    return {.rows = rows_, .deterministic = true};
  }

  static bool note_exact_fit(bool is_exact, Result* details) {
    if (is_exact && details) details->warn("x and y fit each other exactly, to rounding");
    return is_exact;
  }

  // z = √(n - rank Z - 3) atanh r
  Verdict scalar_verdict(const Partial& partial, Result* details) const {
    const auto [xx, xy, yy, z_rank] = partial;
    if (rows_ < z_rank + 4) return {.rows = rows_, .rows_needed = z_rank + 4};
    if (std::min(xx, yy) <= kExplained) return explained_verdict(details);
    const double r = xy / std::sqrt(xx * yy);
    constexpr double kLargest = 1 - kExplained / 2;
    const double size = std::min(std::abs(r), kLargest);
    // The quotient is faster than atanh, but loses digits near zero.
    const double atanh = size < 1e-4 ? std::atanh(size) : std::log((1 + size) / (1 - size)) / 2;
    const double z = atanh * std::sqrt(rows_ - z_rank - 3.0);
    if (details) {
      details->set("partial_correlation", std::clamp(r, -1.0, 1.0));
      details->set("given_rank", z_rank);
    }
    return {std::copysign(z, r), two_sided_normal_tail(z), rows_,
            note_exact_fit(size == kLargest, details)};
  }

  Verdict run_on_blocks(Columns x, Columns y, Columns z, const Context& context,
                        Result* details) const {
    std::vector<std::size_t> features;
    const auto append = [&](Columns columns) {
      for (const std::size_t j : columns) {
        for (std::size_t k = starts_[j]; k < starts_[j + 1]; ++k) features.push_back(k);
      }
      return features.size();
    };
    const std::size_t x_begin = append(z);
    const std::size_t y_begin = append(x);
    const std::size_t end = append(y);
    Matrix given_z(end, end, 0.0);
    gather(correlations_, features, given_z);
    const std::size_t z_rank = eliminate(given_z, 0, x_begin, context);

    Matrix y_alone = given_z;
    Matrix y_after_x = given_z;
    const std::size_t x_rank = eliminate(y_after_x, x_begin, y_begin, context);
    // Λ = det cov(Y | X, Z) / det cov(Y | Z), pivot by pivot.
    double log_lambda = 0;
    std::size_t y_rank = 0;
    bool is_exact = false;
    for (std::size_t k = y_begin; k < end; ++k) {
      context.check_cancel();
      if (!eliminate(y_alone, k)) continue;
      ++y_rank;
      const bool is_left = eliminate(y_after_x, k);
      is_exact |= !is_left;
      log_lambda += std::log(is_left ? std::min(y_after_x(k, k) / y_alone(k, k), 1.0) : kExplained);
    }
    const std::size_t needed = z_rank + std::max<std::size_t>(x_rank + y_rank, 2) + 2;
    if (rows_ < needed) return {.rows = rows_, .rows_needed = needed};
    if (x_rank == 0 || y_rank == 0) return explained_verdict(details);
    if (x_rank == 1 && y_rank == 1) {
      const auto first_left = [&](std::size_t k) {
        while (given_z(k, k) <= kExplained) ++k;
        return k;
      };
      const std::size_t i = first_left(x_begin);
      const std::size_t j = first_left(y_begin);
      return scalar_verdict({given_z(i, i), given_z(j, i), given_z(j, j), z_rank}, details);
    }
    Verdict verdict = wilks_verdict(log_lambda, x_rank, y_rank, z_rank, details);
    verdict.deterministic = note_exact_fit(is_exact, details);
    return verdict;
  }

  // Rao's F for Wilks's Λ, which is exact when X or Y has at most two features.
  Verdict wilks_verdict(double log_lambda, double p, double q, std::size_t z_rank,
                        Result* details) const {
    const double root = p * q > 2 ? std::sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) : 1;
    const double degrees = p * q;
    const double residual_degrees = (rows_ - z_rank - 1 - (p + q + 1) / 2) * root - degrees / 2 + 1;
    if (details) {
      details->set("wilks_lambda", std::exp(log_lambda));
      details->set("degrees_of_freedom", static_cast<std::int64_t>(degrees));
      details->set("residual_degrees_of_freedom", residual_degrees);
      details->set("given_rank", z_rank);
    }
    const double explained = std::min(-std::expm1(log_lambda / root), 1 - kExplained);
    return {explained / (1 - explained) * residual_degrees / degrees,
            beta_tail(explained, degrees / 2, residual_degrees / 2), rows_};
  }

  std::size_t rows_;
  std::vector<std::size_t> starts_;
  Matrix correlations_;
  Cache<int, Matrix> precision_{0};
  bool is_scalar_ = false;
};

}  // namespace

ConditionalMethod fisher_z_method() {
  return {
      {"fisher_z", "Partial correlation: finds linear dependence only, and is the fastest.", {}},
      [](const Table& table, const Settings& /*settings*/, double /*cache_bytes*/,
         const Context& context) -> std::unique_ptr<ConditionalTest> {
        return std::make_unique<FisherZ>(table, context);
      }};
}

}  // namespace causant
