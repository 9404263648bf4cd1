#include "learn/forest.hpp"

#include "support/tables.hpp"

namespace causant {
namespace {

Matrix uniform_matrix(std::size_t rows, std::size_t columns, RandomStream& random) {
  Matrix matrix(rows, columns);
  for (double& cell : matrix.cells()) cell = random.uniform();
  return matrix;
}

TEST(Tree, SplitsWhereASearchOfAllSplitsDoes) {
  RandomStream random(0, "tree");
  const Matrix features = uniform_matrix(40, 3, random);
  const Matrix targets = uniform_matrix(40, 2, random);
  const auto error_of = [&](std::size_t feature, double edge) {
    double error = 0;
    for (const std::size_t target : {0, 1}) {
      double counts[2] = {}, sums[2] = {};
      for (std::size_t i = 0; i < 40; ++i) {
        ++counts[features(i, feature) < edge];
        sums[features(i, feature) < edge] += targets(i, target);
      }
      if (std::min(counts[0], counts[1]) < 14) return HUGE_VAL;
      error -= sums[0] * sums[0] / counts[0] + sums[1] * sums[1] / counts[1];
    }
    return error;
  };
  double least = HUGE_VAL;
  for (std::size_t j = 0; j < 3; ++j) {
    for (const double edge : features.column(j)) least = std::min(least, error_of(j, edge));
  }
  const Context context;
  const Fields tree =
      Tree(BinnedFeatures(features, context), targets, Values(40, 1), {3, 14}, random, context)
          .save();
  EXPECT_NEAR(
      error_of(tree.numbers<std::int16_t>("features")[0], tree.numbers<float>("thresholds")[0]),
      least, 1e-12);
}

TEST(Forest, LearnsACheckerboardAtAnyThreadCount) {
  RandomStream random(0, "forest");
  const Matrix features = uniform_matrix(2000, 3, random);
  Matrix targets(2000, 1);
  for (std::size_t i = 0; i < 2000; ++i)
    targets(i, 0) = (features(i, 0) < 0.5) == (features(i, 1) < 0.5);
  const Forest forest(features, targets, 30, {2, 2}, Context());
  const Forest threaded(features, targets, 30, {2, 2}, Context(Options::from_text("threads=3")));
  const Forest loaded(forest.save(), 3, 1);
  for (const Values& point : {Values{0.2, 0.2, 0.5}, {0.2, 0.8, 0.5}, {0.8, 0.8, 0.1}}) {
    EXPECT_NEAR(forest.predict(point)[0], point[0] == point[1], 0.15);
    EXPECT_EQ(threaded.predict(point), forest.predict(point));
    EXPECT_EQ(loaded.predict(point), forest.predict(point));
  }
}

TEST(Tree, RefusesEveryBrokenShape) {
  const auto is_refused = [](std::vector<std::int16_t> features, std::size_t leaves,
                             const char* part) {
    Fields saved;
    saved.set("features", std::move(features));
    saved.set("thresholds", std::vector<float>(1));
    saved.set("leaves", std::vector<float>(leaves));
    return refuses([&] { Tree(saved, 2, 1); }, Status::bad_data, part);
  };
  EXPECT_FALSE(is_refused({1, -1, -1}, 2, ""));
  EXPECT_TRUE(is_refused({2, -1, -1}, 2, "feature 2 of 2"));
  EXPECT_TRUE(is_refused({-1, 1, -1}, 2, "without a parent"));
  EXPECT_TRUE(is_refused({1, -1}, 2, "without children"));
  EXPECT_TRUE(is_refused({}, 2, "without children"));
  EXPECT_TRUE(is_refused({1, -1, -1}, 1, "'leaves'"));
}

}  // namespace
}  // namespace causant
