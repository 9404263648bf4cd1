// The Gaussian kernel density estimate, with a bandwidth for each column.
#include "density/kernel_margin.hpp"
#include "density/multivariate/binned.hpp"
#include "density/multivariate/kernel_sums.hpp"
#include "density/multivariate/mixture.hpp"
#include "density/multivariate/row_math.hpp"
#include "learn/saved_matrix.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

// Left to itself, it bins more rows than this.
constexpr std::size_t kMostExactRows = 10000;
// In standard units. Beyond this range, distances in bandwidths could overflow.
constexpr Bounds kBandwidths = {1e-40, 1e40};

class Kde : public Distribution {
 public:
  // The points are in bandwidths.
  Kde(Matrix points, std::vector<double> bandwidths, std::optional<BinnedKernels> grid,
      const Context& context)
      : points_(std::move(points)), bandwidths_(std::move(bandwidths)), grid_(std::move(grid)) {
    log_height_ = -std::log(points_.rows());
    for (const double bandwidth : bandwidths_) log_height_ -= std::log(bandwidth) + kLogRootTwoPi;
    if (grid_) grid_->fill(points_, context);
  }

  void log_densities(ConstView rows, std::span<double> out, const Context& context) const override {
    const Matrix queries = in_bandwidths(rows, others_than({}, rows.columns));
    if (grid_) {
      grid_->log_sums(queries, out, context);
    } else {
      log_kernel_sums(points_, queries, out, context);
    }
    shift_and_scale(out, log_height_, 1);
  }

  Sampler sampler(const Evidence& evidence, std::size_t /*draws*/,
                  const Context& /*context*/) const override {
    const Lottery lottery(shares_of(gather_columns(points_, evidence.known),
                                    in_bandwidths(evidence.row(), evidence.known).cells()));
    return {[this, lottery](std::span<RandomStream> streams, View rows) {
      for (std::size_t i = 0; i < rows.rows; ++i) {
        const std::size_t point = lottery.winner(streams[i].uniform());
        for (std::size_t j = 0; j < rows.columns; ++j)
          rows(i, j) = (points_(point, j) + streams[i].normal()) * bandwidths_[j];
      }
    }};
  }

  Forecast forecast(const Question& question, const Context& context) const override {
    return [this, question, &context, near = gather_columns(points_, question.known)](
               ConstView known, View answers) {
      const Matrix queries = transposed(in_bandwidths(known, question.known));
      const double bandwidth = bandwidths_[question.target];
      for (std::size_t i = 0; i < known.rows; ++i) {
        context.check_cancel();
        const Array<double> shares = shares_of(near, queries.column(i));
        LineMixture line;
        for (std::size_t k = 0; k < shares.size(); ++k)
          line.add(shares[k], points_(k, question.target) * bandwidth, bandwidth);
        line.summarise(question.levels, answers, i);
      }
    };
  }

  void describe(const Layout& layout, Result& description) const override {
    std::vector<double> bandwidths;
    std::vector<std::int64_t> knots;
    for (const std::size_t j : layout.places) {
      bandwidths.push_back(bandwidths_[j] * layout.variables[j].deviation);
      if (grid_) knots.push_back(grid_->shape()[j]);
    }
    description.set("bandwidths", std::move(bandwidths));
    description.set("engine", grid_ ? "binned" : "exact");
    description.set("binned", grid_.has_value());
    if (grid_) description.set("knots", std::move(knots));
  }

  std::string overview(const Layout& layout, const Result& description) const override {
    std::vector<Texts> rows = {{"column", "bandwidth", "sums"}};
    for (std::size_t j = 0; j < layout.size(); ++j) {
      rows.push_back(
          {layout.column(j).name,
           rounded_text(description.get<Grid<double>>("bandwidths").cells[j], 4),
           grid_ ? concat("binned on ", grid_->shape()[layout.places[j]], " knots") : "exact"});
    }
    return aligned(rows);
  }

  void save(Fields& fields) const override {
    fields.set("points", saved_cells(points_));
    fields.set("bandwidths", bandwidths_);
    fields.set("binned", std::int64_t{grid_.has_value()});
  }

 private:
  Matrix in_bandwidths(ConstView rows, const Positions& columns) const {
    Matrix scaled(rows);
    for (std::size_t k = 0; k < columns.size(); ++k)
      shift_and_scale(scaled.column(k), 0, 1 / bandwidths_[columns[k]]);
    return scaled;
  }

  static Array<double> shares_of(ConstView points, std::span<const double> query) {
    Array<double> shares(points.rows);
    squared_distances(points, query, -0.5, shares);
    logs_to_shares(shares);
    return shares;
  }

  Matrix points_;
  std::vector<double> bandwidths_;
  std::optional<BinnedKernels> grid_;
  double log_height_;  // Of one kernel.
};

