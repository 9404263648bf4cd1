// A nonlinear conditional test from second moments alone.
//
// X and Y are regressed on a sum of functions of each column of Z. The residual of X itself is then
// correlated with those of smooth functions of Y, and the reverse. Such a correlation is biased by
// the product of both regressions' errors, so it is enough that X and Y themselves be additive in
// Z. Their smooth functions seldom are, so with anything given those are not set against each
// other.
#include <array>

#include "jobs/sketch/conditional.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"
#include "numeric/weighted_chi_square.hpp"

namespace causant::sketches {
namespace {

constexpr double kLeastRegressor = 1e-9;  // In variance, relative to the largest.
constexpr double kLeastResidual = 1e-7;   // As a share of the feature's variance.
constexpr std::size_t kFewestFreeRows = 10;
constexpr std::size_t kFewestRcotRows = 30;
constexpr std::size_t kMostCorrelatedTerms = 100;
// By how many of a term's two features are linear: most dependence has a linear part.
constexpr std::array<double, 3> kTermWeights = {0.5, 1, 3};

struct Regressors {
  Features features;
  Matrix weights;  // To orthonormal ones.
  // The kept rows on which the regression does not extrapolate, and the regressors there.
  Array<Row> rows;
  Matrix kept;

  double bytes() const { return weights.bytes() + kept.bytes() + 4.0 * rows.size(); }
};

Regressors regressors_of(const Blocks& blocks, Columns z) {
  Regressors made{blocks.features(z, Role::basis)};
  if (!made.features.empty()) {
    made.weights = whitening(blocks.correlations(made.features, made.features),
                             made.features.size(), kLeastRegressor);
  }
  const Matrix kept = product(blocks.kept(made.features), made.weights);
  const Array<double> leverages = row_squared_norms(kept);
  for (std::size_t row = 0; row < kept.rows(); ++row) {
    if (leverages[row] < 0.999 * (blocks.rows() - 1)) made.rows.push_back(row);
  }
  made.kept = gather_rows(kept, made.rows);
  return made;
}

// A variable's own numbers, and then smooth functions of their ranks.
struct Probes {
  Features features;
  Remainder left;

  static Probes of(const Blocks& blocks, Columns columns, const Regressors& given) {
    Features features = blocks.features(columns, Role::linear);
    const std::size_t linear = features.size();
    for (const std::size_t& column : columns) {
      if (blocks.sketch().plan().columns()[column].is_categorical()) continue;
      const Features smooth = blocks.features({&column, 1}, Role::smooth);
      features.insert(features.end(), smooth.begin(), smooth.end());
    }
    return {features, {blocks, features, linear, given.features, given.weights, kLeastResidual}};
  }

  // Each with variance 1 there, so that only the way in which they grow together is borrowed.
  Matrix kept_residuals(const Blocks& blocks, const Regressors& given) const {
    Matrix residuals = gather_rows(blocks.kept(features), given.rows);
    multiply(given.kept, Op::plain, left.explained, Op::plain, residuals, -1, 1);
    Matrix orthonormal = product(residuals, left.weights);
    for (std::size_t k = 0; k < orthonormal.columns(); ++k) standardise(orthonormal.column(k));
    return orthonormal;
  }
};

struct Term {
  std::size_t x;
  std::size_t y;
  double weight;
};

std::vector<Term> terms_of(const Remainder& x, const Remainder& y, bool has_given) {
  std::vector<Term> terms;
  for (std::size_t i = 0; i < x.rank(); ++i) {
    for (std::size_t j = 0; j < y.rank(); ++j) {
      const std::size_t linear = (i < x.leading) + (j < y.leading);
      if (linear > 0 || !has_given) terms.push_back({i, j, kTermWeights[linear]});
    }
  }
  return terms;
}

// The null's weights from the spread of the residuals' products, which differs from that of
// independent residuals where Z sets the noise level of both.
std::vector<double> observed_weights(const Matrix& x, const Matrix& y,
                                     std::span<const Term> terms) {
  const bool are_few = terms.size() <= kMostCorrelatedTerms;
  Matrix products(x.rows(), are_few ? terms.size() : 1);
  std::vector<double> weights;
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const std::span<double> own = products.column(are_few ? k : 0);
    multiply_elements(x.column(terms[k].x), y.column(terms[k].y), own);
    shift_and_scale(own, -sum(own) / own.size(), std::sqrt(terms[k].weight / own.size()));
    weights.push_back(dot(own, own));
  }
  if (are_few) weights = symmetric_eigenvalues(cross_product(products));
  std::erase_if(weights, [](double weight) { return weight < 1e-9; });
  return weights;
}

class SketchedRcot final : public ConditionalTest {
 public:
  SketchedRcot(const Blocks& blocks, const Context& context)
      : blocks_(blocks), regressors_(cache_bytes(context)) {}

