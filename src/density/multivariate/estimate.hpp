// A density without a copula: a distribution, with the columns and the facts of its fit.
#pragma once

#include "density/density.hpp"
#include "density/multivariate/distribution.hpp"

namespace causant::density {

struct Estimate : Density {
  const Estimator* estimator = nullptr;
  Layout layout;
  Fitted fitted;
  // Of its fit. A conditional distribution has no rows.
  Options options;
  std::int64_t rows = 0;
  std::vector<std::string> warnings;

  const Distribution& distribution() const { return *fitted.distribution; }
  Settings fit_settings() const;

  const std::string& method() const override { return estimator->name; }
  std::size_t width() const override { return layout.size(); }
  const std::string& name(std::size_t column) const override { return layout.column(column).name; }
  std::span<const std::string> labels(std::size_t column) const override {
    return layout.column(column).labels;
  }

  Result describe() const override;
  std::string summary() const override;
  SavedModel saved() const override;

  // operations.cpp
  Result outputs(std::string_view operation, const Options& given) const override;
  Result apply(const Table& data, std::string_view operation, const Options& given,
               const Output& output) const override;
  // given.cpp
  Result sample(const Options& given, const Output& output) const override;
};

DensityPtr estimate(const Table& data, const Estimator& estimator, const Options& options);
DensityPtr load_estimate(const SavedModel& saved);

}  // namespace causant::density
