#include "density/margin.hpp"

#include "density/kernel_margin.hpp"
#include "density/laws.hpp"
#include "density/parametric_margin.hpp"
#include "density/pareto_tails.hpp"
#include "density/steps.hpp"

namespace causant::density {

void MarginData::prepare() {
  std::ranges::sort(rows, {}, [](const Observation& row) {
    return std::tuple(row.value, row.is_censored, row.weight);
  });
  double squares = 0;
  for (const Observation& row : rows) squares += row.weight * row.weight;
  const double scale = count() / squares;
  for (Observation& row : rows) row.weight *= scale;
}

double MarginData::count() const {
  double total = 0;
  for (const Observation& row : rows) total += row.weight;
  return total;
}

const std::vector<MarginMethod>& margin_methods() {
  static const std::vector<MarginMethod> table = [] {
    std::vector<MarginMethod> rows = {
        {{"empirical", "The data's own steps; Kaplan-Meier under censoring.", {}}, fit_steps},
        {{"kernel", "A Gaussian kernel estimate, reflected at the bounds.", {}}, fit_kernel_margin},
        {{"tails", "An empirical body with generalised Pareto tails.", {}}, fit_pareto_tails},
        {{"parametric", "The parametric margin with the least AIC.", {}}, select_law}};
    for (const Law& law : laws()) {
      if (law.support == Support::excess) continue;
      rows.push_back(
          {{law.name, concat("Parameters: ", join(law.parameters, ", "), "."), {}},
           [&law](const MarginData& data, Result& /*notes*/) { return fit_law(law, data); }});
    }
    return rows;
  }();
  return table;
}

MarginPtr fit_margin(std::string_view method, MarginData data, Result& notes) {
  const MarginMethod& row = method_named(margin_methods(), method, "margin");
  data.prepare();
  const std::string column = concat("column ", in_quotes(data.column));
  if (std::ranges::all_of(data.rows, &Observation::is_censored)) {
    fail(Status::bad_data, column, " has no value that is not censored");
  }
  for (const double value : {data.rows.front().value, data.rows.back().value}) {
    if (value >= data.support.low && value <= data.support.high) continue;
    fail(Status::bad_data, column, " holds ", value, ", outside its bounds");
  }
  if (data.rows.front().value == data.rows.back().value) {
    notes.warn(concat(column, " is constant"));
    data.is_discrete = true;
    return fit_steps(data, notes);
  }
  if (!std::isfinite(data.rows.back().value - data.rows.front().value) && method != "empirical") {
    fail(Status::bad_data, column, " spans more than a double can hold");
  }
  return row.fit(data, notes);
}

Fields saved_margin(const Margin& margin) {
  Fields fields;
  fields.set("name", margin.name());
  margin.save(fields);
  return fields;
}

MarginPtr load_margin(const Fields& fields) {
  const auto& name = fields.get<std::string>("name");
  if (fields.has("atoms")) return std::make_shared<Steps>(fields);
  if (name == "kernel") return load_kernel_margin(fields);
  return name == "tails" ? load_pareto_tails(fields) : load_law(fields);
}

}  // namespace causant::density
