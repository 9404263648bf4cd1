// Linear components from the moments of features. Each function gives at most `count` of them:
// fewer if the data hold no more.
#pragma once

#include "numeric/lapack.hpp"
#include "numeric/moments.hpp"

namespace causant::component {

// Flips each column of `weights` so that the largest entry in that column of `guide` is positive.
// `guide` may be `weights`.
void orient(ConstView guide, View weights);
// Drops the eigenvalues that are rounding errors, and orients the vectors.
Eigensystem without_null_space(Eigensystem system);

double trace(ConstView square);

// The leading eigenpairs of centred sums of products.
Eigensystem principal_axes(ConstView products, std::size_t count, const Context& context);

// A range of the features, with W such that Wᵀ (products + count · regulariser) W = I.
struct WhitenedPart {
  std::size_t begin;
  std::size_t end;
  Matrix whitener;

  // With no regulariser, W spans only the directions that vary.
  static WhitenedPart of(const Moments& moments, std::size_t begin, std::size_t end,
                         double regulariser, const Context& context);
};

struct CanonicalAxes {
  // Each variate has variance 1, over count - 1.
  Matrix x;
  Matrix y;
  std::vector<double> correlations;  // Of the variates.
  std::vector<double> regularised;   // What is maximised, largest first.
};
CanonicalAxes canonical_axes(const Moments& moments, const WhitenedPart& x, const WhitenedPart& y,
                             std::size_t count, const Context& context);

struct LeastSquaresAxes {
  Matrix weights;
  std::vector<double> explained;  // Each component's share of the targets' variance.
};
// Partial least squares of the features from `split` on those before it.
LeastSquaresAxes least_squares_axes(const Moments& moments, std::size_t split, std::size_t count,
                                    const Context& context);

// The coefficients, components by features, of the features' regression on their components.
Matrix loadings(ConstView products, ConstView weights);

}  // namespace causant::component
