#include "jobs/sketch/models.hpp"

#include <numeric>

#include "component/from_moments.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "learn/predictors/kernel_ridge.hpp"

namespace causant::sketches {
namespace {

// The moments of the first `leading` features, and then of those at `more`.
Moments part_of(const Moments& all, std::size_t leading, std::span<const std::size_t> more,
                const Context& context) {
  std::vector<std::size_t> kept(leading);
  std::iota(kept.begin(), kept.end(), 0);
  kept.insert(kept.end(), more.begin(), more.end());
  context.require_memory(8.0 * kept.size() * kept.size(), "the moments", "plan fewer row_features");
  Moments part{all.count, {}, Matrix(kept.size(), kept.size())};
  for (std::size_t j = 0; j < kept.size(); ++j) {
    part.means.push_back(all.means[kept[j]]);
    for (std::size_t i = 0; i < kept.size(); ++i)
      part.products(i, j) = all.products(kept[i], kept[j]);
  }
  return part;
}

const RowPlan& required_plan(const Sketch& sketch, std::string_view method) {
  const RowPlan& plan = sketch.plan().rows();
  if (plan.maps().empty()) {
    fail(Status::invalid_argument, method,
         " needs features that this sketch's plan left out with row_features=0");
  }
  if (method != "pca" && plan.maps().size() < 2) {
    fail(Status::invalid_argument, method, " needs a sketch whose plan had the option 'target'");
  }
  require_rows(sketch, 2, method);
  return plan;
}

void mark(const Sketch& sketch, Result& result) {
  result.set("precision", "double");
  const bool is_linear = sketch.plan().rows().maps()[0].map() == RowFeatures::Map::linear;
  mark_as_sketched(
      sketch, all_columns(sketch),
      concat("The fit is exact for the plan's ",
             is_linear ? "columns, whose scales" : "random features, whose scales and bandwidth",
             " are the pilot's."),
      result);
}

// Sums that are each finite can still overflow in a fit. Loading checks every fitted value.
template <class Load>
void require_loadable(const Load& load) try {
  load();
} catch (const Error& error) {
  if (error.status() != Status::bad_data) throw;
  fail(Status::numerical, "the fit to this sketch overflows; rescale the data");
}

}  // namespace

const std::vector<MethodInfo>& transform_methods() {
  static const std::vector<MethodInfo> table = {
      {"pca",
       "Principal components of the features of rows, without any target's.",
       {component::components_option()}},
      {"cca",
       "Canonical correlations between the features of the target and those of the rest.",
       {component::components_option(), component::canonical_regulariser_option()}}};
  return table;
}

component::TransformPtr transform(const Sketch& sketch, std::string_view method,
                                  const Options& options) {
  const MethodInfo& row =
      sketch_method(transform_methods(), method.empty() ? "pca" : method, "transform");
  const Settings settings(options, row.options, concat(row.name, " from a sketch"));
  const Context context(sketch.plan().with_missing(options));
  const RowPlan& plan = required_plan(sketch, row.name);
  const std::vector<RowFeatures>& maps = plan.maps();
  const bool is_pca = row.name == "pca";
  const Moments moments =
      part_of(sketch.of_rows(), is_pca ? maps[0].count() : plan.feature_count(), {}, context);
  const std::size_t count = component::wanted_components(settings);
  component::Transform fitted =
      is_pca ? component::pca_of_moments(maps[0], moments, count, context)
             : component::cca_of_moments(maps[0], maps[1], moments, count,
                                         component::given_regulariser(settings), context);
  mark(sketch, fitted.report);
  record_settings(settings, context, fitted.report);
  require_loadable([&] { return component::Transform::load(fitted.save()); });
  return std::make_shared<const component::Transform>(std::move(fitted));
}

const std::vector<MethodInfo>& predictor_methods() {
  static const std::vector<MethodInfo> table = {
      {"ridge", "Ridge regression of the target on the features of the other columns.",
       predictors::moment_ridge_options()}};
  return table;
}

predictors::PredictorPtr predictor(const Sketch& sketch, std::string_view method,
                                   const Options& options) {
  const MethodInfo& row =
      sketch_method(predictor_methods(), method.empty() ? "ridge" : method, "predictor");
  const Settings settings(options, row.options, "ridge from a sketch");
  const Context context(sketch.plan().with_missing(options));
  const RowPlan& plan = required_plan(sketch, row.name);
  const Moments& all = sketch.of_rows();
  predictors::Targets targets{plan.target().names()};
  std::vector<std::size_t> outputs;
  std::vector<double> centres;
  for (const InputColumn& column : plan.target().columns()) {
    if (column.is_categorical() && targets.names.size() > 1) {
      fail(Status::invalid_argument, "ridge predicts the labels of ", in_quotes(column.name),
           " only if that is the plan's one target");
    }
    for (std::size_t k = 0; k < column.width(); ++k) {
      const std::size_t output = plan.feature_count() + column.first + k;
      if (column.is_categorical() && all.means[output] == 0) continue;
      if (column.is_categorical()) targets.classes.push_back(column.labels[k]);
      outputs.push_back(output);
      centres.push_back(column.is_categorical() ? 0 : column.centre);
    }
  }
  const RowFeatures& map = plan.maps()[0];
  Moments moments = part_of(all, map.count(), outputs, context);
  for (std::size_t k = 0; k < centres.size(); ++k) moments.means[map.count() + k] += centres[k];
  Result notes;
  mark(sketch, notes);
  predictors::PredictorPtr fitted = predictors::ridge_from_moments(
      map, moments, std::move(targets), settings, context, std::move(notes));
  require_loadable([&] { return predictors::Predictor(fitted->save()); });
  return fitted;
}

}  // namespace causant::sketches
