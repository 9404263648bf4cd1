#include "copula/model/conditions.hpp"

#include "copula/model/option_text.hpp"

namespace causant::copula {
namespace {

Bounds checked_levels(const ModelColumn& column, std::string_view text, std::string_view option) {
  const bool is_interval = text.find(':') != std::string_view::npos;
  const Bounds levels = is_interval ? interval_in(text, option)
                                    : Bounds{real_in(text, option), real_in(text, option)};
  for (const double end : {levels.low, levels.high}) {
    if (std::isinf(end) || (end >= 0 && end <= 1)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(option), ": ", end, ", for ",
         in_quotes(column.name), ", is outside [0, 1]");
  }
  return {std::max(levels.low, 0.0), std::min(levels.high, 1.0)};
}

Condition in_units(const Model& model, const Assignment& given) {
  const ModelColumn& column = model.columns[given.column];
  if (!column.margin) return {given.column, checked_levels(column, given.value, "given")};
  const density::GivenValue value = density::given_value(column.name, column.labels, given.value);
  const auto [low, high] = value.range;
  if (!value.is_interval()) return value_condition(model, given.column, low);
  return {given.column,
          {std::isinf(low) ? 0 : column.margin->cdf_before(low),
           std::isinf(high) ? 1 : column.margin->cdf(high)}};
}

Condition in_quantiles(const Model& model, const Assignment& given) {
  const ModelColumn& column = model.columns[given.column];
  const Condition condition = {given.column,
                               checked_levels(column, given.value, "given_quantiles")};
  if (!condition.is_point() || !column.is_discrete()) return condition;
  return value_condition(model, given.column, column.margin->quantile(condition.levels.low));
}

}  // namespace

Condition value_condition(const Model& model, std::size_t column, double value) {
  const density::MarginPtr& margin = model.columns[column].margin;
  if (model.columns[column].is_discrete())
    return {column, {margin->cdf_before(value), margin->cdf(value)}, value};
  const double level = margin ? margin->score(value) : value;
  return {column, {level, level}, value};
}

OptionSpecs condition_options() {
  return {
      {"given", OptionType::texts, "",
       "Values, as column=value, and closed intervals, as column=low:high. An empty end is open."},
      {"given_quantiles", OptionType::texts, "",
       "The same in quantiles: loss=0.99: is the top hundredth."},
  };
}

std::vector<Condition> conditions_of(const Model& model, const Settings& settings, Result& notes) {
  std::vector<Condition> conditions;
  for (const std::string_view option : {"given", "given_quantiles"}) {
    for (const std::string& text : settings.texts(option)) {
      const Assignment given = assignment(model, text, option);
      const ModelColumn& column = model.columns[given.column];
      if (std::ranges::count(conditions, given.column, &Condition::column) > 0) {
        fail(Status::invalid_argument, in_quotes(column.name), " is given twice");
      }
      const Condition& condition = conditions.emplace_back(
          option == "given" ? in_units(model, given) : in_quantiles(model, given));
      const bool was_interval =
          std::isnan(condition.value) && given.value.find(':') != std::string::npos;
      if (condition.is_point() && (was_interval || column.is_discrete())) {
        fail(Status::invalid_argument, "the margin of ", in_quotes(column.name),
             " gives no probability to ", in_quotes(given.value));
      }
      if (column.is_beyond_data((condition.levels.low + condition.levels.high) / 2)[0] > 0)
        notes.warn(column.beyond_data_warning());
    }
  }
  return conditions;
}

}  // namespace causant::copula
