// What the shared cases leave out: layouts, ownership, callbacks and the rarer calls.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <causant/causant.hpp>
#include <cmath>
#include <fstream>

using namespace causant;

namespace {

using Values = std::vector<double>;

static_assert(!std::is_copy_constructible_v<Data> && !std::is_copy_assignable_v<Density>);
static_assert(std::is_nothrow_move_constructible_v<Data> &&
              std::is_nothrow_move_assignable_v<Sketch>);
static_assert(std::is_same_v<decltype(Matrix(1, 1).cells()), Values>);

Data chain(std::int64_t rows = 300) {
  return Sem::parse("a = normal(0, 1); b = 2 * a + normal(0, 1); c = b + normal(0, 1)")
      .sample(rows);
}

template <class Call>
std::string refusal(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.status() == CAUSANT_INVALID_ARGUMENT ? error.what() : error.status_name();
  }
  return "none";
}

TEST(Cpp, TablesTakeEveryLayoutAndType) {
  const std::array<float, 6> floats = {1, 2, 3, 4, 5, 6};
  const std::array<std::int64_t, 3> whole = {7, 8, 9};
  const std::array<std::int32_t, 3> small = {1, 2, 3};
  Data data(by_rows(floats.data(), 3, 2), {"p", "q"});
  data.append(by_columns(floats.data(), 3, 2)).append(column(whole), {"w"}, Kind::ordinal);
  data.append(View<const std::int32_t>{&small[2], 3, 1, -1, 0}, {"back"});
  data.append_labels("size", {1, 0, -1}, {"low", "high"});
  EXPECT_EQ(data.names(), (Texts{"p", "q", "2", "3", "w", "back", "size"}));
  EXPECT_EQ(data.values(1), (Values{2, 4, 6}));
  EXPECT_EQ(data.values(3), (Values{4, 5, 6}));
  EXPECT_EQ(data["back"].values(0), (Values{3, 2, 1}));
  EXPECT_EQ(data.kind(4), Kind::ordinal);
  EXPECT_EQ(data.labels(6).size(), 2U);
  EXPECT_EQ(data.declare("categorical=p").kind(0), Kind::categorical);
}

TEST(Cpp, RefusesWhatCCouldNotCheck) {
  Data data = chain();
  Values room(4);
  EXPECT_EQ(refusal([&] {
              data.append(column(room), {"a", "b"});
            }),
            "there must be a name for each column, or none");
  EXPECT_EQ(refusal([&] { Kernel("linear").gram_into(by_rows(room.data(), 2, 2), data); }),
            "the output must have 300 rows and 300 columns");
  EXPECT_EQ(refusal([&] { data.find(std::string("a\0b", 3)); }),
            "a name, label or option holds a zero byte");
  EXPECT_EQ(refusal([] { Options().set("seed", UINT64_MAX); }),
            "an integer option must be below 2^63");
  EXPECT_EQ(refusal([] { Density::create().sample(-1); }),
            "a count of rows or columns is negative, or too large");
  const Data none(nullptr);
  EXPECT_EQ(refusal([&] { test(data["a"], data["c"], none); }), "a handle was moved from");
  EXPECT_EQ(refusal([] { Sem::from_bytes(Density::create().to_bytes()); }),
            "the model is a density, not a sem");
}

TEST(Cpp, TypedOptionsEqualTheirText) {
  const Data data = chain();
  Options typed;
  typed.set("permutations", 49).set_reals("bandwidth", {0.5}).set("missing", "drop");
  EXPECT_EQ(
      test(data["a"], data["c"], "hsic", typed).to_json(),
      test(data["a"], data["c"], "hsic", "permutations=49 bandwidth=0.5 missing=drop").to_json());
  EXPECT_EQ(data.declare(Options().set_texts("columns", {"a", "c"})).names(), (Texts{"a", "c"}));
  EXPECT_EQ(
      Density::create("pair", Options().set("family", "frank").set_integers("parameters", {5}))
          .describe()
          .reals("parameters"),
      Values{5});
}

TEST(Cpp, FlagsAndCharactersAreOptionsToo) {
  const std::string path = testing::TempDir() + "causant_flags.csv";
  std::ofstream(path) << "1:2\n3:4\n";
  const auto names = [&](bool header) {
    return Data::read(path, Options().set("header", header).set("separator", ':')).names();
  };
  EXPECT_EQ(names(true), (Texts{"1", "2"}));
  EXPECT_EQ(names(false), (Texts{"0", "1"}));
  EXPECT_EQ(Kernel("gaussian", Options().set("per_column", true)).describe().text("formula"),
            Kernel("gaussian", "per_column=yes").describe().text("formula"));
  EXPECT_EQ(build_info().text("version"), version());
}

