// xi, hoeffding, ace, mic and the measures of a table, against their definitions.
#include "support/measures.hpp"

namespace causant {
namespace {

double sign(double value) { return (value > 0) - (value < 0); }

// With no ties, ties in x, ties in y, and ties in both.
std::vector<Variables> small_pairs() {
  const Values plain_x = {3, 1, 4, 0, 5, 9, 2};
  const Values plain_y = {2, 7, 1, 8, 3, 0, 5};
  const Values tied_x = {1, 0, 1, 2, 0, 1, 5};
  const Values tied_y = {3, 3, 0, 1, 3, 0, 4};
  return {{plain_x, plain_y}, {tied_x, plain_y}, {plain_x, tied_y}, {tied_x, tied_y}};
}

// Chatterjee's formula, for rows that are sorted by x.
double xi_in_order(const Values& y) {
  const auto up_to = [&](double top) {
    return 1.0 * std::ranges::count_if(y, [&](double value) { return value <= top; });
  };
  double jumps = 0;
  double spread = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    if (i > 0) jumps += std::abs(up_to(y[i]) - up_to(y[i - 1]));
    const double from = std::ranges::count_if(y, [&](double value) { return value >= y[i]; });
    spread += from * (y.size() - from);
  }
  return 1 - y.size() * jumps / (2 * spread);
}

TEST(Xi, IsTheMeanOverAllWaysToBreakTies) {
  for (const Variables& pair : small_pairs()) {
    double total = 0;
    double orders = 0;
    for_each_order(7, [&](Pairing rows) {
      if (!std::ranges::is_sorted(reordered(pair[0], rows))) return;
      total += xi_in_order(reordered(pair[1], rows));
      ++orders;
    });
    EXPECT_NEAR(measured("xi", {pair[0]}, {pair[1]}), total / orders, 1e-14);
  }
}

TEST(Xi, TheNullHasTheVarianceOfAllPermutations) {
  for (const Variables& pair : small_pairs()) {
    double variance = 0;
    for_each_order(7, [&](Pairing rows) {
      variance += std::pow(measured("xi", {pair[0]}, {reordered(pair[1], rows)}), 2) / 5040;
    });
    EXPECT_NEAR(p_of(tested("xi", {pair[0]}, {pair[1]}, "null=analytic")),
                std::erfc(measured("xi", {pair[0]}, {pair[1]}) / std::sqrt(2 * variance)) / 2,
                1e-12);
  }
}

TEST(Xi, TellsWhichVariableIsAFunctionOfTheOther) {
  RandomStream random(1, "xi");
  const Values x = normals(2000, random);
  const Values y = values_of(2000, [&](std::size_t i) { return x[i] * x[i]; });
  EXPECT_GT(measured("xi", {x}, {y}), 0.99);
  EXPECT_NEAR(measured("xi", {y}, {x}), 0.25, 0.06);
}

TEST(Hoeffding, IsTheMeanOfItsKernelOverAllQuintuples) {
  for (const Variables& pair : small_pairs()) {
    double total = 0;
    for_each_order(7, [&](Pairing rows) {
      double product = 1;
      for (const Values& values : pair) {
        const auto side = [&](int k) { return sign(values[rows[k]] - values[rows[0]]) / 2; };
        product *= (side(1) - side(2)) * (side(3) - side(4));
      }
      total += product / 4;
    });
    EXPECT_NEAR(measured("hoeffding", {pair[0]}, {pair[1]}), 30 * total / 5040, 1e-14);
  }
}

TEST(Hoeffding, IsOneForAMonotoneRelationAndNeedsFiveRows) {
  const Values x = values_of(1000, [](std::size_t i) { return i; });
  EXPECT_NEAR(measured("hoeffding", {x}, {plus(x, -2, x)}), 1, 1e-13);
  const Values four = {1, 2, 3, 4};
  EXPECT_TRUE(refuses([&] { tested("hoeffding", {four}, {four}); }, Status::bad_data, "least 5"));
}

// Breiman and Friedman's loop, with a smoother that takes the mean at each value.
double alternated(const Variables& x, const Values& y) {
  const std::size_t n = y.size();
  const auto smooth = [&](const Values& target, const Values& by) {
    return values_of(n, [&](std::size_t i) {
      double total = 0;
      for (std::size_t j = 0; j < n; ++j) total += by[j] == by[i] ? target[j] : 0;
      return total / std::ranges::count(by, by[i]);
    });
  };
  const auto mean_product = [&](const Values& a, const Values& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / n;
  };
  const Values ones(n, 1);
  Variables parts(x.size(), Values(n));
  Values fit(n);
  Values theta = y;
  for (int round = 0; round < 200; ++round) {
    theta = plus(theta, -mean_product(theta, ones), ones);
    theta = plus(Values(n), 1 / std::sqrt(mean_product(theta, theta)), theta);
    for (std::size_t j = 0; j < x.size(); ++j) {
      fit = plus(fit, -1, parts[j]);
      parts[j] = smooth(plus(theta, -1, fit), x[j]);
      fit = plus(fit, 1, parts[j]);
    }
    theta = smooth(fit, y);
  }
  return std::sqrt(mean_product(fit, fit));
}

TEST(Ace, IsTheLimitOfTheAlternation) {
  RandomStream random(2, "ace");
  const Variables x = {five_valued(120, random), five_valued(120, random)};
  const Values y = values_of(
      120, [&](std::size_t i) { return std::abs(x[0][i] - 2) + (x[1][i] > 2) + random.below(3); });
  EXPECT_NEAR(measured("ace", x, {y}), alternated(x, y), 1e-9);
  EXPECT_NEAR(measured("ace", {x[0]}, {y}), alternated({x[0]}, y), 1e-9);
}

TEST(Ace, FindsTheMaximalCorrelation) {
  RandomStream random(3, "ace");
  const Values x = normals(20000, random);
  const Values y = plus(x, 1, normals(20000, random));
  EXPECT_NEAR(measured("ace", {x}, {y}), std::sqrt(0.5), 0.015);
  EXPECT_NEAR(measured("ace", {x}, {y}, "segments=1"), measured("spearman", {x}, {y}), 1e-12);
  const Values wave = values_of(x.size(), [&](std::size_t i) { return std::cos(2 * x[i]); });
  EXPECT_GT(measured("ace", {x}, {wave}), 0.98);
}

TEST(Ace, RefusesAColumnOfIdentifiers) {
  const Values ids = values_of(300, [](std::size_t i) { return i; });
  EXPECT_TRUE(
      refuses([&] { measure(table_of({ids}, Kind::categorical), table_of({ids}), {}, "ace", {}); },
              Status::bad_data, "300 categories"));
}

double entropy(const Values& counts) {
  const double n = std::reduce(counts.begin(), counts.end());
  double total = 0;
  for (const double count : counts) total -= count > 0 ? count / n * std::log2(count / n) : 0;
  return total;
}

// Of every grid of up to six cells that cuts one permutation of 0 to 23 into equal rows.
double best_grid(const Values& equal, const Values& free) {
  double best = 0;
  for (const int rows : {2, 3}) {
    for (int first = 0; first < 24; ++first) {
      for (int second = rows == 2 ? first : 24; second <= 24; ++second) {
        Values columns(3);
        Values cells(9);
        for (std::size_t i = 0; i < 24; ++i) {
          const int column = (free[i] >= first) + (free[i] >= second);
          ++columns[column];
          ++cells[3 * column + static_cast<int>(equal[i]) * rows / 24];
        }
        best = std::max(best, std::log2(rows) + entropy(columns) - entropy(cells));
      }
    }
  }
  return best;
}

TEST(Mic, IsTheBestOfTheGridsThatItSearches) {
  RandomStream random(4, "mic");
  const Values x = values_of(24, [](std::size_t i) { return i; });
  for (int run = 0; run < 20; ++run) {
    const Values y = reordered(x, shuffled_rows(24, random));
    EXPECT_NEAR(measured("mic", {x}, {y}), std::max(best_grid(x, y), best_grid(y, x)), 1e-13);
  }
}

TEST(Mic, IsOneForAFunctionWithoutPermuting) {
  const Values x = values_of(400, [](std::size_t i) { return i; });
  const Values y = values_of(400, [](std::size_t i) { return std::sin(i / 20.0); });
  const Result result = tested("mic", {x}, {y});
  EXPECT_NEAR(result.get<double>("statistic"), 1, 1e-12);
  EXPECT_EQ(result.get<std::string>("null"), "bound");
}

TEST(Mic, ThreadsShareALongSearch) {
  const Values longer = values_of(1000, [](std::size_t i) { return i; });
  RandomStream random(7, "mic");
  const Values noise = normals(1000, random);
  EXPECT_EQ(measured("mic", {longer}, {noise}, "threads=16"), measured("mic", {longer}, {noise}));
}

TEST(PowerDivergence, OfADiagonalTable) {
  const Values x = values_of(40, [](std::size_t i) { return i % 2; });
  EXPECT_NEAR(measured("power_divergence", {x}, {x}, "power=1"), 40, 1e-12);
  EXPECT_NEAR(measured("power_divergence", {x}, {x}, "power=0"), 55.4517744448, 1e-9);
  EXPECT_NEAR(measured("power_divergence", {x}, {x}, "power=-0.5"), 320 * (1 - std::sqrt(0.5)),
              1e-9);
  EXPECT_NEAR(measured("cramers_v", {x, x}, {x}), 1, 1e-15);
  EXPECT_NEAR(measured("cramers_v", {x}, {x}, "bias_corrected=1"), 1, 1e-15);
  EXPECT_TRUE(refuses([&] { measured("power_divergence", {x}, {x}, "power=-1"); },
                      Status::invalid_argument, "power"));
}

TEST(PowerDivergence, ReportsItsBins) {
  RandomStream random(5, "bins");
  const Result result =
      tested("power_divergence", {normals(90, random)}, {five_valued(90, random)}, "bins=3");
  EXPECT_EQ(result.get<std::int64_t>("categories_x"), 3);
  EXPECT_EQ(result.get<std::int64_t>("binned_columns_x"), 1);
  EXPECT_EQ(result.get<std::int64_t>("categories_y"), 5);
  EXPECT_EQ(result.get<std::int64_t>("binned_columns_y"), 0);
}

// Calls visit(pair) with the measure's pair of x and y.
template <class Visit>
void with_pair(std::string_view name, const Values& x, const Values& y, const Visit& visit) {
  const MeasureMethod& method = *find_method(measures(), name);
  const auto measure = method.make(Settings({}, method.options, name));
  const Context context;
  const auto of_x = measure->prepare(table_of({x}), Side::x, Purpose::test, context);
  const auto of_y = measure->prepare(table_of({y}), Side::y, Purpose::test, context);
  visit(*measure->pair(*of_x, *of_y, nullptr, context));
}

TEST(CramersV, TheBoundUsesTheMomentsOfAllPermutations) {
  const Values x = {0, 0, 0, 0, 1, 1, 2};
  const Values y = {0, 0, 0, 1, 1, 1, 2};
  with_pair("cramers_v", x, y, [](const Pair& pair) {
    double mean = 0;
    double square = 0;
    for_each_order(7, [&](Pairing rows) {
      const double score = pair.scores({&rows, 1}, Context())[0];
      mean += score / 5040;
      square += score * score / 5040;
    });
    const double squared_z = std::pow(pair.score() - mean, 2) / (square - mean * mean);
    EXPECT_NEAR(pair.tail_bound(), 1 / (1 + squared_z), 1e-10);
  });
}

TEST(RankMeasures, PermutedScoresAreThoseOfPermutedData) {
  RandomStream random(6, "permuted");
  const Variables columns = {normals(150, random), five_valued(150, random),
                             mostly_zeros(150, random)};
  const Array<Row> order = shuffled_rows(150, random);
  const Pairing rows = order;
  for (const char* name : {"xi", "hoeffding", "ace", "mic", "mi", "power_divergence"}) {
    for (const Values& x : columns) {
      for (const Values& y : columns) {
        double permuted = 0;
        with_pair(name, x, y, [&](const Pair& pair) {
          permuted = pair.scores({&rows, 1}, Context())[0];
        });
        with_pair(name, x, reordered(y, rows),
                  [&](const Pair& pair) { EXPECT_NEAR(pair.score(), permuted, 1e-10) << name; });
      }
    }
  }
}

}  // namespace
}  // namespace causant
