#include "dependence/conditional/fisher_z.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/result.hpp"
#include "dependence/conditional/linear_features.hpp"

namespace causant {
namespace {

// A feature with a smaller share of its variance left is a combination of the others, to rounding.
constexpr double kExplained = 1e-12;
constexpr std::size_t kMostOnStack = 16;

// Regresses the later features on feature k, in the lower triangle. False if it is redundant.
bool eliminate(View matrix, std::size_t k) {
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
    if (matrix.rows > kMostOnStack) context.check_cancel();
    rank += eliminate(matrix, k);
  }
  return rank;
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
    if (!is_scalar_ || x.size() + y.size() > 2 || z.size() + 2 > kMostOnStack) {
      return run_on_blocks(x, y, z, context, details);
    }
    const std::size_t size = z.size() + 2;
    std::array<std::size_t, kMostOnStack> features;
    std::array<double, kMostOnStack * kMostOnStack> cells;
    for (std::size_t k = 0; k < z.size(); ++k) features[k] = z[k];
    features[size - 2] = x[0];
    features[size - 1] = y[0];
    const View matrix{cells.data(), size, size, size};
    gather({features.data(), size}, matrix);
    const std::size_t z_rank = eliminate(matrix, 0, z.size(), context);
    return scalar_verdict(matrix, size - 2, size - 1, z_rank, details);
  }

 private:
  void gather(Columns features, View matrix) const {
    for (std::size_t j = 0; j < features.size(); ++j) {
      for (std::size_t i = j; i < features.size(); ++i) {
        matrix(i, j) = correlations_(features[i], features[j]);
      }
    }
  }

  Verdict explained_verdict(Result* details) const {
    if (details) details->warn("given fixes x or y linearly, so nothing is left to test");
    return {.rows = rows_, .deterministic = true};
  }

  static bool note_exact_fit(bool is_exact, Result* details) {
    if (is_exact && details) details->warn("x and y fit each other exactly, to rounding");
    return is_exact;
  }

  // z = √(n - rank Z - 3) atanh r, from the partial covariances of features x < y.
  Verdict scalar_verdict(ConstView partial, std::size_t x, std::size_t y, std::size_t z_rank,
                         Result* details) const {
    if (rows_ < z_rank + 4) return {.rows = rows_, .rows_needed = z_rank + 4};
    if (std::min(partial(x, x), partial(y, y)) <= kExplained) return explained_verdict(details);
    const double r = partial(y, x) / std::sqrt(partial(x, x) * partial(y, y));
    constexpr double kLargest = 1 - kExplained / 2;
    const double size = std::min(std::abs(r), kLargest);
    const double z = 0.5 * std::log1p(2 * size / (1 - size)) * std::sqrt(rows_ - z_rank - 3.0);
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
    gather(features, given_z);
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
      return scalar_verdict(given_z, first_left(x_begin), first_left(y_begin), z_rank, details);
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
