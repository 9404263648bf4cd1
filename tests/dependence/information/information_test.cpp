// Mutual information, the neighbours under it, and the conditional tests cmi and gcm.
#include <set>

#include "dependence/information/coordinates.hpp"
#include "dependence/information/local_permutation.hpp"
#include "dependence/information/neighbour_information.hpp"
#include "support/measures.hpp"

namespace causant {
namespace {

Values distances_from(ConstView points, std::size_t row) {
  return values_of(points.rows, [&](std::size_t other) {
    double distance = 0;
    for (std::size_t j = 0; j < points.columns; ++j)
      distance = std::max(distance, std::abs(points(row, j) - points(other, j)));
    return distance;
  });
}

std::size_t count_up_to(const Values& distances, double radius) {
  return std::ranges::count_if(distances, [&](double each) { return each <= radius; });
}

TEST(NeighbourTree, AgreesWithAllDistances) {
  RandomStream random(1, "tree");
  std::vector<Variables> variables = assorted_variables(300, random);
  variables.push_back({five_valued(300, random), mostly_zeros(300, random)});
  const Context context;
  for (const Variables& columns : variables) {
    const Matrix points = neighbour_coordinates(table_of(columns), false);
    const NeighbourTree tree(points, context);
    const BallCounter counter(points, context);
    NeighbourTree::Stack stack;
    for (std::size_t position = 0; position < 300; ++position) {
      Values distances = distances_from(points, tree.order()[position]);
      std::vector<Neighbour> nearest(1 + position % 40);
      tree.find_nearest(tree.point(position), nearest, stack);
      for (const Neighbour& each : nearest) ASSERT_EQ(each.distance, distances[each.row]);
      std::ranges::sort(distances);
      const double radius = distances[nearest.size() - 1];
      ASSERT_EQ(nearest[0].distance, radius);
      ASSERT_EQ(counter.count_within(tree.point(position), radius, stack),
                count_up_to(distances, radius));
    }
  }
}

// The columns are x, z and y, with one for each of x and y.
double plain_information(ConstView points, std::size_t k) {
  const std::size_t width = points.columns;
  double total = 0;
  for (std::size_t row = 0; row < points.rows; ++row) {
    Values joint = distances_from(points, row);
    std::ranges::nth_element(joint, joint.begin() + k);
    const double radius = std::min(joint[k], kLabelDistance) * (1 - 1e-9);
    const auto digamma = [&](std::size_t begin, std::size_t end) {
      const std::size_t m =
          count_up_to(distances_from(points.column_range(begin, end), row), radius);
      double harmonic = 0;
      for (std::size_t i = 1; i < m; ++i) harmonic += 1.0 / i;
      return harmonic;
    };
    total += digamma(0, width) + digamma(1, width - 1) - digamma(0, width - 1) - digamma(1, width);
  }
  return total / points.rows;
}

// Few neighbours among many rows take the tree, and many take the scan.
TEST(NeighbourInformation, BothEnginesAgreeWithTheDefinition) {
  RandomStream random(2, "information");
  const Context context;
  for (const std::size_t n : {701, 2003}) {
    const Values base = normals(n, random);
    const ColumnPtr plain = column_of("plain", base);
    const ColumnPtr heavy = column_of("heavy", plus(cauchys(n, random), 1, base));
    const ColumnPtr rare = column_of("rare", mostly_zeros(n, random));
    const ColumnPtr labels = column_of(
        "labels",
        values_of(n, [&](std::size_t i) { return std::round(base[i] + random.normal()); }),
        Kind::categorical);
    const std::vector<Table> tables =
        n < 1000 ? std::vector{Table({plain, heavy}), Table({labels, plain}), Table({rare, labels})}
                 : std::vector{Table({labels, rare, heavy})};
    for (const Table& table : tables) {
      const Matrix points = neighbour_coordinates(table, false);
      const ConstView all = points;
      const std::size_t last = all.columns - 1;
      for (const std::size_t k : {1, 60}) {
        const NeighbourInformation information(all.column_range(0, 1),
                                               all.column_range(last, last + 1),
                                               all.column_range(1, last), k, context);
        EXPECT_NEAR(information.estimate(context), plain_information(points, k), 1e-12);
      }
    }
  }
}

TEST(Mi, EstimatesKnownValues) {
  constexpr std::size_t kRows = 20000;
  RandomStream random(3, "mi");
  const Values x = normals(kRows, random);
  const Values other = normals(kRows, random);
  const Values y = plus(plus(x, 1, other), 1, normals(kRows, random));
  EXPECT_NEAR(measured("mi", {x}, {y}), std::log(1.5) / 2, 0.02);
  EXPECT_NEAR(measured("mi", {x, other}, {y}, "copula=1"), std::log(3) / 2, 0.03);
  const Values die = five_valued(kRows, random);
  EXPECT_NEAR(measured("mi", {die}, {die}), std::log(5), 0.002);
  // Half the rows are (0, 0), and the others independent.
  const auto spiked = [&](const Values& values) {
    return values_of(kRows, [&](std::size_t i) { return i % 2 ? values[i] : 0; });
  };
  EXPECT_NEAR(measured("mi", {spiked(x)}, {spiked(other)}), std::log(2), 0.02);
  EXPECT_EQ(measured("mi", {x}, {y}, "threads=16"), measured("mi", {x}, {y}));
}

TEST(Mi, IdentifiersCarryNoInformation) {
  const Values ids = values_of(1000, [](std::size_t i) { return i; });
  EXPECT_EQ(measure(table_of({ids}, Kind::categorical), table_of({ids}), {}, "mi", {})
                .get<double>("value"),
            0);
}

TEST(LocalPermutation, PermutesEqualRowsAndSwapsTheOthersWithTheirNeighbours) {
  RandomStream random(4, "local");
  const Values z = values_of(400, [&](std::size_t i) { return i % 2 ? random.normal() : i % 8; });
  const Matrix points = neighbour_coordinates(table_of({z}), false);
  const Array<Row> partners = LocalPermutation(points, 5, Context()).pairing(0, 0);
  std::set<Row> of_equal_rows;
  std::size_t moved = 0;
  for (std::size_t row = 0; row < 400; ++row) {
    const Values distances = distances_from(points, row);
    moved += partners[row] != row;
    if (row % 2) {
      EXPECT_LT(count_up_to(distances, std::nextafter(distances[partners[row]], -1)), 5);
    } else {
      EXPECT_EQ(z[partners[row]], z[row]);
      of_equal_rows.insert(partners[row]);
    }
  }
  EXPECT_EQ(of_equal_rows.size(), 200);
  EXPECT_GT(moved, 300);
}

class Confounded : public testing::TestWithParam<const char*> {
 protected:
  static constexpr std::size_t kRows = 200;

