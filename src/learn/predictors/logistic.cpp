// Multinomial logistic regression on features, by Newton's method with conjugate gradients.
#include <utility>

#include "learn/predictors/feature_model.hpp"
#include "numeric/lapack.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

// Σ weight × cross-entropy + ½ Σ penalties[j] ‖row j of the slopes‖². Slopes are terms by classes.
class Problem {
 public:
  Problem(const Matrix& terms, const Examples& examples, std::vector<double> penalties,
          const Context& context)
      : terms_(terms), examples_(examples), penalties_(std::move(penalties)), context_(context) {}

  // Moves to these slopes, and returns the loss there.
  double move_to(const Matrix& slopes) {
    probabilities_ = scores_of(slopes);
    double loss = 0;
    for (std::size_t i = 0; i < terms_.rows(); ++i) {
      double largest = -HUGE_VAL;
      for (std::size_t k = 0; k < classes(); ++k) largest = std::max(largest, probabilities_(i, k));
      double total = 0;
      double fit = 0;
      for (std::size_t k = 0; k < classes(); ++k) {
        fit += examples_.y(i, k) * (probabilities_(i, k) - largest);
        total += probabilities_(i, k) = std::exp(probabilities_(i, k) - largest);
      }
      for (std::size_t k = 0; k < classes(); ++k) probabilities_(i, k) /= total;
      loss += examples_.weights[i] * (std::log(total) - fit);
    }
    cross_entropy_ = loss;
    return loss + dot(penalised(slopes).cells(), slopes.cells()) / 2;
  }
  double cross_entropy() const { return cross_entropy_; }

  Matrix gradient(const Matrix& slopes) const {
    Matrix at_scores = probabilities_;
    add_scaled(examples_.y.cells(), -1, at_scores.cells());
    return pulled_back(std::move(at_scores), slopes);
  }

  Matrix hessian_times(const Matrix& direction) const {
    Matrix change = scores_of(direction);
    multiply_elements(change.cells(), probabilities_.cells(), change.cells());
    Array<double> mean(terms_.rows(), 0.0);
    Array<double> share(terms_.rows());
    for (std::size_t k = 0; k < classes(); ++k) add_scaled(change.column(k), 1, mean);
    for (std::size_t k = 0; k < classes(); ++k) {
      multiply_elements(mean, probabilities_.column(k), share);
      add_scaled(share, -1, change.column(k));
    }
    return pulled_back(std::move(change), direction);
  }

  // The Cholesky factor of the classes' mean block of the Hessian; for two classes it is exact.
  Matrix preconditioner() const {
    Array<double> roots(terms_.rows(), 1.0);
    for (std::size_t k = 0; k < classes(); ++k) add_squares(probabilities_.column(k), -1, roots);
    for (std::size_t i = 0; i < roots.size(); ++i)
      roots[i] = std::sqrt(examples_.weights[i] * std::max(roots[i], 1e-12) / (classes() - 1));
    const auto fill = [&](std::size_t begin, View block) {
      for (std::size_t j = 0; j < block.columns; ++j) {
        multiply_elements(terms_.column(j).subspan(begin, block.rows), {&roots[begin], block.rows},
                          block.column(j));
      }
    };
    Moments moments =
        wide_moments(terms_.rows(), terms_.columns(), fill, Precision::full, context_);
    for (std::size_t j = 0; j < terms_.columns(); ++j) {
      add_scaled(moments.means, moments.count * moments.means[j], moments.products.column(j));
      double& diagonal = moments.products(j, j);
      diagonal = diagonal + penalties_[j] > 0 ? diagonal * (1 + 1e-10) + penalties_[j] : 1;
    }
    if (!cholesky_in_place(moments.products))
      fail(Status::numerical, "the logistic regression is singular; raise the penalty");
    return std::move(moments.products);
  }

 private:
  std::size_t classes() const { return examples_.y.columns(); }

  Matrix scores_of(const Matrix& slopes) const {
    context_.check_cancel();
    Matrix scores(terms_.rows(), classes());
    multiply_in_tiles(terms_, Op::plain, slopes, Op::plain, scores, context_);
    return scores;
  }

  Matrix penalised(Matrix slopes) const {
    for (std::size_t k = 0; k < classes(); ++k)
      multiply_elements(slopes.column(k), penalties_, slopes.column(k));
    return slopes;
  }

  // Adding one number to all of a row's scores changes nothing, so rounding in that direction goes.
  Matrix pulled_back(Matrix at_scores, const Matrix& slopes) const {
    for (std::size_t k = 0; k < classes(); ++k)
      multiply_elements(at_scores.column(k), examples_.weights, at_scores.column(k));
    Matrix at_slopes = penalised(slopes);
    multiply_in_tiles(terms_, Op::transposed, at_scores, Op::plain, at_slopes, context_, 1, 1);
    Matrix by_term = transposed(at_slopes);
    centre_columns(by_term);
    return transposed(by_term);
  }

  const Matrix& terms_;
  const Examples& examples_;
  std::vector<double> penalties_;
  const Context& context_;
  Matrix probabilities_;
  double cross_entropy_ = 0;
};

