// The conditional tests that a sketch's sums give.
#pragma once

#include "dependence/conditional/conditional_test.hpp"
#include "jobs/sketch/blocks.hpp"

namespace causant::sketches {

struct SketchTest : MethodInfo {
  // What it reads of a conditioning column.
  Role role;
  std::string approximation;
  // Columns are those of the plan, and may be constant. The blocks must outlive the test.
  std::unique_ptr<ConditionalTest> (*bind)(const Blocks& blocks, const Context& context);
};

const std::vector<SketchTest>& sketch_tests();
SketchTest sketched_fisher_z();
SketchTest sketched_rcot();

// What is left of some features once others have been regressed out.
struct Remainder {
  // The coefficients of the features on the orthonormal regressors.
  Matrix explained;
  // Takes the residuals, in order, to orthonormal ones. Those with nothing of their own are
  // dropped.
  Matrix weights;
  // How many of those come from the leading features.
  std::size_t leading = 0;

  // `regressors` takes the `given` features to orthonormal ones. A residual is dropped if it has at
  // most `least` of its feature's variance.
  Remainder(const Blocks& blocks, const Features& own, std::size_t leading_features,
            const Features& given, ConstView regressors, double least);

  std::size_t rank() const { return weights.columns(); }
};

// The correlations between the orthonormal residuals of two lists of features.
Matrix partial_correlations(ConstView correlations, const Remainder& x, const Remainder& y);

// The verdict where Z fixes X or Y.
Verdict nothing_left(std::size_t rows, Result* details);

}  // namespace causant::sketches
