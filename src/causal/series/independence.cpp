#include "causal/series/independence.hpp"

#include <algorithm>
#include <cmath>

#include "causal/series/arguments.hpp"
#include "causal/series/lag_nulls.hpp"
#include "causal/series/projection.hpp"
#include "dependence/measures/operators.hpp"
#include "kernel/choice.hpp"
#include "kernel/regularised.hpp"
#include "numeric/blas.hpp"
#include "numeric/moments.hpp"
#include "numeric/vector_math.hpp"

namespace causant::series {
namespace {

constexpr std::size_t kFewestPairs = 8;
constexpr std::size_t kUsualLags = 10;
constexpr std::size_t kUsualResamples = 999;
constexpr std::size_t kUsualFewestBlocks = 12;
constexpr double kFewestEffectiveRows = 20;

// One series, on the rows that it has.
class SeriesSide {
 public:
  SeriesSide(const Table& table, const Timeline& timeline)
      : timeline_(timeline),
        rows_(table.complete_rows()),
        table_(table.has_missing() ? table.take_rows(rows_) : table),
        presence_(table.rows(), 0.0) {
    for (const Row row : rows_) presence_[row] = 1;
  }

  std::size_t count() const { return rows_.size(); }
  // 1 or 0 for each row of the timeline.
  std::span<const double> presence() const { return presence_; }

  // Uncorrelated, with variance 1. A lone one keeps its sign.
  Matrix linear_features(const Context& context) const {
    const Matrix features = placed(design_matrix(table_, context));
    Matrix products = cross_product(features);
    shift_and_scale(products.cells(), 0, 1.0 / count());
    return product(features, whitening(products, features.columns(), 1e-12));
  }

  Matrix kernel_features(const Settings& settings, std::string_view name, const Context& context,
                         Result& result) const {
    const KernelChoice choice(settings, {"x", "y"});
    if (table_.is_constant()) return {presence_.size(), 0};
    const BoundKernel kernel = choice.bind(table_, name, context);
    Result notes;
    kernel.describe(notes);
    const Matrix factor =
        centred_factor(kernel.gram(context), settings.integer("rank"), notes, context);
    for (const auto& [key, value] : notes.entries()) result.set(concat(key, "_", name), value);
    for (const std::string& warning : notes.warnings()) result.warn(warning);
    return placed(factor);
  }

 private:
  // On all the rows, and centred in each group. None, if that leaves only rounding.
  Matrix placed(const Matrix& features) const {
    Matrix all(presence_.size(), features.columns(), 0.0);
    for (std::size_t j = 0; j < all.columns(); ++j) {
      for (std::size_t i = 0; i < count(); ++i) all(rows_[i], j) = features(i, j);
      for (const Run& group : timeline_.groups()) {
        const auto present = presence().subspan(group.begin, group.size());
        const auto values = all.column(j).subspan(group.begin, group.size());
        add_scaled(present, -sum(values) / std::max(sum(present), 1.0), values);
      }
    }
    if (squared_norm(all) <= Projection::kRounding * squared_norm(features)) all.resize_columns(0);
    return all;
  }

  const Timeline& timeline_;
  Array<Row> rows_;
  Table table_;
  Array<double> presence_;
};

class Call {
 public:
  Call(const SeriesArguments& series, const Settings& settings, const Context& context,
       Result& result)
      : timeline_(series.timeline),
        settings_(settings),
        context_(context),
        result_(result),
        x_(series.x, timeline_),
        y_(series.y, timeline_),
        lags_(settings.has("lags") ? settings.integer("lags") : usual_lags()) {
    for (std::ptrdiff_t k = -lags_; k <= lags_; ++k) {
      context.check_cancel();
      pairs_.push_back(pairs_at(k));
      if (pairs_.back() >= kFewestPairs) continue;
      fail(Status::bad_data, "the series are too short: each lag needs at least ", kFewestPairs,
           " pairs of rows, but lag ", k, " has ", pairs_.back());
    }
  }

