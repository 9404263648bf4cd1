// Canonical correlation analysis, and the features that it learns from privileged columns.
#include "component/methods.hpp"

namespace causant::component {
namespace {

Transform fit_cca(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  const KernelChoice choice(settings, {"x", "y"});
  const std::optional<double> regulariser = given_regulariser(settings);
  const bool is_scale_free = regulariser.value_or(0) == 0;
  Side left(x, choice, "x", settings, is_scale_free, context);
  Side right(y, choice, "y", settings, is_scale_free, context);
  if (settings.has("features") && left.is_linear() && right.is_linear())
    fail(Status::invalid_argument, "option 'features' has no use with the kernel linear");
  Result notes;
  const double least = std::min(regulariser_of(left.features(), regulariser),
                                regulariser_of(right.features(), regulariser));
  const Precision precision = precision_of({&left, &right}, settings, least, notes);
  left.factorise(context);
  right.factorise(context);
  const Moments moments = moments_of({&left, &right}, precision, context);
  CanonicalFit fit = canonical_fit(left.features(), right.features(), moments, left.width(),
                                   wanted_components(settings), regulariser, context);
  add_notes(notes, fit.report);
  const std::span<const double> means = moments.means;
  Transform fitted{left.projection(std::move(fit.axes.x), means.first(left.width()), context),
                   right.projection(std::move(fit.axes.y), means.subspan(left.width()), context),
                   {},
                   std::move(fit.report)};
  left.restore_order(fitted.x);
  right.restore_order(*fitted.y);
  return fitted;
}

// One privileged column, with the target beside it.
struct Teacher {
  std::string name;
  Side side;
};

std::vector<Teacher> teachers_of(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  const ColumnPtr target =
      settings.has("target") ? y.columns()[y.position(settings.text("target"), "target")] : nullptr;
  if (target && target->constant)
    fail(Status::bad_data, "the target is constant: it has one class or value only");
  const Options options = Options::from_text("standardise=true");
  const Table by_name = sorted_by_name(y);
  std::vector<Teacher> teachers;
  for (const ColumnPtr& column : by_name.columns()) {
    if (column == target || column->constant) continue;
    const Table both(target ? std::vector{column, target} : std::vector{column});
    teachers.push_back({column->name, Side::with_options(both, "y", options, context)});
    teachers.back().side.factorise(context);
  }
  if (teachers.empty()) fail(Status::bad_data, "y has no privileged column that varies");
  return teachers;
}

Transform fit_privileged(const FitInput& input) {
  constexpr std::size_t kLeastBatch = 1000;
  const auto& [x, y, settings, context] = input;
  const std::optional<double> given = given_regulariser(settings);
  Side side(x, KernelChoice(settings), "", settings, given.value_or(0) == 0, context);
  const double regulariser = regulariser_of(side.features(), given);
  const std::vector<Teacher> teachers = teachers_of(input);
  const double of_teachers = regulariser_of(teachers[0].side.features(), given);
  Result notes;
  const Precision precision = precision_of({&side}, settings, regulariser, notes);
  side.factorise(context);
  const std::size_t split = side.width();
  Moments moments;
  std::optional<WhitenedPart> own;
  Matrix weights(split, 0);
  std::vector<double> correlations;
  std::vector<std::string> sources;
  // Each pass over the rows serves as many teachers as keep its moments small.
  for (std::size_t first = 0, last = 0; first < teachers.size(); first = last) {
    std::vector<const Side*> sides = {&side};
    for (std::size_t width = 0; last < teachers.size() && width < std::max(split, kLeastBatch);) {
      sides.push_back(&teachers[last++].side);
      width += sides.back()->width();
    }
    moments = moments_of(sides, precision, context);
    if (!own) own = WhitenedPart::of(moments, 0, split, regulariser, context);
    for (std::size_t k = first, begin = split; k < last; begin += teachers[k++].side.width()) {
      const WhitenedPart other =
          WhitenedPart::of(moments, begin, begin + teachers[k].side.width(), of_teachers, context);
      const CanonicalAxes axes =
          canonical_axes(moments, *own, other, settings.integer("components"), context);
      std::ranges::copy(axes.correlations, std::back_inserter(correlations));
      sources.resize(correlations.size(), teachers[k].name);
      weights.resize_columns(sources.size());
      copy(axes.x, weights.view().column_range(sources.size() - axes.x.columns(), sources.size()));
    }
  }
  require_components(0, sources.size());
  Transform fitted{
      side.projection(std::move(weights), std::span(moments.means).first(split), context)};
  fitted.report = new_report("privileged", moments.count, sources.size());
  fitted.report.set("correlations", std::move(correlations));
  fitted.report.set("sources", std::move(sources));
  side.features().describe(fitted.report);
  add_notes(notes, fitted.report);
  side.restore_order(fitted.x);
  return fitted;
}

}  // namespace

std::vector<TransformMethod> canonical_methods() {
  const OptionSpecs of_privileged = {
      {"components", OptionType::integer, "5", "The most for each privileged column.", 1, 1e5},
      {"target", OptionType::text, "",
       "The column of y that is to be predicted. It goes beside each of the others."},
      canonical_regulariser_option()};
  return {{{"cca", "Canonical correlations: linear, of kernels, or of their random features.",
            OptionSpecs{components_option(), canonical_regulariser_option()} +
                linear_or_kernel_options({"x", "y"})},
           true,
           fit_cca},
          {{"privileged", "Canonical variates of x with each column of y, which new rows lack.",
            of_privileged + row_feature_options()},
           true,
           fit_privileged}};
}

}  // namespace causant::component