TEST(Cpp, CallbacksLiveAsLongAsTheirHoldersAndThrowThroughTheCall) {
  const Data data = chain();
  const auto factor = std::make_shared<double>(1);
  Options options;
  options.set("kernel", Kernel::from_callback([factor](auto a, auto b, auto tile) {
                if (*factor < 0) throw std::range_error("mine");
                for (std::int64_t i = 0; i < a.rows; ++i) {
                  for (std::int64_t j = 0; j < b.rows; ++j) tile(i, j) = a(i, 0) * b(j, 0);
                }
              }));
  const auto hsic = [&](const Options& given) {
    return measure(data["a"], data["b"], "hsic", given).real("value");
  };
  EXPECT_NEAR(hsic(options) / hsic("kernel=linear"), 1, 1e-8);
  *factor = -1;
  EXPECT_THROW(hsic(options), std::range_error);
  EXPECT_EQ(factor.use_count(), 2);
  options = Options("permutations=10000000");
  EXPECT_EQ(factor.use_count(), 1);
  options.set_progress([](std::string_view, double) { return false; });
  EXPECT_EQ(refusal([&] { test(data["a"], data["b"], "hsic", options); }), "cancelled");
}

TEST(Cpp, WhatACallbackThrowsInACallOfCDoesNotReachALaterCall) {
  const Data data = chain(2);
  const Kernel kernel = Kernel::from_callback([](auto...) { throw std::range_error("mine"); });
  Values cells(4);
  EXPECT_EQ(
      causant_kernel_gram(kernel.get(), data.get(), nullptr, nullptr, cells.data(), 2, 1, nullptr),
      CAUSANT_CANCELLED);
  EXPECT_NO_THROW(data.find("b"));
}

TEST(Cpp, WritesIntoTheCallersLayout) {
  const Data data = chain(20);
  const Transform axes = Transform::fit(data);
  Values cells(40);
  axes.apply_into(by_columns(cells.data(), 20, axes.component_count()), data);
  EXPECT_EQ(cells[23], axes.apply(data).values(3, 1));
  const Kernel kernel = Kernel("gaussian").fit(data);
  const Matrix features = kernel.features(data, 2), gram = kernel.gram(data);
  double feature_sum = 0, gram_sum = 0;
  for (int i = 0; i < 20; ++i) {
    feature_sum += features(i, 1);
    gram_sum += gram(i, 5);
  }
  EXPECT_NEAR(kernel.mean_features(data, 2)[1], feature_sum / 20, 1e-12);
  EXPECT_NEAR(kernel.embedding(data, data)[5], gram_sum / 20, 1e-12);
}

TEST(Cpp, GraphsAndEffects) {
  const Data data = chain();
  const Graph truth = Graph::create({{"a", "-->", "b"}, {"b", "-->", "c"}}, {"c"});
  EXPECT_EQ(truth.nodes(), (Texts{"c", "a", "b"}));
  EXPECT_TRUE(truth.separated({"a"}, {"c"}, {"b"}));
  EXPECT_FALSE(truth.separated({"a"}, {"c"}));
  EXPECT_EQ(Graph::parse(truth.to_text("json")).compare(truth.convert("cpdag")).integer("shd"), 2);
  EXPECT_EQ(truth.adjustment("b", "c").texts("parents"), Texts{"a"});
  EXPECT_EQ(truth.check(data, "test=fisher_z").shape("independences").rows, 1);
  EXPECT_NEAR(effect(data, "a", "b", "linear", Options().set("graph", truth)).real("effect"), 2,
              0.3);
  Options ordered("test=fisher_z");
  ordered.set("knowledge", Knowledge().add_tier({"a"}).add_tier({"b", "c"}).require("b", "c"));
  EXPECT_EQ(discover(data, "pc", ordered).edges().front().mark, "-->");
  EXPECT_EQ(bootstrap(data, "pc", ordered.set("resamples", 3)).integer("resamples"), 3);
  const Sem model = Sem::fit(data, "", Options().set("graph", truth));
  EXPECT_EQ(model.intervene("b = 4").sample(1).values(model.sample(1).find("b")), Values{4});
  EXPECT_EQ(model.counterfactual(data, "do=c=0")["a"].values(0), data.values(0));
}

TEST(Cpp, SketchesAgreeWithTheirTables) {
  const Data data = chain();
  Sketch sketch = Sketch::plan(data, "target=c");
  const Sketch before = sketch.copy();
  sketch.add(data);
  EXPECT_EQ(before.row_count() + sketch.empty().row_count(), 0);
  EXPECT_NEAR(sketch.test({"a"}, {"c"}, {"b"}, "fisher_z").real("p_value"),
              test(data["a"], data["c"], data["b"], "fisher_z").real("p_value"), 1e-9);
  EXPECT_EQ(sketch.predictor().describe().texts("targets"), Texts{"c"});
}

TEST(Cpp, AMonitorNamesWhatChanged) {
  Monitor monitor = Monitor::fit(chain(1000));
  const std::array<double, 6> apart = {0, NAN, 0, NAN, 50, NAN};
  while (monitor.row_count() < 500 && !monitor.feed(apart.data(), 3, 2)) continue;
  EXPECT_EQ(monitor.column_count(), 3);
  EXPECT_EQ(monitor.alarm_count(), 1);
  EXPECT_EQ(monitor.skipped_count(), 0);
  const auto changes = monitor.changes();
  EXPECT_TRUE(std::any_of(changes.begin(), changes.end(), [](const Monitor::Change& change) {
    return (change.x == 2 || change.y == 2) && change.score > 1;
  }));
}

}  // namespace
