// The measures of dependence that a sketch's sums give, each with its analytic null.
#pragma once

#include "dependence/null/choice.hpp"
#include "dependence/null/linear.hpp"
#include "dependence/null/quadratic.hpp"
#include "jobs/sketch/blocks.hpp"

namespace causant::sketches {

struct SketchMeasure : MethodInfo {
  Role role;
  std::string approximation;

  bool is_correlation() const { return role == Role::linear || role == Role::rank; }
};

const std::vector<SketchMeasure>& sketch_measures();

inline constexpr std::string_view kRoughNull =
    "the analytic null may miss its level on so few rows or such rare values, and a sketch cannot "
    "permute";

// All the work that one variable needs, whatever it is paired with.
class SketchedVariable {
 public:
  SketchedVariable(const Blocks& blocks, const SketchMeasure& measure, Columns columns);

  // Why the measure is not defined for it; empty if it is.
  const std::string& objection() const { return objection_; }
  // Bandwidths, ranks and the like.
  const Result& details() const { return details_; }

  Outcome test(const SketchedVariable& other) const;
  // Whether that test's null can be trusted on these margins.
  bool null_holds(const SketchedVariable& other) const;

 private:
  void prepare_correlation(Columns columns);
  void prepare_quadratic();
  void describe(Columns columns);

  const Blocks& blocks_;
  const SketchMeasure& measure_;
  std::string objection_;
  Result details_;
  Features features_;
  // Takes the features, each of norm 1, to those whose cross products are the statistic.
  Matrix weights_;
  MarginShape shape_;
  QuadraticMargin margin_;
};

}  // namespace causant::sketches
