// What every direction method promises, and what each finds in the model that it assumes.
#include "causal/direction/calls.hpp"
#include "causal/direction/generator/call.hpp"
#include "support/tables.hpp"

namespace causant::direction {
namespace {

Result judged(const Values& x, const Values& y, std::string_view method, const char* options = "") {
  return of_pair(table_of({x}), table_of({y}), method, Options::from_text(options));
}

double score_of(const Values& x, const Values& y, std::string_view method,
                const char* options = "") {
  return judged(x, y, method, options).get<double>("score");
}

std::array<Values, 2> generated(const std::string& options) {
  const Table pair = generate("wide", Options::from_text(options));
  return {Values(pair[0].values.begin(), pair[0].values.end()),
          Values(pair[1].values.begin(), pair[1].values.end())};
}

Values uniforms(std::size_t n, RandomStream& random) {
  return values_of(n, [&](std::size_t) { return 2 * random.uniform() - 1; });
}

class EveryMethod : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Direction, EveryMethod,
                         testing::ValuesIn(method_names(direction_methods())),
                         [](const auto& info) { return info.param; });

TEST_P(EveryMethod, NegatesExactlyAndIgnoresOrderScaleAndOffset) {
  for (int index = 0; index < 12; ++index) {
    const bool has_ties = index % 3 == 2;
    const std::size_t n = index < 9 ? 150 : 1600;
    const auto pair = generated(concat("rows=", n, " index=", index,
                                       has_ties ? " rounding=1" : " rounding=0 cause=clumpy"));
    const double score = score_of(pair[0], pair[1], GetParam());
    EXPECT_LE(std::abs(score), 1);
    EXPECT_EQ(score_of(pair[1], pair[0], GetParam(), "threads=2"), -score) << index;
    RandomStream random(0, "order");
    const Array<Row> rows = shuffled_rows(n, random);
    const Values x = values_of(n, [&](std::size_t i) { return 1e200 * pair[0][rows[i]]; });
    const Values y = values_of(n, [&](std::size_t i) { return 0.37 * pair[1][rows[i]] + 1000; });
    EXPECT_NEAR(score_of(x, y, GetParam()), score, has_ties ? 0.05 : 1e-6) << index;
  }
}

TEST_P(EveryMethod, LeavesUndecidedWhatCannotBeTold) {
  RandomStream random(0, "undecided");
  const Values x = normals(1000, random);
  const Values skewed = values_of(1000, [&](std::size_t) { return std::exp(random.normal()); });
  const auto expect = [&](const Values& first, const Values& second, const char* reason) {
    const Result result = judged(first, second, GetParam());
    EXPECT_EQ(result.get<std::string>("decision"), "undecided");
    EXPECT_EQ(result.get<std::string>("reason"), reason);
    EXPECT_LE(std::abs(result.get<double>("score")), 0.05);
    return result;
  };
  expect(x, values_of(1000, [&](std::size_t i) { return x[i] + random.normal(); }),
         "linear Gaussian");
  expect(x, skewed, "independent");
  expect({0, 1, 3, 7, 8, 12}, {5, 1, 0, 2, 9, 4}, "too few rows");
  expect({}, {}, "too few rows");
  EXPECT_TRUE(warns(expect(Values(1000, 0.1), x, "constant"), "'0' is constant"));
  const auto sparse = [&](std::size_t) { return random.uniform() < 0.95 ? 0 : random.normal(); };
  expect(values_of(2000, sparse), values_of(2000, sparse), "independent");
  EXPECT_EQ(judged(skewed, skewed, GetParam()).get<double>("score"), 0);
}

TEST_P(EveryMethod, StaysFiniteOnExtremes) {
  RandomStream random(0, "extremes");
  const Values wild = cauchys(60, random);
  Values spike(60, 0);
  spike[7] = 1;
  Values far = wild;
  far[3] = 1e300;
  const Values steps = values_of(60, [&](std::size_t i) { return wild[i] > 0; });
  for (const Values& x : {wild, spike, far, steps}) {
    for (const Values& y : {wild, spike, far, steps}) {
      EXPECT_LE(std::abs(score_of(x, y, GetParam())), 1);
    }
  }
}

TEST(Direction, RefusesBadArguments) {
  auto [x, y] = generated("rows=100");
  const auto call = [&x = x, &y = y](const char* method, const char* options = "") {
    return [&, method, options] { judged(x, y, method, options); };
  };
  EXPECT_TRUE(refuses(call("amn"), Status::invalid_argument, "nearest is 'anm'"));
  EXPECT_TRUE(refuses(call("anm", "test.bandwith=1"), Status::invalid_argument, "'bandwidth'"));
  EXPECT_TRUE(refuses(call("anm", "variables=discrete"), Status::bad_data, "equally spaced"));
  EXPECT_TRUE(refuses(call("auto", "memory_limit=1000"), Status::memory_limit, "bytes"));
  const Table one = table_of({x});
  EXPECT_TRUE(refuses(
      [&, &y = y] {
        of_pair(table_of({y, y}), one, "", {});
      },
      Status::bad_data, "x has 2"));
  const Table labels =
      table_of({values_of(100, [](std::size_t i) { return i % 3; })}, Kind::categorical);
  for (const char* method : {"auto", "anm"}) {
    EXPECT_TRUE(refuses([&] { of_pair(labels, one, method, {}); }, Status::bad_data, "unordered"));
  }
  const double without_last = score_of({x.begin(), x.end() - 1}, {y.begin(), y.end() - 1}, "");
  y.back() = NAN;
  EXPECT_TRUE(refuses(call(""), Status::bad_data, "row 99"));
  EXPECT_EQ(score_of(x, y, "", "missing=drop"), without_last);
  y.pop_back();
  EXPECT_TRUE(refuses(call(""), Status::bad_data, "100 rows, but y has 99"));
}

TEST(Direction, FindsTheCauseOfAnExactCube) {
  const Values x = values_of(500, [](std::size_t i) { return (i + 1) / 501.0; });
  const Values y = values_of(500, [&](std::size_t i) { return std::pow(x[i], 3); });
  for (const char* options :
       {"", "estimator=slope", "reference=gaussian", "estimator=slope reference=gaussian"}) {
    EXPECT_GT(score_of(x, y, "igci", options), 0) << options;
  }
  for (const char* method : {"auto", "anm", "pnl", "loci", "bqcd", "reci"}) {
    EXPECT_GT(score_of(x, y, method), 0) << method;
  }
  // The mean of log 3x² over the unit interval.
  EXPECT_NEAR(judged(x, y, "igci", "estimator=slope").get<double>("forward_loss"), std::log(3) - 2,
              0.03);
}

// How many of 30 pairs, with uniform causes and noise, get a positive score.
template <class Mechanism>
int right_of_30(const char* method, const Mechanism& mechanism, const char* options = "") {
  int right = 0;
  for (int run = 0; run < 30; ++run) {
    RandomStream random(0, method, run);
    const Values x = uniforms(500, random);
    const Values noise = uniforms(500, random);
    const Values y = values_of(500, [&](std::size_t i) { return mechanism(x[i], noise[i]); });
    right += score_of(x, y, method, options) > 0;
  }
  return right;
}

TEST(Direction, EachMethodIsRightInItsOwnModel) {
  const auto linear = [](double x, double e) { return x + e; };
  const auto additive = [](double x, double e) { return x + 2 * x * x * x + 0.5 * e; };
  const auto scaled = [](double x, double e) { return x * x + 0.3 * (1.2 + x) * e; };
  for (const char* method : {"lingam", "gaussianity", "anm", "auto"}) {
    EXPECT_GE(right_of_30(method, linear), 28) << method;
  }
  for (const char* method : {"anm", "reci", "auto", "evidence", "ncc"}) {
    EXPECT_GE(right_of_30(method, additive), 28) << method;
  }
  for (const char* options :
       {"", "criterion=independence", "criterion=likelihood noise=gaussian"}) {
    EXPECT_GE(right_of_30("loci", scaled, options), 28) << options;
  }
  EXPECT_GE(right_of_30("bqcd", scaled), 28);
  EXPECT_GE(right_of_30("pnl", [](double x, double e) { return std::exp(2 * x * x * x + e); }), 28);
}

// It reads mostly the margins, so its model is a clumpy cause.
TEST(Rcc, IsRightOnFreshPairsOfItsAuthorsRecipe) {
  int right = 0;
  for (int index = 0; index < 100; ++index) {
    const Table pair = generate("rcc", Options::from_text(concat("seed=1 index=", index)));
    right += of_pair(Table({pair.columns()[0]}), Table({pair.columns()[1]}), "rcc", {})
                 .get<double>("score") > 0;
  }
  EXPECT_GE(right, 80);
}

TEST(Anm, SeldomRejectsTheTrueDirection) {
  int forward = 0;
  int backward = 0;
  for (int run = 0; run < 100; ++run) {
    RandomStream random(0, "level", run);
    const Values x = normals(300, random);
    const Result result = judged(
        x, values_of(300, [&](std::size_t i) { return x[i] * x[i] + x[i] + random.normal(); }),
        "anm");
    forward += result.get<double>("forward_p_value") < 0.05;
    backward += result.get<double>("backward_p_value") < 0.05;
  }
  EXPECT_LE(forward, 10);
  EXPECT_GE(backward, 95);
}

TEST(Anm, TakesIntegersAndLabels) {
  // The noise is 0, 0, 0 or 1 at each cause, so it is exactly independent.
  constexpr std::array kEffects{0, 3, 1, 0};
  const Values x = values_of(400, [](std::size_t i) { return i % 4; });
  const Values y =
      values_of(400, [&](std::size_t i) { return kEffects[i % 4] + (i / 4 % 4 == 3); });
  const Values wrapped = values_of(400, [&](std::size_t i) { return std::fmod(y[i], 4); });
  for (const Result& result :
       {judged(x, y, "anm"), of_pair(table_of({x}, Kind::categorical),
                                     table_of({wrapped}, Kind::categorical), "anm", {})}) {
    EXPECT_EQ(result.get<std::string>("variables"), "discrete");
    EXPECT_NEAR(result.get<double>("forward_p_value"), 1, 1e-9);
    EXPECT_LT(result.get<double>("backward_p_value"), 1e-6);
  }
}

TEST(Auto, IsTheSumOfItsMembersVotes) {
  const auto [x, y] = generated("rows=400 cause=uniform noise=additive mechanism=process");
  const Result result = judged(x, y, "auto");
  const Result& votes = *result.get<Records>("votes").fields;
  double log_odds = 0;
  for (std::size_t k = 0; k < votes.get<Grid<double>>("score").cells.size(); ++k) {
    EXPECT_EQ(votes.get<Grid<double>>("score").cells[k],
              score_of(x, y, votes.get<Grid<std::string>>("method").cells[k]));
    log_odds += votes.get<Grid<double>>("log_odds").cells[k];
  }
  EXPECT_NEAR(result.get<double>("probability"), 1 / (1 + std::exp(-log_odds)), 1e-12);
  EXPECT_EQ(judged(x, y, "auto", "threshold=1").get<std::string>("reason"), "weak evidence");
}

}  // namespace
}  // namespace causant::direction
