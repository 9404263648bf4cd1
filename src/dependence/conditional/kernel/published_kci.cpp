#include "dependence/conditional/kernel/published_kci.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "base/result.hpp"
#include "dependence/conditional/kernel/column_basis.hpp"
#include "numeric/scaling.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr double kRidge = 1e-3;
constexpr std::size_t kBlockColumns = 64;

class PublishedKci final : public ConditionalTest {
 public:
  explicit PublishedKci(Table table) : table_(std::move(table)), n_(table_.rows()) {}

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    context.require_memory(4.0 * sizeof(double) * n_ * n_, "the published kci",
                           "use the calibrated variant, or rcot");
    if (z.empty()) return unconditional(x, y, context);
    if (is_determined(x, z, context) || is_determined(y, z, context)) {
      if (details) details->warn("given fixes x or y exactly, so nothing is left to test");
      return {.rows = n_, .deterministic = true};
    }
    const double precision = 1 / (squared_width(1.2, 0.7, 0.4) * z.size());
    if (details) details->set("bandwidth", 1 / std::sqrt(precision));
    const Matrix residual_maker =
        residual_maker_of(centred_gram({{z, precision}}, context), context);
    // X is extended by Z / 2, which lets the test see dependence that changes sign with Z.
    Matrix x_gram = centred_gram({{x, precision}, {z, precision / 4}}, context);
    sandwich(residual_maker, x_gram, context);
    Matrix y_gram = centred_gram({{y, precision}}, context);
    sandwich(residual_maker, y_gram, context);
    // The null's weights are the eigenvalues of the elementwise product.
    Matrix& weights = x_gram;
    multiply_elements(x_gram.cells(), y_gram.cells(), weights.cells());
    return gamma_verdict(sum(weights.cells()), trace(weights), squared_norm(weights));
  }

 private:
  struct Part {
    Columns columns;
    double precision;  // The kernel is exp(-precision · distance² / 2).
  };

  // The authors' widths for standardised data.
  double squared_width(double few, double some, double many) const {
    const double width = n_ < 200 ? few : n_ < 1200 ? some : many;
    return width * width;
  }

  bool is_determined(Columns variable, Columns z, const Context& context) const {
    return std::ranges::all_of(variable, [&](std::size_t j) {
      const ColumnBasis target(table_.columns()[j], context);
      return std::ranges::any_of(z, [&](std::size_t given) {
        return ColumnBasis(table_.columns()[given], context).determines(target);
      });
    });
  }

  Verdict unconditional(Columns x, Columns y, const Context& context) const {
    const double precision = 1 / squared_width(0.8, 0.5, 0.3);
    const Matrix x_gram = centred_gram({{x, precision / x.size()}}, context);
    const Matrix y_gram = centred_gram({{y, precision / y.size()}}, context);
    return gamma_verdict(dot(x_gram.cells(), y_gram.cells()), trace(x_gram) * trace(y_gram) / n_,
                         squared_norm(x_gram) * squared_norm(y_gram) / n_ / n_);
  }

  // The gamma with the mean and the variance of Σ weight χ².
  Verdict gamma_verdict(double total, double weights, double squared_weights) const {
    if (!(squared_weights > 0)) return {.rows = n_};
    const double scale = weights / squared_weights;
    return {total / n_, chi_square_tail(total * scale, weights * scale), n_};
  }

  static double trace(const Matrix& square) {
    double total = 0;
    for (std::size_t i = 0; i < square.rows(); ++i) total += square(i, i);
    return total;
  }

  // Numbers are standardised, and two different labels lie as far apart as two typical numbers.
  Matrix centred_gram(std::initializer_list<Part> parts, const Context& context) const {
    Matrix gram(n_, n_);
    const auto for_each_column = [&](const auto& change) {
      parallel_blocks(context, n_, kBlockColumns, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j) change(j, gram.column(j));
      });
    };
    for_each_column([](std::size_t, std::span<double> out) { std::ranges::fill(out, 0.0); });
    for (const Part& part : parts) {
      for (const std::size_t position : part.columns) {
        const bool is_categorical = table_[position].is_categorical();
        Array<double> values = table_[position].values;
        if (!is_categorical) standardise(values);
        const double scale = part.precision / 2 * (n_ - 1) / n_;
        for_each_column([&](std::size_t j, std::span<double> out) {
          for (std::size_t i = 0; i < n_; ++i) {
            const double gap = values[i] - values[j];
            out[i] -= scale * (is_categorical ? 2.0 * (gap != 0) : gap * gap);
          }
        });
      }
    }
    Array<double> means(n_);
    for_each_column([&](std::size_t j, std::span<double> out) {
      exp_of_negatives(out);
      means[j] = sum(out) / n_;
    });
    const double grand_mean = sum(means) / n_;
    for_each_column([&](std::size_t j, std::span<double> out) {
      add_scaled(means, -1, out);
      shift_and_scale(out, grand_mean - means[j], 1);
    });
    return gram;
  }

  // ε (K + εI)⁻¹
  Matrix residual_maker_of(Matrix gram, const Context& context) const {
    for (std::size_t i = 0; i < n_; ++i) gram(i, i) += kRidge;
    if (!invert_cholesky_factor(gram, context)) {
      fail(Status::numerical, "the kernel matrix of given is not positive definite");
    }
    Matrix maker(n_, n_);
    multiply_in_tiles(gram, Op::transposed, gram, Op::plain, maker, context, kRidge);
    return maker;
  }

  // gram = outer · gram · outer
  void sandwich(const Matrix& outer, Matrix& gram, const Context& context) const {
    Matrix half(n_, n_);
    multiply_in_tiles(outer, Op::plain, gram, Op::plain, half, context);
    multiply_in_tiles(half, Op::plain, outer, Op::plain, gram, context);
  }

  Table table_;
  std::size_t n_;
};

}  // namespace

std::unique_ptr<ConditionalTest> bind_published_kci(const Table& table) {
  return std::make_unique<PublishedKci>(table);
}

}  // namespace causant