  Values effect_of_z() {
    return values_of(kRows,
                     [&](std::size_t i) { return std::sin(2 * z[i]) + random.normal() / 3; });
  }
  static Result run(const Table& x, const Table& y, const Table& given, const char* options = "") {
    return test(x, y, given, GetParam(), Options::from_text(options));
  }
  Result run(const Values& x, const Values& y, const char* options = "") const {
    return run(table_of({x}), table_of({y}), table_of({z}), options);
  }

  RandomStream random{5, "confounded"};
  Values z = normals(kRows, random);
};
INSTANTIATE_TEST_SUITE_P(Methods, Confounded, testing::Values("cmi", "gcm"));

TEST_P(Confounded, HoldsItsLevelAndFindsDependence) {
  int rejections = 0;
  for (int trial = 0; trial < 100; ++trial)
    rejections += p_of(run(effect_of_z(), effect_of_z())) <= 0.05;
  EXPECT_LE(rejections, 11);  // Three standard errors above 5%.
  const Values x = effect_of_z();
  const Values y = plus(effect_of_z(), 1, x);
  EXPECT_LE(p_of(run(x, y)), 0.001);
  const Values labels = values_of(kRows, [&](std::size_t i) {
    const double mostly_noise = x[i] - 0.75 * std::sin(2 * z[i]);
    return (mostly_noise > -0.2) + (mostly_noise > 0.2);
  });
  EXPECT_LE(p_of(run(table_of({x}), table_of({labels}, Kind::categorical), table_of({z}))), 0.01);
}

TEST_P(Confounded, OrderScaleAndThreadsChangeNothing) {
  const Values x = effect_of_z();
  const Values y = effect_of_z();
  const Result plain = run(x, y);
  EXPECT_EQ(to_json(run(x, y, "threads=16")), to_json(plain));
  EXPECT_NEAR(p_of(run(y, x)), p_of(plain), 1e-9);
  EXPECT_NEAR(p_of(run(plus(Values(kRows), 1e200, x), y)), p_of(plain), 1e-6);
  const Array<Row> rows = shuffled_rows(kRows, random);
  z = reordered(z, rows);
  EXPECT_NEAR(p_of(run(reordered(x, rows), reordered(y, rows))), p_of(plain), 1e-6);
}

TEST_P(Confounded, AnExactFitIsReported) {
  const Values other = normals(kRows, random);
  const Result result =
      run(table_of({plus(z, 1, other)}), table_of({effect_of_z()}), table_of({z, other}));
  EXPECT_EQ(p_of(result), 1);
  EXPECT_EQ(result.get<std::int64_t>("deterministic"), 1);
  EXPECT_TRUE(warns(result, "fixes"));
}

TEST_P(Confounded, RareValuesThatNeverMeetAreNoEvidence) {
  const auto rare = [](std::size_t at) {
    return table_of({values_of(kRows, [&](std::size_t i) { return i % 25 == at; })});
  };
  EXPECT_GT(p_of(run(rare(0), rare(1), {})), 0.05);
}

TEST(Gcm, WithNothingGivenIsTheStudentisedCovariance) {
  RandomStream random(6, "gcm");
  const Values x = normals(500, random);
  const Values y = plus(normals(500, random), -0.2, x);
  const auto centred = [](const Values& values) {
    return plus(values, -std::reduce(values.begin(), values.end()) / 500, Values(500, 1));
  };
  const Values a = centred(x);
  const Values b = centred(y);
  double mean = 0;
  double square = 0;
  for (std::size_t i = 0; i < 500; ++i) {
    mean += a[i] * b[i] / 500;
    square += std::pow(a[i] * b[i], 2) / 500;
  }
  EXPECT_NEAR(tested("gcm", {x}, {y}).get<double>("statistic"),
              mean * std::sqrt(500 / (square - mean * mean)), 1e-12);
}

TEST(Cmi, SmallestPValue) {
  RandomStream random(7, "cmi");
  const Table x = table_of({normals(100, random)});
  const Result result =
      test(x, x, table_of({normals(100, random)}), "cmi", Options::from_text("permutations=199"));
  EXPECT_EQ(p_of(result), 1 / 200.0);
  EXPECT_EQ(result.get<std::int64_t>("neighbours"), 10);
}

}  // namespace
}  // namespace causant
