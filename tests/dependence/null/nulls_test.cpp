#include "dependence/null/quadratic.hpp"
#include "support/measures.hpp"

namespace causant {
namespace {

TEST(QuadraticNull, MeanAndVarianceAreThoseOfAllPermutations) {
  RandomStream random(1, "null");
  const Context context;
  const CentredGram x(normal_matrix(7, 3, random), Detail::spectrum, context);
  const CentredGram y(normal_matrix(7, 2, random), Detail::spectrum, context);
  const QuadraticMargin of_x(x, false);
  const QuadraticMargin of_y(y, false);
  const QuadraticNull null(of_x, of_y);
  Values means(2);
  Values squares(2);
  for_each_order(7, [&](Pairing rows) {
    const double sum = x.inner_products(y, {&rows, 1}, context)[0];
    const Values scores = {null.standardised_sum(sum),
                           null.standardised_unbiased(null.unbiased(sum, rows))};
    for (const std::size_t k : {0, 1}) {
      means[k] += scores[k] / 5040;
      squares[k] += scores[k] * scores[k] / 5040;
    }
  });
  for (const std::size_t k : {0, 1}) {
    EXPECT_NEAR(means[k], 0, 1e-12);
    EXPECT_NEAR(squares[k], 1, 1e-12);
  }
}

using Nulls = EachMeasure;
INSTANTIATE_TEST_SUITE_P(Measures, Nulls, measure_names());

TEST_P(Nulls, AnalyticAgreesWithPermutations) {
  if (!has_analytic_null(GetParam())) return expect_no_analytic_null(GetParam());
  RandomStream random(2, "null");
  for (const double weight : {0.0, 0.1, 0.2}) {
    const Values x = normals(200, random);
    const Values y = plus(five_valued(200, random), weight, x);
    const Result analytic = tested(GetParam(), {x}, {y}, analytic_options(GetParam()));
    ASSERT_EQ(analytic.get<std::string>("null"), "analytic");
    const double p = p_of(analytic);
    // Four standard errors of the permutations, and a twentieth for the approximation.
    EXPECT_NEAR(
        p_of(tested(GetParam(), {x}, {y}, analytic_options(GetParam()) + "permutations=9999")), p,
        4 * std::sqrt(p * (1 - p) / 1e4) + 0.05 * p + 1e-4);
  }
}

TEST_P(Nulls, DefaultHoldsItsLevelOnRareValues) {
  constexpr int kRuns = 400;
  RandomStream random(3, "null");
  int rejections = 0;
  for (int run = 0; run < kRuns; ++run) {
    rejections += p_of(tested(GetParam(), {mostly_zeros(60, random)}, {mostly_zeros(60, random)},
                              concat("seed=", run))) <= 0.05;
  }
  EXPECT_LE(rejections, 33);  // Three standard errors above 5%.
}

TEST_P(Nulls, StrongDependenceOfRareValuesIsBoundedWithoutPermuting) {
  const Values x = values_of(3000, [](std::size_t i) { return i % 100 == 0; });
  const Result result = tested(GetParam(), {x}, {x});
  // No bound is known for these, so they draw all their permutations.
  if (is_among(GetParam(), {"hoeffding", "mi", "coco", "kcc", "kgv"})) {
    EXPECT_EQ(p_of(result), 1e-3);
  } else {
    EXPECT_EQ(result.get<std::string>("null"), "bound");
    EXPECT_LT(p_of(result), 1e-3);
  }
  if (!has_analytic_null(GetParam())) return;
  EXPECT_TRUE(warns(tested(GetParam(), {x}, {x}, "null=analytic"), "may miss its level"));
}

TEST(Nulls, PermutedScoresAreThoseOfPermutedData) {
  RandomStream random(4, "null");
  const std::vector<Variables> variables = assorted_variables(150, random);
  const Array<Row> rows = shuffled_rows(150, random);
  const std::vector<Pairing> pairings = {Pairing(), rows};
  const Context context;
  for (const auto& [name, options] : {std::pair("pearson", ""),
                                      {"kendall", ""},
                                      {"dcor", ""},
                                      {"dcor", "bias_corrected=1"},
                                      {"hsic", ""},
                                      {"hsic", "unbiased=1"},
                                      {"hsic", "kernel=laplacian"}}) {
    const MeasureMethod& method = *find_method(measures(), name);
    const auto measure = method.make(Settings(Options::from_text(options), method.options, name));
    const auto prepare = [&](const Variables& columns) {
      return measure->prepare(table_of(columns), Side::x, Purpose::test, context);
    };
    for (const Variables& x : variables) {
      for (Variables y : variables) {
        if (!(measure->objection(table_of(x)) + measure->objection(table_of(y))).empty()) continue;
        const auto of_x = prepare(x);
        const double permuted =
            measure->pair(*of_x, *prepare(y), nullptr, context)->scores(pairings, context)[1];
        for (Values& column : y) column = reordered(column, rows);
        EXPECT_NEAR(permuted, measure->pair(*of_x, *prepare(y), nullptr, context)->score(), 1e-10)
            << name << ' ' << options;
      }
    }
  }
}

TEST(Nulls, KendallsVarianceAllowsForTies) {
  const Values x = {1, 1, 1, 2, 3, 3, 4};
  const Values y = {0, 0, 2, 1, 2, 2, 2};
  double variance = 0;
  for_each_order(7, [&](Pairing rows) {
    variance += std::pow(measured("kendall", {x}, {reordered(y, rows)}), 2) / 5040;
  });
  EXPECT_NEAR(p_of(tested("kendall", {x}, {y}, "null=analytic")),
              std::erfc(measured("kendall", {x}, {y}) / std::sqrt(2 * variance)), 1e-12);
}

}  // namespace
}  // namespace causant
