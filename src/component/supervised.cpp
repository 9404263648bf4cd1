// Linear directions of x that hold what it says of y.
#include "base/random.hpp"
#include "component/kdr.hpp"
#include "component/methods.hpp"
#include "numeric/blas.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

constexpr std::size_t kUsualSlices = 10;

bool is_of_labels(const Table& table) {
  return std::ranges::all_of(table.columns(), &Column::is_categorical);
}

Transform directions(const Side& side, Matrix weights, std::span<const double> means, Result report,
                     const Context& context, std::optional<Projection> decoder = {}) {
  Transform fitted{side.projection(std::move(weights), means.first(side.width()), context),
                   {},
                   std::move(decoder),
                   std::move(report)};
  side.restore_order(fitted.x, &fitted.decoder);
  return fitted;
}

Grouping slices_of(const Table& y, const Settings& settings) {
  if (y.width() != 1) fail(Status::bad_data, "y has ", y.width(), " columns, but sir takes one");
  if (y[0].is_categorical() && settings.has("slices"))
    fail(Status::invalid_argument, "option 'slices' has no use with classes: each is a slice");
  const std::size_t most = settings.has("slices") ? settings.integer("slices") : kUsualSlices;
  Grouping values = group_by_value(y[0].values);
  return y[0].is_categorical() || values.count <= most ? values : group_by_quantile(values, most);
}

// The canonical variates of x with the indicators of y's slices.
Transform fit_sir(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  const Side side(x, Scaling::standardise, context);
  const Grouping slices = slices_of(y, settings);
  const auto indicate = [&](std::size_t begin, View block) {
    for (std::size_t j = 0; j < block.columns; ++j) std::ranges::fill(block.column(j), 0.0);
    for (std::size_t i = 0; i < block.rows; ++i) block(i, slices.ids[begin + i]) = 1;
  };
  const Moments moments = moments_of({&side}, Precision::full, context, slices.count, indicate);
  const std::size_t count = wanted_components(settings);
  const std::size_t split = side.width();
  const double regulariser = settings.real("regulariser");
  const WhitenedPart own = WhitenedPart::of(moments, 0, split, regulariser, context);
  const WhitenedPart other = WhitenedPart::of(moments, split, split + slices.count, 0, context);
  CanonicalAxes axes = canonical_axes(moments, own, other, or_usual(count), context);
  require_components(count, axes.x.columns());
  Result report = new_report("sir", moments.count, axes.x.columns());
  multiply_elements(axes.regularised, axes.regularised, axes.regularised);
  report.set("eigenvalues", std::move(axes.regularised));
  report.set("slices", slices.count);
  if (regulariser == 0 && own.whitener.columns() + slices.count > x.rows())
    report.warn("with so few rows any slices separate perfectly; set 'regulariser'");
  return directions(side, std::move(axes.x), moments.means, std::move(report), context);
}

Transform fit_pls(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  const Side side(x, chosen_scaling(settings), context);
  const Side targets(y, chosen_scaling(settings), context);
  const Moments moments = moments_of({&side, &targets}, Precision::full, context);
  const std::size_t count = wanted_components(settings);
  const std::size_t split = side.width();
  LeastSquaresAxes axes = least_squares_axes(moments, split, or_usual(count), context);
  require_components(count, axes.explained.size());
  // Standardised columns have variance 1 over n - 1 in the usual scaling of the scores.
  if (settings.flag("standardise"))
    shift_and_scale(axes.weights.cells(), 0, std::sqrt(1 - 1 / moments.count));
  Result report = new_report("pls", moments.count, axes.explained.size());
  report.set("explained_variance_ratio_y", std::move(axes.explained));
  const ConstView own = moments.products.view().row_range(0, split).column_range(0, split);
  Projection decoder =
      linear_decoder(loadings(own, axes.weights), std::span(moments.means).first(split), context);
  return directions(side, std::move(axes.weights), moments.means, std::move(report), context,
                    std::move(decoder));
}

// What KDR and gKDR start from.
struct KernelProblem {
  Side side;
  Matrix x;  // Centred.
  std::vector<double> means;
  Matrix targets;  // A factor of y's Gram matrix.
  Result notes;

  explicit KernelProblem(const FitInput& input)
      : side(input.x, chosen_scaling(input.settings), input.context),
        x(side.matrix(input.context)) {
    for (std::size_t j = 0; j < x.columns(); ++j) means.push_back(sum(x.column(j)) / x.rows());
    centre_columns(x);
    Options options;
    if (is_of_labels(input.y) && !input.settings.has("bandwidth_y"))
      options.values["kernel_y"] = std::string("delta");
    for (const char* key : {"kernel_y", "bandwidth_y", "standardise"}) {
      if (input.settings.has(key)) options.values[key] = input.settings.at(key);
    }
    Side of_y = Side::with_options(input.y, "y", options, input.context);
    of_y.factorise(input.context);
    targets = of_y.matrix(input.context);
    of_y.features().kernel().describe(notes, "_y");
  }

