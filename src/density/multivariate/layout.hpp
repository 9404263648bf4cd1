// A model's columns. Inside it they are sorted by name and in standard units, so that no result
// depends on their order, offset or size.
#pragma once

#include "base/model/fields.hpp"
#include "base/table.hpp"
#include "numeric/matrix.hpp"

namespace causant::density {

// Standard values beyond this are taken as this, so that no square overflows.
inline constexpr double kFarthest = 1e100;

struct Variable {
  std::string name;
  // If there are any, a value is the position of its label.
  std::vector<std::string> labels = {};
  // The values of a discrete column, increasing. Its standard value is a position here, or -1.
  std::vector<double> atoms = {};
  double centre = 0;
  double deviation = 1;

  static Variable continuous(const Column& column);
  static Variable discrete(const Column& column);

  bool is_discrete() const { return !atoms.empty(); }
  // NaN becomes 0.
  void to_standard(std::span<double> values) const;
  double in_units(double standard) const {
    return is_discrete() ? atoms[static_cast<std::size_t>(standard)]
                         : centre + deviation * standard;
  }
  // The label, or the number.
  std::string text_of(double value) const;
};

struct Layout {
  std::vector<Variable> variables;
  // Where each of the user's columns is among the variables.
  std::vector<std::size_t> places;

  // From the user's columns.
  static Layout sorted(std::vector<Variable> columns);
  static Layout load(const Fields& body);
  void save(Fields& body) const;

  std::size_t size() const { return variables.size(); }
  const Variable& column(std::size_t j) const { return variables[places[j]]; }
  // In the user's order.
  std::vector<std::string> names() const;
  // What turns a log density in standard units into one in the columns' own.
  double log_jacobian() const;
  // A point's coordinates, and a covariance matrix's cells, in the user's order and units.
  void append_point(std::span<const double> point, std::vector<double>& cells) const;
  void append_covariance(ConstView covariance, std::vector<double>& cells) const;
};

}  // namespace causant::density