  void run(bool is_linear) {
    const bool shifts = uses_shifts();
    const auto features = [&](const SeriesSide& side, std::string_view name) {
      Matrix made = is_linear ? side.linear_features(context_)
                              : side.kernel_features(settings_, name, context_, result_);
      if (made.columns() == 0 && timeline_.group_count() > 1) {
        result_.warn(concat(name, " is constant in each group, so it carries no information"));
      }
      return made;
    };
    const Matrix x = features(x_, "x");
    const Matrix y = features(y_, "y");
    LagOutcome outcome(pairs_.size());
    if (x.columns() == 0 || y.columns() == 0) {
      outcome.p_values = outcome.q_values = std::vector<double>(pairs_.size(), 1);
      result_.set("null", std::string("none"));
    } else {
      outcome = judge({x, y, timeline_.runs(), static_cast<std::size_t>(lags_), pairs_}, shifts);
    }
    describe(outcome, is_linear);
  }

 private:
  double pairs_at(std::ptrdiff_t k) const {
    double pairs = 0;
    for (const Run& run : timeline_.runs()) {
      const Run rows = FeatureSeries::paired_rows(run, run, k);
      if (rows.size() == 0) continue;
      pairs += timeline_.table().has_missing()
                   ? dot(x_.presence().subspan(rows.begin - k, rows.size()),
                         y_.presence().subspan(rows.begin, rows.size()))
                   : rows.size();
    }
    return pairs;
  }

  std::ptrdiff_t usual_lags() const {
    const double least = std::max<double>(0.75 * pairs_at(0), kFewestPairs);
    std::ptrdiff_t lags = kUsualLags;
    while (lags > 0 && std::min(pairs_at(lags), pairs_at(-lags)) < least) --lags;
    return lags;
  }

  // The shifts can give no smaller family-wise p-value than this.
  double shift_floor() const { return static_cast<double>(pairs_.size()) / x_.count(); }

  bool uses_shifts() const {
    const bool is_unbroken = timeline_.runs().size() == 1 && !timeline_.table().has_missing();
    const bool asks_for_wild = settings_.has("block") || settings_.has("resamples");
    const std::string& null = settings_.text("null");
    if (null != "shift") {
      return null == "auto" && is_unbroken && !asks_for_wild && shift_floor() <= 0.01;
    }
    if (asks_for_wild) {
      fail(Status::invalid_argument, "the options block and resamples have no use with null=shift");
    }
    if (!is_unbroken) {
      fail(Status::bad_data,
           "null=shift needs one unbroken series; null=wild takes groups, gaps and missing cells");
    }
    if (shift_floor() > 1) {
      fail(Status::bad_data, "the series are too short: null=shift needs at least ", pairs_.size(),
           " rows at lag ", lags_, ", but there are ", x_.count());
    }
    if (shift_floor() > 0.025) {
      result_.warn(concat("with ", pairs_.size(), " lags among ", x_.count(),
                          " shifts, the family-wise p-value is at least ",
                          rounded_text(shift_floor()), "; use fewer lags, or null=wild"));
    }
    return true;
  }

  LagOutcome judge(const FeatureSeries& series, bool shifts) {
    const std::size_t n = series.x.rows;
    const double next = product_autocorrelations(series, 1, context_)[1];
    if (next > 0.5 && timeline_.runs().size() * kUsualFewestBlocks < n &&
        n * (1 - next) / (1 + next) < kFewestEffectiveRows) {
      result_.warn(
          "both series change so slowly that they hold few independent rows, and the p-values are "
          "rough; if they trend, test their differences");
    }
    result_.set("null", std::string(shifts ? "shift" : "wild"));
    if (shifts) return by_circular_shifts(series, context_);
    const auto root = static_cast<std::size_t>(std::sqrt(n));
    WildBootstrap plan{std::clamp<std::size_t>(n / kUsualFewestBlocks, 1, root), kUsualResamples};
    if (settings_.has("block")) plan.block = settings_.integer("block");
    if (settings_.has("resamples")) plan.resamples = settings_.integer("resamples");
    result_.set("block", plan.block);
    result_.set("resamples", plan.resamples);
    return by_wild_bootstrap(series, plan, context_, result_);
  }