  Transform finish(Matrix frame, const Context& context) const {
    Result report = new_report("", x.rows(), frame.columns());
    add_notes(notes, report);
    return directions(side, std::move(frame), means, std::move(report), context);
  }
};

double bandwidth_of(ConstView points, bool is_doubled, const FitInput& input, Result& notes) {
  double bandwidth = 0;
  std::string rule = "given";
  if (input.settings.has("bandwidth")) {
    bandwidth = input.settings.real("bandwidth");
  } else {
    bandwidth = (is_doubled ? 2 : 1) * median_bandwidth(points, input.context);
    rule = is_doubled ? "twice the median distance" : "median distance";
    if (points.rows > 1000 && points.columns > 1) rule += " of a subset of 1000 rows";
  }
  notes.set("bandwidth", bandwidth);
  notes.set("bandwidth_rule", std::move(rule));
  return bandwidth;
}

Transform fit_gkdr(const FitInput& input) {
  KernelProblem problem(input);
  const std::size_t count = wanted_components(input.settings);
  Eigensystem axes = gradient_kdr(problem.x, problem.targets, or_usual(count),
                                  bandwidth_of(problem.x, false, input, problem.notes),
                                  input.settings.real("regulariser"), input.context);
  require_components(count, axes.values.size());
  problem.notes.set("eigenvalues", std::move(axes.values));
  return problem.finish(std::move(axes.vectors), input.context);
}

// gKDR's directions, from a subset where there are many rows.
Matrix starting_frame(const KernelProblem& problem, const FitInput& input) {
  constexpr std::size_t kMostRows = 1000;
  constexpr double kRegulariser = 1e-4;
  const Context& context = input.context;
  Array<Row> rows = row_order(side_by_side(problem.side.rows(), sorted_by_name(input.y)));
  RandomStream(context.seed(), "kdr start").shuffle(rows);
  rows.resize(std::min(rows.size(), kMostRows));
  const Matrix x = gather_rows(problem.x, rows);
  const std::size_t count = wanted_components(input.settings);
  Eigensystem axes = gradient_kdr(x, gather_rows(problem.targets, rows), or_usual(count),
                                  median_bandwidth(x, context), kRegulariser, context);
  require_components(count, axes.values.size());
  return std::move(axes.vectors);
}

Transform fit_kdr(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  KernelProblem problem(input);
  centre_columns(problem.targets);
  const Matrix start = starting_frame(problem, input);
  // A narrow kernel can separate classes in many planes, and would fit their stray rows.
  const bool has_classes =
      is_of_labels(y) || (y.width() == 1 && group_by_value(y[0].values).count <= kUsualSlices);
  const double bandwidth =
      bandwidth_of(product(problem.x, start), has_classes, input, problem.notes);
  const FrameFit fit = kdr(problem.x, problem.targets, start, bandwidth,
                           settings.real("regulariser"), settings.integer("steps"), context);
  // The criterion sees only the subspace, so its principal axes are the basis.
  const Matrix spread = cross_product(product(problem.x, fit.frame));
  Matrix frame = product(fit.frame, symmetric_eigensystem(spread).vectors);
  orient(frame, frame);
  problem.notes.set("unexplained", fit.value);
  Transform fitted = problem.finish(std::move(frame), context);
  report_descent(fit, "", fitted.report);
  return fitted;
}

OptionSpecs kdr_options(const char* points, const char* usual, const char* regulariser) {
  return {components_option(),
          standardise_option("true"),
          {"bandwidth", OptionType::real, "",
           concat("Of the Gaussian kernel on ", points, ". Unless set, the median distance", usual),
           1e-100, 1e100},
          {"kernel_y", OptionType::kernel, "",
           "The kernel of y. Unless set, delta for classes and otherwise gaussian."},
          {"bandwidth_y", OptionType::reals, "", "The bandwidth of y's kernel.", 1e-300},
          {"regulariser", OptionType::real, regulariser,
           "Times n, added to the Gram matrix's diagonal.", 1e-12}};
}

}  // namespace

std::vector<TransformMethod> supervised_methods() {
  const OptionSpecs of_sir = {
      components_option(),
      {"slices", OptionType::integer, "", "The most slices of a numeric y. Unless set, 10.", 2,
       1e4},
      {"regulariser", OptionType::real, "0", "Added to each standardised column's variance.", 0}};
  return {{{"kdr", "The directions of x given which y is nearest to independent of the rest.",
            kdr_options("the components", ", doubled for classes.", "1e-3") +
                OptionSpecs{steps_option("300")}},
           true,
           fit_kdr},
          {{"gkdr", "The directions along which a kernel regression of y changes most.",
            kdr_options("x", ".", "1e-4")},
           true,
           fit_gkdr},
          {{"sir", "Sliced inverse regression: the directions that part the slices of y.", of_sir},
           true,
           fit_sir},
          {{"pls",
            "Partial least squares: the directions of x that covary most with y.",
            {components_option(), standardise_option("true")}},
           true,
           fit_pls}};
}

}  // namespace causant::component
