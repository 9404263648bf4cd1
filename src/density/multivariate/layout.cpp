#include "density/multivariate/layout.hpp"

#include <numeric>

#include "base/model/checks.hpp"
#include "graph/graph.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

constexpr std::size_t kMostAtoms = 1000;
constexpr double kLeastDeviation = 1e-300;

Variable load_variable(const Fields& fields) {
  const std::span<const std::string> labels = fields.texts("labels");
  const std::vector<double>& units = fields.numbers<double>("units", 2);
  Variable variable = {fields.get<std::string>("name"),
                       {labels.begin(), labels.end()},
                       fields.numbers<double>("atoms"),
                       units[0],
                       units[1]};
  std::vector<double> codes(labels.size());
  std::iota(codes.begin(), codes.end(), 0);
  if (variable.deviation < kLeastDeviation || variable.atoms.size() > kMostAtoms ||
      !std::ranges::is_sorted(variable.atoms) || (!labels.empty() && variable.atoms != codes)) {
    fail_damaged("the units or values of ", in_quotes(variable.name), " are impossible");
  }
  require_distinct(variable.labels, "labels");
  return variable;
}

}  // namespace

Variable Variable::continuous(const Column& column) {
  if (column.constant) return {.name = column.name, .centre = column.values.front()};
  Array<double> values = column.values;
  const double n = values.size();
  const double largest = largest_magnitude(values);
  const double scale = exact_scale_for(largest);
  shift_and_scale(values, 0, scale);
  const double centre = sum(values) / n;
  shift_and_scale(values, -centre, 1);
  shift_and_scale(values, -sum(values) / n, 1);
  const double deviation = std::sqrt(dot(values, values) / n) / scale;
  if (deviation < kLeastDeviation || !std::isfinite(2 * largest)) {
    fail(Status::bad_data, "the numbers in column ", in_quotes(column.name),
         " are too near the limits of a double: rescale them");
  }
  return {.name = column.name, .centre = centre / scale, .deviation = deviation};
}

Variable Variable::discrete(const Column& column) {
  std::vector<double> atoms(column.labels.size());
  std::iota(atoms.begin(), atoms.end(), 0);
  if (atoms.empty()) {
    Array<double> sorted = column.values;
    sort_values(sorted);
    std::ranges::unique_copy(sorted, std::back_inserter(atoms));
  }
  if (atoms.size() > kMostAtoms) {
    fail(Status::bad_data, "the discrete column ", in_quotes(column.name), " has ", atoms.size(),
         " values, and the limit is ", kMostAtoms, "; the option 'exclude' leaves it out");
  }
  return {column.name, column.labels, std::move(atoms)};
}

void Variable::to_standard(std::span<double> values) const {
  if (is_discrete()) {
    for (double& value : values) {
      if (std::isnan(value)) value = atoms.front();
      const auto found = std::ranges::lower_bound(atoms, value);
      value = found != atoms.end() && *found == value ? found - atoms.begin() : -1;
    }
    return;
  }
  shift_and_scale(values, -centre, 1 / deviation);
  for (double& value : values) {
    if (!(std::abs(value) <= kFarthest))
      value = std::isnan(value) ? 0 : std::copysign(kFarthest, value);
  }
}

std::string Variable::text_of(double value) const {
  return labels.empty() ? to_text(value) : labels[static_cast<std::size_t>(value)];
}

Layout Layout::sorted(std::vector<Variable> columns) {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Variable::name);
  Layout layout = {{}, std::vector<std::size_t>(columns.size())};
  for (const std::size_t j : name_order(names)) {
    layout.places[j] = layout.size();
    layout.variables.push_back(std::move(columns[j]));
  }
  return layout;
}

Layout Layout::load(const Fields& body) {
  Layout layout;
  for (const Fields& part : body.parts("variables"))
    layout.variables.push_back(load_variable(part));
  if (layout.variables.empty()) fail_damaged("it has no columns");
  std::vector<bool> is_taken(layout.size());
  for (const std::size_t place : body.numbers<std::int64_t>("places", layout.size())) {
    if (place >= layout.size() || is_taken[place]) fail_damaged("'places' is not an order");
    is_taken[place] = true;
    layout.places.push_back(place);
  }
  require_distinct(layout.names(), "columns");
  return layout;
}

void Layout::save(Fields& body) const {
  std::vector<Fields> parts;
  for (const Variable& variable : variables) {
    Fields& fields = parts.emplace_back();
    fields.set("name", variable.name);
    fields.set("labels", variable.labels);
    fields.set("atoms", variable.atoms);
    fields.set("units", std::vector{variable.centre, variable.deviation});
  }
  body.set("variables", std::move(parts));
  body.set("places", std::vector<std::int64_t>(places.begin(), places.end()));
}

std::vector<std::string> Layout::names() const {
  std::vector<std::string> names(size());
  for (std::size_t j = 0; j < size(); ++j) names[j] = column(j).name;
  return names;
}

double Layout::log_jacobian() const {
  double total = 0;
  for (const Variable& variable : variables) total -= std::log(variable.deviation);
  return total;
}

void Layout::append_point(std::span<const double> point, std::vector<double>& cells) const {
  for (const std::size_t j : places) cells.push_back(variables[j].in_units(point[j]));
}

void Layout::append_covariance(ConstView covariance, std::vector<double>& cells) const {
  for (const std::size_t i : places) {
    for (const std::size_t j : places) {
      const auto [first, second] = std::minmax(i, j);  // For the same rounding on both sides.
      cells.push_back(covariance(i, j) * variables[first].deviation * variables[second].deviation);
    }
  }
}

}  // namespace causant::density
