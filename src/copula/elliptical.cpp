#include "copula/elliptical.hpp"

#include <numbers>
#include <numeric>

#include "base/parallel.hpp"
#include "copula/pair/kendall.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/batch/student.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/maximise.hpp"

namespace causant::copula {
namespace {

constexpr double kLeastEigenvalue = 1e-6;

class EllipticalRoute : public Route {
 public:
  EllipticalRoute(const Matrix& correlation, double degrees, std::span<const int> priorities)
      : factor(correlation.rows(), correlation.rows()) {
    order.resize(priorities.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t variable) {
      return std::pair(-priorities[variable], variable);
    });
    for (std::size_t j = 0; j < order.size(); ++j) {
      for (std::size_t i = 0; i < order.size(); ++i) factor(i, j) = correlation(order[i], order[j]);
      if (std::isfinite(degrees)) laws.emplace_back(degrees + j);
    }
    if (!cholesky_in_place(factor))
      fail(Status::invalid_argument, "the correlation matrix is not positive definite");
  }
  std::unique_ptr<Walk> walk() const override;

  Matrix factor;
  // Given k variables, the next is Student's with ν + k degrees. Empty for the Gaussian.
  std::vector<StudentT> laws;
};

// Each score is a mean from the earlier residuals, plus a scale times a variable of its law.
class EllipticalWalk : public Walk {
 public:
  explicit EllipticalWalk(const EllipticalRoute& route)
      : route_(route), residuals_(route.order.size()), squares_(route.order.size()) {}

  void fix(std::size_t step, const Cell& value, Batch* log_density, Cell* rank) override {
    const Batch score = law_quantile(0, interior(value.middle()));
    const Batch standard = standardised(step, score);
    if (log_density) {
      *log_density = *log_density + law_log_density(step, standard) - law_log_density(0, score) -
                     log(stretch(step) * route_.factor(step, step));
    }
    if (rank) *rank = {law_cdf(step, standard)};
    keep(step);
  }
  Batch probability(std::size_t step, const Batch& level) override {
    return law_cdf(step, standardised(step, law_quantile(0, interior(level))));
  }
  Batch quantile(std::size_t step, const Batch& p) override {
    residuals_[step] = law_quantile(step, interior(p)) * stretch(step);
    return interior(
        law_cdf(0, scaled_sum(residuals_[step], route_.factor(step, step), mean(step))));
  }
  void keep(std::size_t step) override {
    squares_[step] = residuals_[step] * residuals_[step] + (step ? squares_[step - 1] : 0);
  }

 private:
  bool is_gaussian() const { return route_.laws.empty(); }
  Batch law_cdf(std::size_t k, const Batch& x) const {
    return is_gaussian() ? normal_cdf(x) : route_.laws[k].cdf(x);
  }
  Batch law_quantile(std::size_t k, const Batch& p) const {
    return is_gaussian() ? normal_quantile(p) : route_.laws[k].quantile(p);
  }
  Batch law_log_density(std::size_t k, const Batch& x) const {
    return is_gaussian() ? x * x * -0.5 : route_.laws[k].log_density(x);
  }

  Batch mean(std::size_t step) const {
    Batch sum = 0;
    for (std::size_t k = 0; k < step; ++k)
      sum = scaled_sum(residuals_[k], route_.factor(step, k), sum);
    return sum;
  }
  Batch stretch(std::size_t step) const {
    if (is_gaussian() || step == 0) return 1;
    return sqrt((squares_[step - 1] + route_.laws[0].degrees()) *
                (1 / route_.laws[step].degrees()));
  }
  Batch standardised(std::size_t step, const Batch& score) {
    residuals_[step] = (score - mean(step)) * (1 / route_.factor(step, step));
    return residuals_[step] / stretch(step);
  }

  const EllipticalRoute& route_;
  std::vector<Batch> residuals_;
  std::vector<Batch> squares_;  // Their running sums of squares.
};

std::unique_ptr<Walk> EllipticalRoute::walk() const {
  return std::make_unique<EllipticalWalk>(*this);
}

class Elliptical : public Joint {
 public:
  Elliptical(Matrix correlation, double degrees, double log_likelihood)
      : correlation_(std::move(correlation)), degrees_(degrees), log_likelihood_(log_likelihood) {}

  std::size_t dimension() const override { return correlation_.rows(); }
  std::unique_ptr<Route> route(std::span<const int> priorities) const override {
    return std::make_unique<EllipticalRoute>(correlation_, degrees_, priorities);
  }
  void describe(std::span<const std::string> /*names*/, Result& description) const override {
    description.set("log_likelihood", log_likelihood_);
    description.set("parameter_count",
                    dimension() * (dimension() - 1.0) / 2 + std::isfinite(degrees_));
    description.set("correlation", Grid<double>{cells(), dimension()});
    if (std::isfinite(degrees_)) description.set("nu", degrees_);
  }
  void save(Fields& fields) const override {
    fields.set("correlation", cells());
    fields.set("nu", degrees_);
    fields.set("log_likelihood", log_likelihood_);
  }

 private:
  std::vector<double> cells() const {
    return {correlation_.cells().begin(), correlation_.cells().end()};
  }

