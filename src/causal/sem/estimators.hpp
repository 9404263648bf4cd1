// The average effect of one column on another, adjusted for given ones.
#pragma once

#include "base/method.hpp"
#include "learn/inputs.hpp"

namespace causant::sem {

struct Comparison {
  // The treatment, and then the columns to adjust for. No cell is missing.
  Table causes;
  Array<double> outcome;  // With a variance near 1.
  // The two values, or codes, that the treatment is set to.
  double baseline = 0;
  double treated = 1;
  // The treatment has labels or two values, and each of the two has rows.
  bool is_discrete = false;
  // The effect wanted is that of a step anywhere, not of this one.
  bool is_slope = false;

  Table adjusted() const { return Table({causes.columns().begin() + 1, causes.columns().end()}); }
  std::string value_text(double value) const;
};

struct Estimate {
  double baseline_mean = 0;
  double effect = 0;
  double variance = 0;
  double degrees = 0;     // Of Student's t.
  double resolution = 0;  // The error that the arithmetic may leave in an exact fit.
  std::vector<std::string> warnings;
};

struct Estimator : MethodInfo {
  // Null for the one that chooses among the others.
  Estimate (*estimate)(const Comparison& comparison, const Context& context);
};
const std::vector<Estimator>& estimators();
const Estimator& usual_estimator(const Comparison& comparison);

}  // namespace causant::sem
