#include "causal/scores/table_score.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "causal/scores/discrete_score.hpp"
#include "causal/scores/gaussian_score.hpp"
#include "dependence/conditional/linear_features.hpp"

namespace causant {
namespace {

// Each column's groups, up to the first that is numeric with more than `most` values.
std::vector<Grouping> countable_columns(const Table& table, std::size_t most,
                                        const Context& context) {
  std::vector<Grouping> groupings;
  for (const ColumnPtr& column : table.columns()) {
    context.check_cancel();
    Grouping grouping = group_by_value(column->values);
    if (!column->is_categorical() && grouping.count > most) break;
    context.require_memory(4.0 * table.rows() * (groupings.size() + 1), "counting categories",
                           "use fewer rows or columns");
    groupings.push_back(std::move(grouping));
  }
  return groupings;
}

// Counting throws a number's order away. That pays only if three such columns fill their table.
bool suits_counting(const Table& table, const std::vector<Grouping>& groupings) {
  constexpr std::size_t kRowsPerCell = 5;
  if (groupings.size() < table.width()) return false;
  for (std::size_t j = 0; j < table.width(); ++j) {
    const double values = groupings[j].count;
    if (table[j].is_categorical() || values <= 2) continue;
    if (table.rows() < kRowsPerCell * values * values * values) return false;
  }
  return true;
}

double strength_of(const Settings& settings, const std::string& name, ScoreDefaults defaults,
                   Result& settings_used) {
  const char* key = name == "bdeu" ? "prior_rows" : "penalty";
  const char* other = name == "bdeu" ? "penalty" : "prior_rows";
  if (settings.has(other)) {
    fail(Status::invalid_argument, "option ", in_quotes(other), " does not apply to the score ",
         name, ", which takes ", in_quotes(key));
  }
  const double fallback = name == "gaussian" || name == "mixed" ? defaults.linear_penalty : 1;
  const double strength = settings.has(key) ? settings.real(key) : fallback;
  settings_used.set("score", name);
  settings_used.set(key, strength);
  return strength;
}

}  // namespace

OptionSpecs score_options(ScoreDefaults defaults) {
  return {
      choice_option("score", {"auto", "gaussian", "mixed", "discrete", "bdeu"},
                    concat("All but bdeu are forms of the BIC. auto is ", defaults.counting,
                           " if every column can be counted, else mixed if some are categorical, "
                           "else gaussian.")),
      {"penalty", OptionType::real, "",
       concat("Multiplies the BIC's penalty: more gives fewer edges. Unless set, ",
              defaults.linear_penalty,
              defaults.linear_penalty == 1 ? "." : ", or 1 for the discrete score."),
       1e-3, 1e6},
      {"prior_rows", OptionType::real, "", "The equivalent sample size of bdeu. Unless set, 1.",
       1e-6, 1e9},
      {"max_values", OptionType::integer, "10",
       "A numeric column with at most this many distinct values can be counted as categories.", 2},
  };
}

std::unique_ptr<FamilyScore> table_score(const Table& table, const Settings& settings,
                                         ScoreDefaults defaults, const Context& context,
                                         Result& settings_used) {
  const auto categorical = std::ranges::find_if(
      table.columns(), [](auto& column) { return column->is_categorical() && !column->constant; });
  const bool has_categories = categorical != table.columns().end();
  std::string name = settings.text("score");
  std::vector<Grouping> groupings;
  if (name != "gaussian" && name != "mixed") {
    groupings = countable_columns(table, settings.integer("max_values"), context);
  }
  if (name == "auto") {
    const char* counting = settings.has("penalty")      ? "discrete"
                           : settings.has("prior_rows") ? "bdeu"
                                                        : defaults.counting;
    name = suits_counting(table, groupings) ? counting : has_categories ? "mixed" : "gaussian";
  }
  const double strength = strength_of(settings, name, defaults, settings_used);
  if (name == "discrete" || name == "bdeu") {
    if (groupings.size() < table.width()) {
      fail(Status::bad_data, "data: the score ", name, " counts categories, but column ",
           in_quotes(table[groupings.size()].name), " has more than ",
           settings.integer("max_values"),
           " distinct numbers; use the score mixed, or raise max_values");
    }
    const auto form = name == "bdeu" ? DiscreteScore::Form::bdeu : DiscreteScore::Form::bic;
    return std::make_unique<DiscreteScore>(std::move(groupings), form, strength, context);
  }
  if (name == "gaussian" && has_categories) {
    fail(Status::bad_data, "data: the score gaussian takes numbers, but column ",
         in_quotes((*categorical)->name), " is categorical; use the score mixed");
  }
  const LinearFeatures features = linear_features(table, context);
  return std::make_unique<GaussianScore>(features.moments, strength, features.starts);
}

}  // namespace causant
