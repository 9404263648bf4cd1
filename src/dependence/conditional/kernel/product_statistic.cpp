#include "dependence/conditional/kernel/product_statistic.hpp"

#include <algorithm>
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
      // Together they weigh about as much as the constant.
      const double share = 1.0 / columns.size();
      for (std::size_t k = 0; k < functions(*column); ++k) {
        const double own = column->is_categorical() ? 1.0 / column->size() : std::pow(0.3, k);
        weights_.push_back(share * own);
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

  bool operator==(const Product&) const = default;
};

void fill_products(ConstView x, ConstView y, const Weighting& w,
                   const std::vector<Product>& products, std::size_t begin, View block) {
  Matrix weights(block.rows, w.size());
  w.fill(begin, weights);
  for (std::size_t k = 0; k < products.size(); ++k) {
    const Product& product = products[k];
    const std::span<double> out = block.column(k);
    multiply_elements(x.column(product.x).subspan(begin), y.column(product.y).subspan(begin), out);
    if (product.w > 0) multiply_elements(weights.column(product.w), out, out);
  }
}

// Those too light to move the statistic are left out.
std::vector<Product> choose_products(const Residuals& x, const Residuals& y, const Weighting& w) {
  constexpr double kLightest = 0.03;
  constexpr std::size_t kMostWeighted = 32;
  std::vector<Product> products;
  for (const WeightedProduct& plain :
       strongest_products({x.weights, y.weights}, x.weights.size() * y.weights.size(), kLightest)) {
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

// The products' covariance if that of each band of residuals varies with Z by a scalar.
Matrix modelled_covariance(const Residuals& x, const Residuals& y, const Weighting& w,
                           const std::vector<Product>& products, const Context& context) {
  const std::size_t n = x.values.rows();
  // Products differ in their two bands and their weight function.
  std::vector<Product> kinds;
  std::vector<std::size_t> kind_of;
  for (const Product& product : products) {
    const Product kind{band_of(x.weights[product.x]), band_of(y.weights[product.y]), product.w};
    kind_of.push_back(std::ranges::find(kinds, kind) - kinds.begin());
    if (kind_of.back() == kinds.size()) kinds.push_back(kind);
  }
  const auto fill = [&](std::size_t begin, View block) {
    fill_products(x.spreads(), y.spreads(), w, kinds, begin, block);
  };
  const Matrix spreads = raw_products(Moments::of(n, kinds.size(), fill, context));
  Matrix covariance(products.size(), products.size());
  for (std::size_t j = 0; j < products.size(); ++j) {
    for (std::size_t i = 0; i < products.size(); ++i) {
      const Product& a = products[i];
      const Product& b = products[j];
      covariance(i, j) =
          x.products(a.x, b.x) * y.products(a.y, b.y) * spreads(kind_of[i], kind_of[j]);
    }
  }
  shift_and_scale(covariance.cells(), 0, 1.0 / n / (n - 1));
  return covariance;
}

}  // namespace

Verdict test_products(const Residuals& x, const Residuals& y, const ColumnBases& weighting,
                      const Context& context) {
  const std::size_t n = x.values.rows();
  const Weighting w(weighting);
  const std::vector<Product> products = choose_products(x, y, w);
  Array<double> row_squares(n, 0.0);
  const auto fill = [&](std::size_t begin, View block) {
    fill_products(x.features(), y.features(), w, products, begin, block);
    for (std::size_t k = 0; k < products.size(); ++k) {
      add_squares(block.column(k), 1, std::span(row_squares).subspan(begin, block.rows));
    }
  };
  Moments moments = Moments::of(n, products.size(), fill, context);
  const double statistic = n * dot(moments.means, moments.means);

  // Residuals are correlated across rows, which widens the sum. Were both regressions the same
  // projection, the power would be ½; they shrink, and share only some of their terms.
  constexpr double kSharedPower = 0.3;
  const double kept = std::pow((1 - x.degrees / n) * (1 - y.degrees / n), kSharedPower);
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
