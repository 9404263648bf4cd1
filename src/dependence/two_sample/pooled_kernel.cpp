#include "dependence/two_sample/pooled_kernel.hpp"

#include <cmath>

#include "kernel/bandwidth.hpp"

namespace causant::two_samples {

OptionSpecs pooled_kernel_options() {
  return {
      choice_option("kernel", {"gaussian", "laplacian"},
                    "The kernel of numeric columns. Categorical columns always get delta."),
      {"bandwidth", OptionType::real, "",
       "The kernel's length scale. Unless set, the median distance of the pooled rows.", 1e-300},
      choice_option("engine", {"auto", "tiles"},
                    "auto is the cheapest exact engine; tiles always visits every pair of rows.")};
}

PooledKernelChoice::PooledKernelChoice(const Settings& settings, bool is_energy)
    : settings_(settings),
      kernel_(is_energy ? "distance" : settings.text("kernel")),
      profile_(is_energy                ? Profile::distance
               : kernel_ == "laplacian" ? Profile::laplacian
                                        : Profile::gaussian),
      bandwidth_(settings.has("bandwidth") ? settings.real("bandwidth") : 0) {}

void PooledKernelChoice::fix_bandwidth(const Result& notes, double factor) {
  if (!notes.find("bandwidth")) return;
  bandwidth_ = factor * notes.get<double>("bandwidth");
  rule_ =
      concat(factor == 1 ? "" : concat(factor, " × "), notes.get<std::string>("bandwidth_rule"));
}

Points PooledKernelChoice::points(const Table& rows) const { return {rows, Reading::values}; }

double PooledKernelChoice::bandwidth(const Points& points, Result& notes,
                                     const Context& context) const {
  if (profile_ == Profile::distance || points.numbers.columns() == 0) return 1;
  if (bandwidth_ > 0) {
    notes.set("bandwidth", bandwidth_);
    notes.set("bandwidth_rule", rule_);
    return std::clamp(std::ldexp(bandwidth_, -points.exponent), 1e-300, 1e300);
  }
  const MedianDistance median = median_distance(points, context);
  notes.set("bandwidth", std::ldexp(median.value, points.exponent));
  notes.set(
      "bandwidth_rule",
      concat(median.skips_zeros ? "median non-zero distance" : "median distance",
             median.rows < points.rows() ? concat(" of a subset of ", median.rows, " rows") : ""));
  return median.value;
}

ScaledGram PooledKernelChoice::gram(const Table& rows, const Context& context) const {
  const Points read = points(rows);
  ScaledGram made;
  made.gram = Gram(read, profile_, bandwidth(read, made.notes, context));
  made.exponent = profile_ == Profile::distance ? read.exponent : 0;
  return made;
}

PooledKernel PooledKernelChoice::centred(const Table& rows, Detail detail,
                                         const Context& context) const {
  const Points read = points(rows);
  Result notes;
  const double scale = bandwidth(read, notes, context);
  const bool is_tiled = settings_.has("engine") && settings_.text("engine") == "tiles";
  auto variable = std::make_unique<GramVariable>(
      CentredGram(read, profile_, scale, is_tiled, detail, context), rows);
  variable->exponent = profile_ == Profile::distance ? read.exponent : 0;
  variable->notes = std::move(notes);
  return {std::move(variable), Gram(read, profile_, scale)};
}

}  // namespace causant::two_samples