double by_rule(const Training& training, std::size_t j) {
  const std::span<const double> values = training.rows.column(j);
  if (largest_magnitude(values) == 0) return std::sqrt(kVarianceFloor);
  const std::string rule = training.settings.has("rule") ? training.settings.text("rule") : "scott";
  const double width = training.rows.columns();
  if (rule != "plug_in") {
    const double count = values.size() * (rule == "silverman" ? (width + 2) / 4 : 1);
    return std::pow(count, -1 / (width + 4));
  }
  if (width > 1)
    fail(Status::invalid_argument, "rule=plug_in is for one column, but the data have ", width);
  MarginData data = {training.context};
  for (const double value : values) data.rows.push_back({value});
  data.prepare();
  return plug_in_bandwidth(data);
}

std::vector<double> bandwidths_of(const Training& training) {
  const Layout& layout = training.layout;
  const std::vector<double> given = training.settings.reals("bandwidth");
  if (!given.empty() && training.settings.has("rule"))
    fail(Status::invalid_argument,
         "option 'rule' chooses the bandwidth, so it does not go with one");
  if (given.size() > 1 && given.size() != layout.size()) {
    fail(Status::invalid_argument, "option 'bandwidth' has ", given.size(), " numbers for ",
         layout.size(), " columns");
  }
  std::vector<double> bandwidths(layout.size());
  for (std::size_t j = 0; j < layout.size(); ++j) {
    double& bandwidth = bandwidths[layout.places[j]];
    bandwidth = given.empty() ? by_rule(training, layout.places[j])
                              : given[j % given.size()] / layout.column(j).deviation;
    if (bandwidth >= kBandwidths.low && bandwidth <= kBandwidths.high) continue;
    fail(Status::invalid_argument, "the bandwidth of ", in_quotes(layout.column(j).name),
         " must be from ", kBandwidths.low, " to ", kBandwidths.high, " of its deviation");
  }
  return bandwidths;
}

std::optional<BinnedKernels> grid_for(const Training& training) {
  const std::string& engine = training.settings.text("engine");
  const std::size_t width = training.rows.columns();
  if (engine == "binned" && width > 2)
    fail(Status::invalid_argument, "engine=binned takes 1 or 2 columns, but the data have ", width);
  if (engine == "exact" || width > 2) return {};
  if (engine == "auto" && training.rows.rows() <= kMostExactRows) return {};
  BinnedKernels grid(training.rows);
  const std::string need = concat("binning needs ", rounded_text(grid.knots()), " knots");
  const bool is_too_large = grid.knots() > BinnedKernels::kMostKnots;
  if (engine == "auto" && (is_too_large || grid.bytes() > training.context.memory_budget())) {
    training.notes.warn(concat(need, ", which is too many, so the sums are exact and slower"));
    return {};
  }
  if (is_too_large) {
    fail(Status::bad_data, need, ", and the limit is ", BinnedKernels::kMostKnots,
         "; widen the bandwidth, or set engine=exact");
  }
  training.context.require_memory(grid.bytes(), "binning", "engine=exact needs no grid");
  return grid;
}

Fitted fit_kernel_density(Training& training) {
  std::vector<double> bandwidths = bandwidths_of(training);
  for (std::size_t j = 0; j < bandwidths.size(); ++j)
    shift_and_scale(training.rows.column(j), 0, 1 / bandwidths[j]);
  std::optional<BinnedKernels> grid = grid_for(training);
  return {std::make_shared<Kde>(std::move(training.rows), std::move(bandwidths), std::move(grid),
                                training.context)};
}

DistributionPtr load_kernel_density(const Fields& fields, const Layout& layout) {
  const std::size_t width = layout.size();
  const std::vector<double>& cells = fields.numbers<double>("points");
  const std::vector<double>& bandwidths = fields.numbers<double>("bandwidths", width);
  const std::size_t rows = cells.size() / width;
  if (rows == 0 || rows * width != cells.size() || largest_magnitude(cells) > kFarthest ||
      std::ranges::min(bandwidths) < kBandwidths.low ||
      std::ranges::max(bandwidths) > kBandwidths.high) {
    fail_damaged("a kernel estimate's points or bandwidths are impossible");
  }
  Matrix points(ConstView{cells.data(), rows, width, rows});
  std::optional<BinnedKernels> grid;
  if (fields.integer("binned", 0, width <= 2)) grid.emplace(points);
  if (grid && grid->knots() > BinnedKernels::kMostKnots) fail_damaged("its grid is too large");
  return std::make_shared<Kde>(std::move(points), bandwidths, std::move(grid), Context());
}

}  // namespace

Estimator kde_estimator() {
  OptionSpec rule = choice_option(
      "rule", {"scott", "silverman", "plug_in"},
      "For the bandwidths. Unset, scott. plug_in is Sheather and Jones's, for one column.");
  rule.fallback.clear();
  return {{"kde",
           "A Gaussian kernel density estimate: exact, or binned in one and two dimensions.",
           {{"bandwidth", OptionType::reals, "",
             "The kernel's deviation in the columns' units: one, or one for each. Unset, by the "
             "rule.",
             1e-300},
            rule,
            choice_option("engine", {"auto", "exact", "binned"},
                          concat("auto bins one or two columns of more than ", kMostExactRows,
                                 " rows. The result says which."))}},
          fit_kernel_density,
          load_kernel_density,
          false};
}

}  // namespace causant::density
