#include "dependence/conditional/kernel/product_statistic.hpp"

#include <cmath>

#include "dependence/conditional/kernel/strongest_products.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// The weight functions w(z). The first is 1.
class Weighting {
 public:
  explicit Weighting(const ColumnBases& columns) : columns_(columns) {
    for (const auto& column : columns) {
      const double share = 1 / columns.size();
      for (std::size_t k = 0; k < functions(*column); ++k) {
        weights_.push_back(share * (column->is_categorical() ? 1.0 / column->size() : k ? 0.3 : 1));
      }
    }
  }

  // Of all but the first.
  const std::vector<double>& weights() const { return weights_; }
  std::size_t size() const { return 1 + weights_.size(); }

  void fill(std::size_t begin, View block) const {
    std::ranges::fill(block.column(0), 1.0);
    std::size_t next = 1;
    for (const auto& column : columns_) {
      column->fill(begin, block.column_range(next, next + functions(*column)));
      next += functions(*column);
    }
    for (std::size_t k = 1; k < size(); ++k) {
      shift_and_scale(block.column(k), 0, std::sqrt(weights_[k - 1]));
    }
  }

 private:
  static std::size_t functions(const ColumnBasis& column) {
    constexpr std::size_t kMostLabels = 16;
    if (!column.is_categorical()) return std::min<std::size_t>(column.size(), 2);
    return column.size() <= kMostLabels ? column.size() : 0;
  }

  const ColumnBases& columns_;
  std::vector<double> weights_;
};

struct Product {
  std::size_t x;
  std::size_t y;
  std::size_t w;
};

// Those too light to move the statistic are left out.
std::vector<Product> choose_products(const Features& x, const Features& y, const Weighting& w) {
  const double kLightest = 0.03;
  const std::size_t kMostWeighted = 32;
  std::vector<Product> products;
  for (const WeightedProduct& plain :
       strongest_products({x.weights, y.weights}, x.size() * y.size(), kLightest)) {
    products.push_back({plain.choices[0], plain.choices[1], 0});
  }
  for (const WeightedProduct& weighted :
       strongest_products({w.weights(), x.weights, y.weights}, kMostWeighted, kLightest)) {
    products.push_back({weighted.choices[1], weighted.choices[2], weighted.choices[0] + 1});
  }
  return products;
}

// Σ row rowᵀ
Matrix raw_products(Moments moments) {
  for (std::size_t j = 0; j < moments.means.size(); ++j) {
    add_scaled(moments.means, moments.count * moments.means[j], moments.products.column(j));
  }
  return std::move(moments.products);
}

// The tail of ‖N(0, covariance)‖², from the χ² with its first three moments, after `lost` is taken
// from half its variance.
Tail quadratic_tail(double statistic, const Matrix& covariance, double lost,
                    const Context& context) {
  double mean = 0;
  for (std::size_t j = 0; j < covariance.rows(); ++j) mean += covariance(j, j);
  const double second = squared_norm(covariance);
  if (second - lost <= 1e-9 * second) return {};
  Matrix square(covariance.rows(), covariance.rows());
  multiply_in_tiles(covariance, Op::plain, covariance, Op::plain, square, context);
  const double ratio = second / dot(square.cells(), covariance.cells());
  const double degrees = ratio * ratio * second;
  return chi_square_tail(degrees + (statistic - mean) * std::sqrt(degrees / (second - lost)),
                         degrees);
}

// The products' covariance if each residual's varies with Z by a scalar, its spread.
Matrix modelled_covariance(const Residuals& x, const Residuals& y, const Weighting& w,
                           const std::vector<Product>& products, const Context& context) {
  const std::size_t n = x.spreads.size();
  const auto fill = [&](std::size_t begin, View block) {
    w.fill(begin, block);
    const std::span<double> spread = block.column(0);
    multiply_elements(std::span(x.spreads).subspan(begin), std::span(y.spreads).subspan(begin),
                      spread);
    for (std::size_t k = 1; k < block.columns; ++k) {
      multiply_elements(spread, block.column(k), block.column(k));
    }
  };
  const Matrix weights = raw_products(Moments::of(n, w.size(), fill, context));
  Matrix covariance(products.size(), products.size());
  for (std::size_t j = 0; j < products.size(); ++j) {
    for (std::size_t i = 0; i < products.size(); ++i) {
      const Product& a = products[i];
      const Product& b = products[j];
      covariance(i, j) = x.products(a.x, b.x) * y.products(a.y, b.y) * weights(a.w, b.w);
    }
  }
  shift_and_scale(covariance.cells(), 0, 1.0 / n / (n - 1));
  return covariance;
}

}  // namespace

Verdict test_products(const Residuals& x, const Residuals& y, const ColumnBases& weighting,
                      const Context& context) {
  const std::size_t n = x.spreads.size();
  const Weighting w(weighting);
  const std::vector<Product> products = choose_products(x.features, y.features, w);
  Array<double> row_squares(n, 0.0);
  const auto fill = [&](std::size_t begin, View block) {
    Matrix weights(block.rows, w.size());
    w.fill(begin, weights);
    for (std::size_t k = 0; k < products.size(); ++k) {
      const std::span<double> out = block.column(k);
      multiply_elements(x.features.values.column(products[k].x).subspan(begin),
                        y.features.values.column(products[k].y).subspan(begin), out);
      if (products[k].w > 0) multiply_elements(weights.column(products[k].w), out, out);
      add_squares(out, 1, std::span(row_squares).subspan(begin, block.rows));
    }
  };
  Moments moments = Moments::of(n, products.size(), fill, context);
  const double statistic = n * dot(moments.means, moments.means);

  // Residuals are correlated across rows, as if there were only n less the degrees of freedom.
  const double kept = std::pow((1 - x.degrees / n) * (1 - y.degrees / n), 0.25);
  const double squared_sum = n * statistic * kept;
  // Under random signs for the rows, which keeps any pattern of variances. Each row's own square
  // does not vary then.
  const Tail by_signs = quadratic_tail(squared_sum, raw_products(std::move(moments)),
                                       dot(row_squares, row_squares), context);
  // That null is too narrow when the large products are rare and none was drawn; this one is not.
  const Tail by_model =
      quadratic_tail(squared_sum, modelled_covariance(x, y, w, products, context), 0, context);
  return {statistic, by_signs.log_p > by_model.log_p ? by_signs : by_model, n};
}

}  // namespace causant
