// Principal and canonical components from feature maps and their moments alone, with no rows.
// A `count` of 0 asks for the usual two components, or for one if the data hold no more.
#pragma once

#include "component/axes.hpp"
#include "component/transform.hpp"

namespace causant::component {

// The options `components`, and CCA's `regulariser`.
OptionSpec components_option(
    std::string meaning = "How many. Unless set, 2 if the data hold them.");
OptionSpec canonical_regulariser_option();
std::size_t wanted_components(const Settings& settings);
// Empty when unset.
std::optional<double> given_regulariser(const Settings& settings);

// The moments are those of the features, which are not the exact kind.
Transform pca_of_moments(RowFeatures features, const Moments& moments, std::size_t count,
                         const Context& context);
// The moments are those of x's features, then y's.
Transform cca_of_moments(RowFeatures x, RowFeatures y, const Moments& moments, std::size_t count,
                         std::optional<double> regulariser, const Context& context);

// The rest is what these share with the fits that do see rows.

inline std::size_t or_usual(std::size_t count) { return count ? count : 2; }
// Fails if no component was `found`, or fewer than the `count` that was asked for.
void require_components(std::size_t count, std::size_t found);
// The `count` leading principal axes, or if that is 0, up to `usual`. Fails likewise, and says if
// the columns' units are the cause.
Eigensystem required_axes(ConstView products, std::size_t count, std::size_t usual,
                          const Context& context);
// With `method`, `n` and `components`.
Result new_report(std::string_view method, double rows, std::size_t components);
// From the components' sums of squares, and the sum over all features.
void report_variance(std::vector<double> squares, double total, double rows, Result& report);
// The map from components c to c `loadings` + `means`.
Projection linear_decoder(Matrix loadings, std::span<const double> means, const Context& context);
// From the axes of the features' centred products, whose trace is `total`.
Transform principal_transform(RowFeatures features, Eigensystem axes, std::span<const double> means,
                              double total, double rows, const Context& context);

// By default none for a linear map. Refuses 0 for any other.
double regulariser_of(const RowFeatures& features, std::optional<double> given);
struct CanonicalFit {
  CanonicalAxes axes;
  Result report;
};
// x's features, or the columns of its exact factor, end at `split`.
CanonicalFit canonical_fit(const RowFeatures& x, const RowFeatures& y, const Moments& moments,
                           std::size_t split, std::size_t count, std::optional<double> regulariser,
                           const Context& context);

}  // namespace causant::component