  void describe(const LagOutcome& outcome, bool is_linear) {
    const double rows = std::sqrt(static_cast<double>(x_.count()) * y_.count());
    std::vector<std::int64_t> lags;
    std::vector<double> values;
    std::vector<double> statistics;
    for (std::size_t index = 0; index < pairs_.size(); ++index) {
      const double norm = outcome.norms[index];
      lags.push_back(static_cast<std::int64_t>(index) - lags_);
      values.push_back(is_linear ? norm / rows : norm * norm / rows / rows);
      statistics.push_back(norm * norm / pairs_[index]);
    }
    std::size_t strongest = std::ranges::max_element(statistics) - statistics.begin();
    if (statistics[strongest] == 0) strongest = lags_;
    result_.set("statistic", statistics[strongest]);
    result_.set("p_value", outcome.q_values[strongest]);
    result_.set("log_p_value", std::log(outcome.q_values[strongest]));
    result_.set("lag", lags[strongest]);
    result_.set("lags", lags_);
    result_.set("n", static_cast<std::int64_t>(pairs_[lags_]));
    result_.set("dropped_rows", timeline_.table().rows() - static_cast<std::size_t>(pairs_[lags_]));
    Result table;
    table.set("lag", std::move(lags));
    table.set("value", std::move(values));
    table.set("statistic", std::move(statistics));
    table.set("p_value", outcome.p_values);
    table.set("q_value", outcome.q_values);
    table.set("n", std::vector<std::int64_t>(pairs_.begin(), pairs_.end()));
    result_.set_records("by_lag", std::move(table));
  }

  const Timeline& timeline_;
  const Settings& settings_;
  const Context& context_;
  Result& result_;
  SeriesSide x_;
  SeriesSide y_;
  std::ptrdiff_t lags_;
  std::vector<double> pairs_;
};

OptionSpecs kernel_method_options() {
  OptionSpec rank = rank_option();
  rank.fallback = "100";
  return kernel_options({"x", "y"}) + OptionSpecs{rank};
}

}  // namespace

const std::vector<MethodInfo>& independence_methods() {
  static const std::vector<MethodInfo> table = {
      {"linear", "The cross-correlation of two series at each lag.", {}},
      {"kernel", "The hsic of two series at each lag: any dependence.", kernel_method_options()},
  };
  return table;
}

OptionSpecs independence_options() {
  const OptionSpecs own = {
      {"lags", OptionType::integer, "",
       "Tests each lag up to this, both ways. Unset, it is 10, or fewer in short series.", 0, 1e9},
      choice_option("null", {"auto", "shift", "wild"},
                    "Circular shifts, or a wild bootstrap of blocks. auto shifts an unbroken "
                    "series with 100 rows for each lag tested."),
      {"block", OptionType::integer, "",
       "The rows in a block of the wild bootstrap. Unset, about the root of their number.", 1, 1e9},
      {"resamples", OptionType::integer, "", "The draws of the wild bootstrap; 999 unless set.", 1,
       1e8}};
  return own + timeline_options();
}

Result test_independence(const Table& x, const Table& y, const Table& index,
                         std::string_view method, const Options& options) {
  const MethodInfo& row =
      method_named(independence_methods(), method.empty() ? "kernel" : method, "test of series");
  const Settings settings(options, row.options + independence_options(), row.name);
  const Context context(options);
  Result result;
  result.set("method", row.name);
  const SeriesArguments series(x, y, {}, index, {"x", "y"}, settings, context, result);
  Call(series, settings, context, result).run(row.name == "linear");
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::series
