// What a spline can learn of a target beyond its mean. Targets have a variance near 1. Each takes
// a fixed count of steps, which unlike a test of convergence keeps it a smooth function of the
// data.
#pragma once

#include "base/context.hpp"
#include "learn/spline.hpp"

namespace causant {

// target = location + scale * noise
struct LocationScaleFit {
  Array<double> noise;
  Array<double> log_scales;
  // The mean over the rows of -log density.
  double log_loss = 0;
};

// By Fisher scoring, for Student's t noise with so many `degrees`; infinity is Gaussian.
LocationScaleFit fit_location_scale(const Spline& spline, std::span<const double> targets,
                                    double degrees, const Context& context);

// The conditional quantile at `level`, by reweighting from the fit of the mean.
Array<double> fit_quantile(const Spline& spline, std::span<const double> targets,
                           const SplineFit& mean, double level, const Context& context);
// The mean pinball loss, which the true quantile minimises.
double quantile_loss(std::span<const double> residuals, double level);
// The value with a share `level` of the others below it.
double quantile_of(Array<double> values, double level);

// warp(target) = mean + noise, for an increasing warp that is linear between quantiles.
struct WarpedFit {
  Array<double> noise;
  double log_loss = 0;
};

// By maximum likelihood, for Gaussian noise. The targets are not constant.
WarpedFit fit_warped(const Spline& spline, std::span<const double> targets, const Context& context);

Array<double> residuals_of(std::span<const double> targets, std::span<const double> fitted);

}  // namespace causant
