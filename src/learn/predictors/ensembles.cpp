// Random forests and gradient boosting.
#include "base/parallel.hpp"
#include "learn/forest.hpp"
#include "learn/predictors/tree_sum.hpp"

namespace causant::predictors {
namespace {

TreeShape shape_of(const Settings& settings, std::size_t usual_candidates, std::size_t numbers) {
  TreeShape shape{usual_candidates, settings.real("least_leaf"), SIZE_MAX, true};
  if (settings.has("depth")) shape.depth = settings.integer("depth");
  if (settings.has("candidates")) shape.candidates = settings.integer("candidates");
  if (shape.candidates > numbers) {
    fail(Status::invalid_argument, "option 'candidates' is ", shape.candidates,
         ", but a row has only ", numbers, " numbers");
  }
  return shape;
}

// A node takes 6 bytes, a split 4 more, and a leaf 4 for each target.
void require_room(const Examples& examples, const TreeShape& shape, double trees, double width,
                  double other_bytes, const Context& context) {
  const double leaves = std::min(examples.x.rows() / std::max(shape.least_leaf, 1.0),
                                 std::exp2(std::min<std::size_t>(shape.depth, 64)));
  context.require_memory(other_bytes + trees * leaves * (16 + 4 * width), "growing the trees",
                         "ask for fewer, or raise 'least_leaf'");
}

LearnerPtr fit_forest(const Examples& given, const Settings& settings, const Context& context,
                      Result& description) {
  const Examples examples = given.in_order();
  const std::size_t trees = settings.integer("trees");
  const std::size_t outputs = examples.y.columns();
  auto model =
      std::make_unique<TreeSum>(examples.x, std::vector<double>(outputs), 1.0 / trees, context);
  const std::size_t numbers = model->inputs().width();
  const double usual = examples.targets.are_classes() ? std::sqrt(numbers) : numbers / 3.0;
  const TreeShape shape = shape_of(settings, static_cast<std::size_t>(std::ceil(usual)), numbers);
  require_room(examples, shape, trees, outputs, 9.0 * numbers * examples.x.rows(), context);
  Forest forest(model->binned(examples.x, context), examples.y, examples.weights, trees, shape,
                context);
  model->set_trees(forest.take_trees(), outputs);
  description.set("trees", trees);
  description.set("candidates", shape.candidates);
  return model;
}

// A Newton step on each row's loss is a weighted regression on gradient / curvature.
Tree grow_step(const BinnedFeatures& features, const Examples& examples, std::size_t output,
               std::span<const double> fitted, const TreeShape& shape, RandomStream random,
               const Context& context) {
  constexpr double kLongestStep = 4;
  Matrix steps(fitted.size(), 1);
  Array<double> weights = examples.weights;
  for (std::size_t i = 0; i < fitted.size(); ++i) {
    steps(i, 0) = examples.y(i, output) - fitted[i];
    if (!examples.targets.are_classes()) continue;
    const double curvature =
        std::max({fitted[i] * (1 - fitted[i]), std::abs(steps(i, 0)) / kLongestStep, 1e-12});
    steps(i, 0) /= curvature;
    weights[i] *= curvature;
  }
  return {features, steps, weights, shape, random, context};
}

LearnerPtr fit_boosting(const Examples& given, const Settings& settings, const Context& context,
                        Result& description) {
  const Examples examples = given.in_order();
  const std::size_t rows = examples.x.rows();
  const std::size_t outputs = examples.y.columns();
  const std::size_t rounds = settings.integer("trees");
  const bool are_classes = examples.targets.are_classes();
  // Of two classes, the first keeps its score.
  const std::size_t first = are_classes && outputs == 2 ? 1 : 0;
  const double rate = settings.real("rate");
  std::vector<double> starts = examples.means();
  for (double& start : starts) start = are_classes ? std::log(std::max(start, 1e-12)) : start;
  auto model = std::make_unique<TreeSum>(examples.x, starts, rate, context);
  const std::size_t numbers = model->inputs().width();
  const TreeShape shape = shape_of(settings, numbers, numbers);
  require_room(examples, shape, rounds * outputs, 1, 25.0 * numbers * rows, context);
  const BinnedFeatures features = model->binned(examples.x, context);
  const Matrix bins = model->bins_by_row(examples.x, 0, rows);
  Matrix scores(rows, outputs);
  for (std::size_t k = 0; k < outputs; ++k) std::ranges::fill(scores.column(k), starts[k]);
  std::vector<Tree> trees(rounds * (outputs - first));
  for (std::size_t round = 0; round < rounds; ++round) {
    context.report("growing trees", static_cast<double>(round) / rounds);
    Matrix fitted = scores;
    if (are_classes) to_probabilities(fitted, Link::softmax);
    parallel_for(context, outputs - first, [&](std::size_t own) {
      const std::size_t k = first + own;
      const std::size_t index = round * (outputs - first) + own;
      trees[index] = grow_step(features, examples, k, fitted.column(k), shape,
                               RandomStream(context.seed(), "boosting", index), context);
      for (std::size_t i = 0; i < rows; ++i)
        scores(i, k) += rate * trees[index].leaf_of(bins.column(i))[0];
    });
  }
  description.set("trees", trees.size());
  model->set_trees(std::move(trees), 1, first);
  return model;
}

OptionSpec candidates_option(std::string_view usual) {
  return {"candidates", OptionType::integer, "",
          concat("How many of a row's numbers each split chooses among. Unless set, ", usual), 1};
}

}  // namespace

PredictorMethod forest_method() {
  return {{"forest",
           "A random forest: the mean of deep trees, each on a bootstrap sample.",
           {{"trees", OptionType::integer, "100", "The number of trees.", 1, 1e5},
            {"depth", OptionType::integer, "", "The most splits above a leaf. Unless set, any.", 1},
            {"least_leaf", OptionType::real, "1", "The fewest rows in a leaf.", 1e-3},
            candidates_option("a third for regression, and their root for classes.")}},
          Tasks::both,
          Link::nearest,
          fit_forest,
          TreeSum::load};
}

PredictorMethod boosting_method() {
  return {{"boosting",
           "Gradient boosting of shallow trees, by Newton steps on squared error or cross-entropy.",
           {{"trees", OptionType::integer, "100", "The number of trees for each output.", 1, 1e5},
            {"depth", OptionType::integer, "4", "The most splits above a leaf.", 1},
            {"rate", OptionType::real, "0.1", "Multiplies each tree.", 1e-6, 1},
            {"least_leaf", OptionType::real, "1",
             "The fewest rows in a leaf. For classes a row counts p (1 - p).", 1e-3},
            candidates_option("all.")}},
          Tasks::both,
          Link::softmax,
          fit_boosting,
          TreeSum::load};
}

}  // namespace causant::predictors
