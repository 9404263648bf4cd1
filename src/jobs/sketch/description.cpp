#include "jobs/sketch/description.hpp"

#include <numeric>

#include "base/records.hpp"
#include "jobs/identifiers.hpp"

namespace causant::sketches {
namespace {

// Rows drawn like the pilot's m leave its range at a rate of about 2 / m, and at ten times that
// once in 10⁷ pilots.
bool strays_from_pilot(const ColumnPlan& column, const Tally& tally, double rows) {
  return tally.outside > 5 + std::min(0.9, 20.0 / column.pilot_values()) * rows;
}

Result result_of(const Fields& fields) {
  Result result;
  for (const Fields::Entry& entry : fields.entries()) {
    const Fields::Value& value = entry.value;
    if (const auto* number = std::get_if<std::int64_t>(&value)) result.set(entry.key, *number);
    if (const auto* number = std::get_if<double>(&value)) result.set(entry.key, *number);
    if (const auto* text = std::get_if<std::string>(&value)) result.set(entry.key, *text);
    if (const auto* list = std::get_if<std::vector<double>>(&value)) result.set(entry.key, *list);
    if (const auto* list = std::get_if<std::vector<std::string>>(&value))
      result.set(entry.key, *list);
  }
  return result;
}

void describe_sums(const Moments& moments, std::string_view prefix, Result& result) {
  const std::span<const double> cells = moments.products.cells();
  result.set(concat(prefix, "means"), moments.means);
  result.set(concat(prefix, "products"),
             Grid<double>{{cells.begin(), cells.end()}, moments.means.size()});
}

}  // namespace

std::vector<std::size_t> all_columns(const Sketch& sketch) {
  std::vector<std::size_t> columns(sketch.plan().columns().size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

Result column_records(const Sketch& sketch) {
  const Plan& plan = sketch.plan();
  const Survey& survey = plan.survey();
  std::vector<Result> records(survey.names.size());
  for (std::size_t k = 0; k < records.size(); ++k) {
    const auto found = std::ranges::find(plan.columns(), survey.names[k], &ColumnPlan::name);
    const bool is_planned = found != plan.columns().end();
    const Tally tally = is_planned ? sketch.tally(found - plan.columns().begin()) : Tally();
    const bool is_constant = is_planned && sketch.count() > 0 && tally.is_constant();
    Result& record = records[k];
    record.set("name", survey.names[k]);
    record.set("kind", survey.kinds[k]);
    record.set("distinct", survey.distinct[k]);
    record.set("missing", tally.missing);
    record.set("used", is_planned && !is_constant);
    record.set("note", is_constant ? "is constant" : survey.flaws[k]);
    record.set("features", is_planned ? found->width() : 0);
    record.set("outside", tally.outside);
    if (is_planned) found->describe(Role::kernel, record);
  }
  return fields_of(records);
}

Findings findings(const Sketch& sketch, Columns columns) {
  const Plan& plan = sketch.plan();
  Findings found;
  if (sketch.dropped() > 0) {
    found.push_back({"dropped_rows", "",
                     concat(sketch.dropped(), " of ", sketch.dropped() + sketch.count(),
                            " rows have a missing cell, and a sketch leaves such a row out of "
                            "every pair and test")});
  }
  const Survey& survey = plan.survey();
  for (std::size_t k = 0; k < survey.names.size() && columns.size() == plan.columns().size(); ++k) {
    if (survey.flaws[k].empty()) continue;
    const char* kind = tells_of_dates(survey.flaws[k]) ? "date_column" : "identifier";
    found.push_back({survey.distinct[k] == 0 ? "empty_column" : kind, survey.names[k],
                     concat("column ", in_quotes(survey.names[k]), " is left out: in the pilot it ",
                            survey.flaws[k])});
  }
  for (const std::size_t j : columns) {
    const ColumnPlan& column = plan.columns()[j];
    const Tally& tally = sketch.tally(j);
    const std::string rows = concat("column ", in_quotes(column.name()), ": ", tally.outside,
                                    " of ", sketch.count(), " rows");
    if (column.is_categorical() && tally.outside > 0) {
      found.push_back({"pooled_labels", column.name(),
                       concat(rows,
                              " have labels that the pilot lacks or that are not among its "
                              "commonest (option max_labels), and these count as one")});
    } else if (strays_from_pilot(column, tally, sketch.count())) {
      found.push_back(
          {"outside_pilot", column.name(),
           concat(rows, " leave the pilot's range of ", rounded_text(column.lowest(), 10), " to ",
                  rounded_text(column.highest(), 10),
                  ", as sorted or drifting rows do, and nonlinear methods see little of them; plan "
                  "from a file or from a sample of all the rows")});
    }
  }
  return found;
}

void mark_as_sketched(const Sketch& sketch, Columns columns, std::string approximation,
                      Result& result) {
  result.set("source", std::string("sketch"));
  result.set("approximation", std::move(approximation));
  for (const std::string& note : sketch.notes()) result.warn(note);
  for (const Finding& finding : findings(sketch, columns)) result.warn(finding.message);
}

Result describe(const Sketch& sketch) {
  const Plan& plan = sketch.plan();
  Result result;
  result.set("n", sketch.count());
  result.set("dropped_rows", sketch.dropped());
  result.set("names", plan.names());
  result.set_records("columns", column_records(sketch));
  result.set("features", plan.width());
  result.set("row_features", plan.rows().width());
  result.set("pilot_rows", plan.pilot_rows());
  result.set("kept_rows", plan.kept().rows());
  result.set("settings", result_of(plan.settings()));
  for (const std::string& note : sketch.notes()) result.warn(note);
  for (const Finding& finding : findings(sketch, all_columns(sketch))) result.warn(finding.message);
  return result;
}

Result describe_moments(const Sketch& sketch) {
  std::vector<std::string> owners;
  for (const ColumnPlan& column : sketch.plan().columns())
    owners.insert(owners.end(), column.width(), column.name());
  Result result;
  result.set("n", sketch.count());
  result.set("names", std::move(owners));
  describe_sums(sketch.of_columns(), "", result);
  describe_sums(sketch.of_rows(), "row_", result);
  return result;
}

}  // namespace causant::sketches