// Hessian⁻¹ gradient, more closely as the gradient shrinks.
Matrix newton_step(const Problem& problem, Matrix residual, double loss) {
  constexpr int kMostSteps = 200;
  const Matrix factor = problem.preconditioner();
  const auto precondition = [&](const Matrix& columns) {
    Matrix rows = transposed(columns);
    divide_by_lower(rows, factor, Op::transposed);
    divide_by_lower(rows, factor, Op::plain);
    return transposed(rows);
  };
  Matrix step(residual.rows(), residual.columns(), 0.0);
  Matrix direction = precondition(residual);
  double size = dot(direction.cells(), residual.cells());
  const double enough = size * std::clamp(size / loss, 1e-6, 0.01);
  for (int k = 0; k < kMostSteps && size > enough; ++k) {
    const Matrix bent = problem.hessian_times(direction);
    const double curvature = dot(bent.cells(), direction.cells());
    if (!(curvature > 0)) break;
    add_scaled(direction.cells(), size / curvature, step.cells());
    add_scaled(bent.cells(), -size / curvature, residual.cells());
    Matrix next = precondition(residual);
    const double previous = std::exchange(size, dot(next.cells(), residual.cells()));
    add_scaled(direction.cells(), size / previous, next.cells());
    direction = std::move(next);
  }
  return step;
}

Matrix minimise(Problem& problem, Matrix slopes, const Context& context, Result& description) {
  constexpr int kMostSteps = 100;
  double loss = problem.move_to(slopes);
  const double negligible = 1e-13 * loss;
  bool has_converged = false;
  int steps = 0;
  for (; steps < kMostSteps && !has_converged; ++steps) {
    context.report("training", 1 - std::exp2(-steps / 3.0));
    const Matrix gradient = problem.gradient(slopes);
    const Matrix step = newton_step(problem, gradient, loss);
    const double gain = dot(gradient.cells(), step.cells());
    has_converged = gain <= negligible;
    for (int halvings = 0; halvings < 40; ++halvings) {
      const double length = std::ldexp(1.0, -halvings);
      Matrix trial = slopes;
      add_scaled(step.cells(), -length, trial.cells());
      const double lower = problem.move_to(trial);
      if (!(lower <= loss - 1e-4 * length * gain + negligible)) continue;
      slopes = std::move(trial);
      loss = lower;
      break;
    }
  }
  description.set("iterations", steps);
  description.set("log_likelihood", -problem.cross_entropy());
  if (!has_converged)
    description.warn("the logistic regression did not converge; raise the penalty");
  if (problem.cross_entropy() < 1e-6)
    description.warn("the classes are separable, so only the penalty bounds the coefficients");
  return slopes;
}

LearnerPtr fit_logistic(const Examples& examples, const Settings& settings, const Context& context,
                        Result& description) {
  RowFeatures map = fit_map(examples.x, settings, context, description);
  const double classes = examples.y.columns();
  context.require_memory(8.0 * (examples.x.rows() + 4 * map.count()) * (map.count() + 3 * classes),
                         "a logistic regression", "ask for fewer features");
  Matrix terms = map.features(examples.x, context);
  // The exact kernel's features are those of Nyström, with every row as a landmark.
  const bool is_exact = map.map() == RowFeatures::Map::exact;
  const Matrix mixing = is_exact ? whitening(terms, terms.rows(), 1e-13) : Matrix();
  if (is_exact) terms = product(terms, mixing);
  const std::size_t count = terms.columns();
  // Two classes have opposite slopes, and it is their difference whose norm counts.
  std::vector<double> penalties(count, settings.real("penalty") * (classes == 2 ? 2 : 1));
  std::vector<double> means(count);
  if (settings.flag("intercept")) {
    for (std::size_t j = 0; j < count; ++j) {
      means[j] = sum(terms.column(j)) / terms.rows();
      shift_and_scale(terms.column(j), -means[j], 1);
    }
    terms.resize_columns(count + 1);
    std::ranges::fill(terms.column(count), 1.0);
    penalties.push_back(0);
  }
  Problem problem(terms, examples, std::move(penalties), context);
  const Matrix slopes =
      minimise(problem, Matrix(terms.columns(), examples.y.columns(), 0.0), context, description);
  Coefficients fitted{Matrix(slopes.view().row_range(0, count))};
  for (std::size_t k = 0; k < slopes.columns(); ++k) {
    fitted.intercepts.push_back((slopes.rows() > count ? slopes(count, k) : 0) -
                                dot(means, fitted.weights.column(k)));
  }
  if (is_exact) fitted.weights = product(mixing, fitted.weights);
  auto model = std::make_unique<const FeatureModel>(std::move(map), std::move(fitted));
  model->describe(examples.targets, description);
  return model;
}

}  // namespace

PredictorMethod logistic_method() {
  const OptionSpecs own = {
      {"penalty", OptionType::real, "1",
       "Multiplies half the function's squared norm, beside the sum of cross-entropies.", 0, 1e100},
      intercept_option()};
  return {{"logistic", "Logistic regression for two or more classes, linear or with a kernel.",
           own + feature_model_options("linear")},
          Tasks::classes,
          Link::softmax,
          fit_logistic,
          FeatureModel::load};
}

}  // namespace causant::predictors
