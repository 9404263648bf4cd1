#include "dependence/interval.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/settings.hpp"
#include "dependence/arguments.hpp"
#include "dependence/relate.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

double quantile(std::span<const double> sorted, double share) {
  const double place = share * (sorted.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), sorted.size() - 2);
  return std::lerp(sorted[below], sorted[below + 1], place - below);
}

// Moves the interval's own options out of `options`.
Settings take_own_settings(Options& options) {
  Options own;
  for (const OptionSpec& spec : interval_options())
    own.values.insert(options.values.extract(spec.key));
  return {own, interval_options(), "interval"};
}

void write_interval(std::vector<double> values, const Settings& settings, Result& result) {
  sort_values(values);
  const double value = result.get<double>("value");
  const double outside = (1 - settings.real("confidence")) / 2;
  const double low = quantile(values, outside);
  const double high = quantile(values, 1 - outside);
  const std::string& kind = settings.text("interval");
  const double shift = kind == "centred" ? value - quantile(values, 0.5) : 0;
  result.set("lower", kind == "basic" ? 2 * value - high : low + shift);
  result.set("upper", kind == "basic" ? 2 * value - low : high + shift);
  const double drift = std::abs(quantile(values, 0.5) - value);
  shift_and_scale(values, -sum(values) / values.size(), 1);
  const double standard_error = std::sqrt(dot(values, values) / (values.size() - 1));
  if (drift > 2 * standard_error + 1e-9 * std::abs(value)) {
    result.warn(
        "repeated rows move this measure by more than its own spread, so the interval is "
        "unreliable, and likely too wide");
  }
  result.set("standard_error", standard_error);
  result.set("resamples", values.size());
}

}  // namespace

OptionSpecs interval_options() {
  return {{"resamples", OptionType::integer, "999",
           "How many times the rows are drawn with replacement.", 20, 1e7},
          {"confidence", OptionType::real, "0.95",
           "The share of the resamples that the interval spans.", 0.01, 0.9999},
          choice_option("interval", {"centred", "percentile", "basic"},
                        "percentile is the resamples' own quantiles. centred moves their median to "
                        "the value, since repeated rows inflate most measures. basic mirrors them "
                        "about the value.")};
}

Result measure_interval(const Table& x, const Table& y, const Table& given, std::string_view method,
                        const Options& options) {
  Options inner = options;
  const Settings settings = take_own_settings(inner);
  const Context context(options);
  Result result = measure(x, y, given, method, inner);
  Result used = *result.get<ResultPtr>("settings");
  for (const auto& [key, value] : used.entries()) {
    const auto* text = std::get_if<std::string>(&value);
    if (key.starts_with("kernel") && text && text->find("precomputed") != std::string::npos)
      fail(Status::invalid_argument,
           "an interval resamples rows, which a precomputed Gram matrix does not allow");
  }
  inner.progress = nullptr;
  inner.values["threads"] = 1;

  const Table joined = joined_arguments(x, y, given, context);
  const Array<Row> order = row_order(joined);
  std::vector<double> values(settings.integer("resamples"));
  std::atomic<std::size_t> constant = 0;
  const auto resample = [&](std::size_t replicate) {
    RandomStream random(context.seed(), "bootstrap", replicate);
    Array<Row> rows(order.size());
    for (Row& row : rows) row = order[random.below(order.size())];
    const auto [of_x, of_y, of_z] = split_arguments(joined.take_rows(rows), x.width(), y.width());
    constant += of_x.is_constant() || of_y.is_constant();
    values[replicate] = measure(of_x, of_y, of_z, method, inner).get<double>("value");
  };
  parallel_for(context, values.size(), resample, "resampling");

  write_interval(std::move(values), settings, result);
  result.set("constant_resamples", constant.load());
  if (constant > 0)
    result.warn(concat("x or y was constant in ", constant.load(), " resamples, which count as 0"));
  settings.describe(used);
  result.set("settings", std::move(used));
  return result;
}

}  // namespace causant
