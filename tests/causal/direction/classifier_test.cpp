#include "causal/direction/learned/classifier.hpp"

#include "causal/direction/arguments.hpp"
#include "causal/direction/generator/call.hpp"
#include "support/tables.hpp"

namespace causant::direction {
namespace {

std::string small_model(const std::string& method) {
  if (method == "rcc") return "features=10 trees=20 least_leaf=2";
  return method == "ncc" ? "width=12 steps=150 points=40" : "width=8 steps=150 networks=2";
}

// An invented rule that no pretrained model knows: each label has its own two margins.
Table invented_pair(Relation label, int index) {
  RandomStream random(0, "invented", 4 * index + static_cast<int>(label));
  const auto margin = [&](bool is_skewed) {
    return values_of(
        80, [&](std::size_t) { return is_skewed ? std::exp(random.normal()) : random.uniform(); });
  };
  return table_of({margin(label == Relation::x_causes_y || label == Relation::confounded),
                   margin(label == Relation::y_causes_x || label == Relation::confounded)});
}

class EveryClassifier : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Direction, EveryClassifier, testing::ValuesIn(method_names(learners())),
                         [](const auto& info) { return info.param; });

TEST_P(EveryClassifier, LearnsGivenLabelsAndTheirMirrorImages) {
  std::vector<Table> pairs;
  std::vector<Relation> labels;
  for (int index = 0; index < 40; ++index) {
    for (const Relation label :
         {Relation::x_causes_y, Relation::confounded, Relation::independent}) {
      pairs.push_back(invented_pair(label, index));
      labels.push_back(label);
    }
  }
  const Classifier trained(pairs, labels, GetParam(), Options::from_text(small_model(GetParam())));
  const Classifier loaded(decode_model(encode_model(trained.save())));
  const Context context;
  int right = 0;
  for (int index = 100; index < 140; ++index) {
    const Pair pair = pair_of(invented_pair(static_cast<Relation>(index % 4), index));
    right +=
        trained.find(pair, context).details.get<std::string>("label") == kRelationNames[index % 4];
    EXPECT_EQ(loaded.probabilities(pair, context), trained.probabilities(pair, context));
  }
  EXPECT_GE(right, 36);
}

TEST_P(EveryClassifier, DependsOnTheSeedButNotOnTheThreads) {
  const auto bytes = [&](const char* options) {
    const std::string all =
        small_model(GetParam()) + " pairs=24 fewest_rows=30 most_rows=60 " + options;
    return encode_model(Classifier({}, {}, GetParam(), Options::from_text(all)).save());
  };
  EXPECT_TRUE(bytes("threads=1") == bytes("threads=3"));
  EXPECT_FALSE(bytes("seed=1") == bytes("seed=2"));
}

// Calls visit() with each copy of `fields` in which one list, at any depth, lacks its last number.
void shorten_each(const Fields& fields, const std::function<void(Fields)>& visit) {
  for (const Fields::Entry& entry : fields.entries()) {
    const auto replace = [&](const Fields::Value& value) {
      Fields changed;
      for (const Fields::Entry& each : fields.entries()) {
        changed.set(each.key, &each == &entry ? value : each.value);
      }
      visit(changed);
    };
    const auto shorten = [&]<class T>(const T& value) {
      if constexpr (std::is_same_v<T, std::vector<Fields>>) {
        shorten_each(value[0], [&](const Fields& part) { replace(T{part}); });
      } else if constexpr (requires { std::span(value).front() * 1.0; } &&
                           !std::is_same_v<T, std::string>) {
        replace(T(value.begin(), value.end() - 1));
      }
    };
    std::visit(shorten, entry.value);
  }
}

TEST_P(EveryClassifier, ChecksEveryShapeAsItLoads) {
  const Options options = Options::from_text(small_model(GetParam()) + " pairs=12 most_rows=100");
  const SavedModel saved = Classifier({}, {}, GetParam(), options).save();
  int tried = 0;
  shorten_each(saved.body, [&](const Fields& body) {
    ++tried;
    EXPECT_TRUE(refuses([&] { Classifier({saved.kind, 1, body}); }, Status::bad_data, "damaged"));
  });
  EXPECT_GE(tried, 4);
}

TEST(Classifier, RefusesBadTraining) {
  const auto train = [](std::vector<Table> pairs, const char* options) {
    return [pairs = std::move(pairs), options] {
      Classifier(pairs, std::vector(pairs.size(), Relation::x_causes_y), "rcc",
                 Options::from_text(options));
    };
  };
  const Table good = invented_pair(Relation::x_causes_y, 0);
  const Status invalid = Status::invalid_argument;
  EXPECT_TRUE(refuses(train({good}, "recipes=wide"), invalid, "is for synthetic pairs"));
  EXPECT_TRUE(refuses(train({}, "recipes=wid"), invalid, "nearest is 'wide'"));
  EXPECT_TRUE(refuses(train({}, "scales=1,0"), invalid, "'scales'"));
  EXPECT_TRUE(refuses(train({}, "fewest_rows=2000"), invalid, "above 'most_rows'"));
  EXPECT_TRUE(refuses(train({}, "memory_limit=1MB"), Status::memory_limit, "fewer pairs"));
  EXPECT_TRUE(
      refuses(train({good, table_of({{1, 2}, {2, 1}})}, ""), Status::bad_data, "pairs[1] has 2"));
  EXPECT_TRUE(
      refuses(train({table_of({Values(30, 1), Values(30, 1)})}, ""), Status::bad_data, "constant"));
}

TEST(Rcc, EmbedsByTheMeansOfItsSavedWaves) {
  const Classifier rcc({}, {}, "rcc",
                       Options::from_text("pairs=4 trees=1 features=2 least_leaf=1"));
  const Values waves = rcc.save().body.part("learned").get<Values>("waves");
  const Table pair = generate("rcc", Options::from_text("rows=101"));
  const Values found = rcc.features(pair, {}).get<Grid<double>>("features").cells;
  ASSERT_EQ(found.size(), 2 * 18);
  const auto mean = [&](double a, double b, double phase) {
    double total = 0;
    for (std::size_t i = 0; i < 101; ++i) {
      total += std::cos(std::numbers::pi * (a * pair[0].values[i] + b * pair[1].values[i] + phase));
    }
    return total / 101;
  };
  for (std::size_t k = 0; k < 6; ++k) {
    const double* wave = &waves[5 * k];
    EXPECT_NEAR(found[k], mean(wave[0], 0, wave[1]), 1e-12);
    EXPECT_NEAR(found[6 + k], mean(0, wave[0], wave[1]), 1e-12);
    EXPECT_NEAR(found[12 + k], mean(wave[2], wave[3], wave[4]), 1e-12);
    EXPECT_NEAR(found[30 + k], mean(wave[3], wave[2], wave[4]), 1e-12);
  }
}

}  // namespace
}  // namespace causant::direction
