#include "kernel/radial.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/bandwidth.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

std::optional<Profile> profile_of(const KernelTerm& term, const Settings& settings) {
  if (term.name == "gaussian" || term.name == "delta") return Profile::gaussian;
  if (term.name == "laplacian") return Profile::laplacian;
  if (term.name == "cauchy") return Profile::cauchy;
  if (term.name != "matern") return std::nullopt;
  const double nu = settings.real("nu");
  if (nu == 0.5) return Profile::laplacian;
  if (nu == 1.5) return Profile::matern32;
  if (nu == 2.5) return Profile::matern52;
  fail(Status::invalid_argument, "option 'nu' must be 0.5, 1.5 or 2.5, not ", nu);
}

std::vector<double> column_medians(const Points& points, const Context& context) {
  std::vector<double> medians;
  Matrix sorted = points.numbers;
  for (std::size_t j = 0; j < sorted.columns(); ++j) {
    sort_values(sorted.column(j));
    const double median = median_gap(sorted.column(j), context).value;
    medians.push_back(median > 0 ? std::ldexp(median, points.exponent) * std::sqrt(sorted.columns())
                                 : 1);
  }
  return medians;
}

double in_units_of(const Points& points, double bandwidth) {
  return std::clamp(std::ldexp(bandwidth, -points.exponent), 1e-300, 1e300);
}

}  // namespace

std::optional<RadialKernel> RadialKernel::of(const KernelTerm& term, const Table& table,
                                             Reading reading, bool as_given,
                                             const Context& context) {
  const Settings settings = term.settings();
  const std::optional<Profile> profile = profile_of(term, settings);
  if (!profile) return std::nullopt;
  std::vector<double> bandwidths = settings.reals("bandwidth");
  const bool is_per_column = term.name != "delta" && settings.flag("per_column");
  if (is_per_column && !bandwidths.empty())
    fail(Status::invalid_argument, "option 'per_column' has no use with a given bandwidth");
  // A bandwidth for each column needs every column.
  RadialKernel kernel{Points(table, term.name == "delta" ? Reading::labels : reading,
                             as_given || is_per_column || bandwidths.size() > 1),
                      *profile};
  Points& points = kernel.points;
  const std::size_t columns = points.numbers.columns();
  if (columns == 0) return kernel;
  kernel.rule = is_per_column ? "median distance of each column" : "given";
  if (is_per_column) bandwidths = column_medians(points, context);
  if (bandwidths.empty()) {
    const MedianDistance median = median_distance(points, context);
    bandwidths = {median.value > 0 ? std::ldexp(median.value, points.exponent) : 1};
    kernel.rule = median.skips_zeros ? "median non-zero distance" : "median distance";
    if (median.rows < points.rows())
      kernel.rule += concat(" of a subset of ", median.rows, " rows");
  }
  if (bandwidths.size() != 1 && bandwidths.size() != columns) {
    fail(Status::invalid_argument, "option 'bandwidth' has ", bandwidths.size(), " numbers, for ",
         columns, " numeric columns");
  }
  shift_and_scale(bandwidths, 0, settings.real("scale"));
  if (bandwidths.size() == 1) kernel.bandwidth = in_units_of(points, bandwidths[0]);
  for (std::size_t j = 0; bandwidths.size() > 1 && j < columns; ++j) {
    const std::span<double> column = points.numbers.column(j);
    const double centre = as_given ? 0 : column[points.order[points.rows() / 2]];
    shift_and_scale(column, -centre, 1 / bandwidths[j]);
  }
  kernel.bandwidths = std::move(bandwidths);
  return kernel;
}

}  // namespace causant
