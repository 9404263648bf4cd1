// What takes the option `given`: samples, and conditional distributions.
#include "base/parallel.hpp"
#include "density/multivariate/mixture_distribution.hpp"
#include "density/multivariate/operations.hpp"
#include "density/option_text.hpp"

namespace causant::density {
namespace {

struct Conditions {
  // For each variable, in its own units.
  std::vector<std::optional<GivenValue>> entries;
  // The values among them.
  Evidence evidence;

  Conditions(const Layout& layout, const Settings& settings) : entries(layout.size()) {
    for (const std::string& text : settings.texts("given")) {
      const auto [j, value] = assignment(layout.names(), text, "given");
      const Variable& variable = layout.column(j);
      if (entries[layout.places[j]])
        fail(Status::invalid_argument, in_quotes(variable.name), " is given twice");
      entries[layout.places[j]] = given_value(variable.name, variable.labels, value);
    }
    for (std::size_t j = 0; j < layout.size(); ++j) {
      if (!entries[j] || entries[j]->is_interval()) continue;
      const Variable& variable = layout.variables[j];
      evidence.known.push_back(j);
      variable.to_standard({&evidence.values.emplace_back(entries[j]->range.low), 1});
      if (variable.is_discrete() && evidence.values.back() < 0) {
        fail(Status::invalid_argument, "option 'given': the model gives no probability to ",
             variable.name, "=", entries[j]->range.low);
      }
    }
  }

  // Brings a drawn row into the columns' units. False if it leaves an interval.
  bool admit(const Layout& layout, View rows, std::size_t i) const {
    for (std::size_t j = 0; j < layout.size(); ++j) {
      const bool is_fixed = entries[j] && !entries[j]->is_interval();
      double& value = rows(i, j);
      value = is_fixed ? entries[j]->range.low : layout.variables[j].in_units(value);
      if (entries[j] && (value < entries[j]->range.low || value > entries[j]->range.high))
        return false;
    }
    return true;
  }
};

OptionSpecs sample_options() {
  return {{"given", OptionType::texts, "", "Values and intervals."},
          {"first_row", OptionType::integer, "0", "The number of the first row.", 0, 1e18},
          {"draws", OptionType::integer, "100000", "The most tries, or weighted draws.", 100, 1e9}};
}

Positions kept_columns(const Layout& layout, const Conditions& conditions,
                       const Settings& settings) {
  Positions kept;
  for (const std::string& name : settings.texts("keep")) {
    kept.push_back(layout.places[column_position(layout.names(), name, "keep")]);
    if (conditions.entries[kept.back()] || std::ranges::count(kept, kept.back()) > 1)
      fail(Status::invalid_argument, "option 'keep': ", in_quotes(name), " is given or repeated");
  }
  for (const std::size_t j : layout.places) {
    if (!settings.has("keep") && !conditions.entries[j]) kept.push_back(j);
    if (conditions.entries[j] && conditions.entries[j]->is_interval()) {
      fail(Status::invalid_argument, "option 'given': condition takes values, but ",
           in_quotes(layout.variables[j].name), " has an interval; sample takes both");
    }
  }
  if (kept.empty()) fail(Status::invalid_argument, "the conditions leave no column");
  return kept;
}

}  // namespace

Result Estimate::sample(const Options& given, const Output& output) const {
  const Settings settings(given, sample_options(),
                          concat("sampling from the method ", in_quotes(method())));
  const Context context(given);
  const Conditions conditions(layout, settings);
  const std::size_t draws = settings.integer("draws");
  const std::uint64_t first = settings.integer("first_row");
  const Sampler sampler = distribution().sampler(conditions.evidence, draws, context);
  // Each row draws from its own stream until it meets the intervals.
  const auto fill = [&](std::size_t begin, std::size_t end) {
    std::vector<RandomStream> streams;
    Positions waiting;
    for (std::size_t row = begin; row < end; ++row) {
      streams.emplace_back(context.seed(), "sample", first + row);
      waiting.push_back(row);
    }
    for (std::size_t misses = 0; !waiting.empty();) {
      context.check_cancel();
      Matrix drawn(waiting.size(), width());
      sampler.draw(streams, drawn);
      std::size_t left = 0;
      for (std::size_t i = 0; i < waiting.size(); ++i) {
        if (conditions.admit(layout, drawn, i)) {
          for (std::size_t j = 0; j < width(); ++j)
            output.at(waiting[i], j) = drawn(i, layout.places[j]);
          misses = 0;
          continue;
        }
        if (++misses >= draws) {
          fail(Status::invalid_argument, "option 'given': ", draws,
               " draws in a row missed the intervals; widen them, or raise the option 'draws'");
        }
        streams[left] = streams[i];
        waiting[left++] = waiting[i];
      }
      waiting.resize(left);
      streams.erase(streams.begin() + left, streams.end());
    }
  };
  parallel_blocks(context, output.rows, kRowsAtOnce, fill, "rows");
  Result result;
  const bool is_exact = std::isnan(sampler.effective_size);
  result.set("exact", is_exact);
  result.set("effective_sample_size",
             is_exact ? static_cast<double>(output.rows) : sampler.effective_size);
  if (!is_exact) {
    result.warn(
        concat("a given column has a parent that is not given, so rows are taken from weighted "
               "draws with an effective sample size of ",
               std::llround(sampler.effective_size)));
  }
  record_settings(settings, context, result);
  return result;
}

OptionSpecs conditioning_options() {
  return {{"given", OptionType::texts, "", "Values, as column=value."},
          {"keep", OptionType::texts, "",
           "The columns of the new distribution. Unset, all that are not given."}};
}

DensityPtr conditional(const Density& density, const Options& options) {
  const auto* whole = dynamic_cast<const Estimate*>(&density);
  if (!whole || !mixture_in(whole->distribution())) {
    fail(Status::invalid_argument,
         "'condition' needs the method 'multivariate_normal' or 'gaussian_mixture', not ",
         in_quotes(density.method()));
  }
  const Settings settings(options, conditioning_options(), "condition");
  const Context context(options);
  const Conditions conditions(whole->layout, settings);
  const Positions shown = kept_columns(whole->layout, conditions, settings);
  Positions kept = shown;
  std::ranges::sort(kept);
  auto model = std::make_shared<Estimate>();
  model->estimator = whole->estimator;
  for (std::size_t k = 0; k < kept.size(); ++k) {
    model->layout.variables.push_back(whole->layout.variables[kept[k]]);
    model->layout.places.push_back(std::ranges::find(kept, shown[k]) - kept.begin());
  }
  model->fitted = {
      conditional_distribution(whole->distribution(), conditions.evidence, kept, context)};
  if (const auto na = whole->options.values.find("na"); na != whole->options.values.end())
    model->options.values.insert(*na);
  model->warnings = whole->warnings;
  return model;
}

}  // namespace causant::density
