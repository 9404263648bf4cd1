// Iterative Gaussianization (Chen and Gopinath): rotate, make each coordinate normal, and repeat.
#pragma once

#include "density/multivariate/distribution.hpp"
#include "density/multivariate/monotone_map.hpp"

namespace causant::density {

class Gaussianization : public Distribution {
 public:
  struct Layer {
    Matrix rotation;  // Rows are multiplied by it.
    std::vector<MonotoneMap> maps;
  };
  explicit Gaussianization(std::vector<Layer> layers) : layers_(std::move(layers)) {}

  // Adds the log of each row's Jacobian to `log_jacobians`, unless that is empty.
  Matrix forward(Matrix rows, std::span<double> log_jacobians = {}) const;
  Matrix inverse(Matrix normals) const;

  void log_densities(ConstView rows, std::span<double> out, const Context& context) const override;
  Sampler sampler(const Evidence& evidence, std::size_t draws,
                  const Context& context) const override;
  void describe(const Layout& layout, Result& description) const override;
  std::string overview(const Layout& layout, const Result& description) const override;
  void save(Fields& fields) const override;

 private:
  std::vector<Layer> layers_;
};

}  // namespace causant::density