  Matrix correlation_;
  double degrees_;
  double log_likelihood_;
};

// A constant column is left independent.
Matrix with_unit_diagonal(Matrix products) {
  for (std::size_t j = 0; j < products.rows(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const double scale = std::sqrt(products(i, i) * products(j, j));
      products(i, j) = products(j, i) = scale > 1e-20 ? products(i, j) / scale : 0;
    }
  }
  for (std::size_t j = 0; j < products.rows(); ++j) products(j, j) = 1;
  return products;
}

Matrix score_correlation(const std::vector<Levels>& levels, const RowWeights& weights) {
  Matrix scores(weights.rows, levels.size());
  for (std::size_t j = 0; j < levels.size(); ++j) {
    for (std::size_t batch = 0; batch < weights.batches.size(); ++batch) {
      (normal_quantile(interior(levels[j][batch].middle())) * sqrt(weights.batches[batch]))
          .write(scores.column(j), batch * Batch::kSize);
    }
  }
  return with_unit_diagonal(cross_product(scores));
}

Matrix tau_correlation(const std::vector<Levels>& levels, const RowWeights& weights,
                       const Context& context) {
  std::vector<RankedColumn> ranked;
  ranked.reserve(levels.size());
  for (const Levels& column : levels)
    ranked.emplace_back(middles(column, weights.rows), weights.unequal);
  Matrix correlation(levels.size(), levels.size(), 1.0);
  parallel_for(context, levels.size(), [&](std::size_t j) {
    for (std::size_t i = 0; i < j; ++i) {
      correlation(i, j) = correlation(j, i) =
          std::sin(std::numbers::pi / 2 * kendall_tau(ranked[i], ranked[j], weights.unequal));
    }
  });
  return correlation;
}

Matrix positive_definite(Matrix correlation, Result& notes) {
  Eigensystem system = symmetric_eigensystem(correlation);
  if (system.values.back() >= kLeastEigenvalue) return correlation;
  // A negative eigenvalue shows how large the noise in the small ones is.
  const double least = std::max(kLeastEigenvalue, -system.values.back());
  notes.warn(concat(
      "the correlation matrix was singular or indefinite, so its eigenvalues were raised to ",
      rounded_text(least)));
  for (std::size_t j = 0; j < correlation.rows(); ++j) {
    for (double& cell : system.vectors.column(j))
      cell *= std::sqrt(std::max(system.values[j], least));
  }
  return with_unit_diagonal(cross_product(transposed(system.vectors)));
}

double log_likelihood_of(const Joint& joint, const std::vector<Levels>& levels,
                         const RowWeights& weights, const Context& context) {
  const auto route = joint.usual_route();
  std::vector<double> parts(weights.batches.size());
  parallel_for(context, parts.size(), [&](std::size_t batch) {
    const auto walk = route->walk();
    Batch log_density = 0;
    for (std::size_t step = 0; step < levels.size(); ++step)
      walk->fix(step, levels[route->order[step]][batch], &log_density, nullptr);
    parts[batch] = dot(log_density, weights.batches[batch]);
  });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

}  // namespace

JointPtr elliptical(Matrix correlation, double degrees, double log_likelihood) {
  for (std::size_t j = 0; j < correlation.rows(); ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      if (std::abs(correlation(i, j) - (i == j ? 1 : correlation(j, i))) <= 1e-12) continue;
      fail(Status::invalid_argument,
           "the correlation matrix must be symmetric with a diagonal of 1, but has ",
           correlation(i, j), " at row ", i, ", column ", j);
    }
  }
  if (!(degrees >= 0.5))
    fail(Status::invalid_argument, "nu must be at least 0.5, but is ", degrees);
  const auto joint = std::make_shared<Elliptical>(std::move(correlation), degrees, log_likelihood);
  // This refuses a matrix that is not positive definite.
  joint->usual_route();
  return joint;
}

JointPtr fit_elliptical(const std::vector<Levels>& levels, const RowWeights& weights,
                        bool is_student, const Context& context, Result& notes) {
  const Matrix correlation = positive_definite(
      is_student ? tau_correlation(levels, weights, context) : score_correlation(levels, weights),
      notes);
  const auto likelihood = [&](std::span<const double> log_degrees) {
    return log_likelihood_of(Elliptical(correlation, std::exp(log_degrees[0]), NAN), levels,
                             weights, context);
  };
  if (!is_student) return elliptical(correlation, INFINITY, likelihood(std::vector{HUGE_VAL}));
  const Bounds bounds = {0, std::log(200)};
  const Maximum best = maximise(likelihood, {std::log(8)}, {&bounds, 1});
  return elliptical(correlation, std::exp(best.at[0]), best.value);
}

JointPtr load_elliptical(const Fields& fields, std::size_t dimension) {
  const std::vector<double>& cells = fields.numbers<double>("correlation", dimension * dimension);
  return elliptical(Matrix(ConstView{cells.data(), dimension, dimension, dimension}),
                    fields.get<double>("nu"), fields.get<double>("log_likelihood"));
}

}  // namespace causant::copula