  bool shares_work_by_set() const override { return true; }

  Verdict run(Columns x, Columns y, Columns z, const Context& /*context*/,
              Result* details) const override {
    const auto rows = static_cast<std::size_t>(blocks_.rows());
    const auto given =
        regressors_.get({z.begin(), z.end()}, [&] { return regressors_of(blocks_, z); });
    const Probes of_x = Probes::of(blocks_, x, *given);
    const Probes of_y = Probes::of(blocks_, y, *given);
    if (of_x.features.empty() || of_y.features.empty()) return {.rows = rows};
    const std::size_t rank = given->weights.columns();
    if (rows <= rank + kFewestFreeRows)
      return {.rows = rows, .rows_needed = given->features.size() + kFewestFreeRows + 1};
    if (details) describe(of_x.left, of_y.left, z, rank, *details);
    if (of_x.left.leading == 0 || of_y.left.leading == 0) return nothing_left(rows, details);

    const Matrix partial = partial_correlations(blocks_.correlations(of_x.features, of_y.features),
                                                of_x.left, of_y.left);
    const std::vector<Term> terms = terms_of(of_x.left, of_y.left, rank > 0);
    double statistic = 0;
    std::vector<double> weights;
    for (const Term& term : terms) {
      statistic += (rows - rank - 1.0) * term.weight * std::pow(partial(term.x, term.y), 2);
      weights.push_back(term.weight);
    }
    Tail tail = weighted_chi_square_tail(statistic, weights);
    if (rank > 0 && given->rows.size() >= kFewestRcotRows) {
      weights = observed_weights(of_x.kept_residuals(blocks_, *given),
                                 of_y.kept_residuals(blocks_, *given), terms);
      if (const Tail other = weights.empty() ? tail : weighted_chi_square_tail(statistic, weights);
          other.log_p > tail.log_p) {
        tail = other;
      }
    }
    return {.statistic = statistic, .tail = tail, .rows = rows, .is_under_bounds = rank > 0};
  }

 private:
  void describe(const Remainder& x, const Remainder& y, Columns z, std::size_t rank,
                Result& details) const {
    details.set("x_rank", x.rank());
    details.set("y_rank", y.rank());
    details.set("given_rank", rank);
    const bool is_one_category =
        z.size() == 1 && blocks_.sketch().plan().columns()[z[0]].is_categorical();
    details.set("given_capped", rank > 0 && !is_one_category);
  }

  const Blocks& blocks_;
  Cache<std::vector<std::size_t>, Regressors> regressors_;
};

}  // namespace

SketchTest sketched_rcot() {
  return {{"rcot",
           "Whether the mean of either variable depends on the other, beyond a sum of functions "
           "of the given columns.",
           {}},
          Role::basis,
          "rcot from a sketch regresses on a fixed sum of functions of each given column, so it "
          "takes an interaction of given columns for dependence, and it finds only dependence that "
          "moves a mean.",
          [](const Blocks& blocks, const Context& context) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<SketchedRcot>(blocks, context);
          }};
}

}  // namespace causant::sketches
