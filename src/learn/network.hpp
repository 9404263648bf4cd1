// Dense layers with rectified linear units between them, and their gradients.
#pragma once

#include "base/model/fields.hpp"
#include "base/random.hpp"
#include "numeric/matrix.hpp"

namespace causant {

class Network {
 public:
  enum class Output { linear, rectified };
  // The input, then what each layer gives: one row for each example.
  using Activations = std::vector<Matrix>;

  Network() = default;
  // `widths` has that of the input, then each layer's. The weights are drawn as He et al. do.
  Network(std::vector<std::int32_t> widths, Output output, RandomStream random);
  // Checks it against the width of input that it must take.
  Network(const Fields& saved, Output output, std::size_t inputs);

  Activations forward(Matrix input) const;
  Matrix apply(Matrix input) const { return std::move(forward(std::move(input)).back()); }
  // From a loss's gradient at the output, adds its gradient at the parameters to `gradient`.
  // Returns its gradient at the input, if `wants_input`.
  Matrix backward(const Activations& activations, Matrix at_output, std::span<double> gradient,
                  bool wants_input = false) const;

  std::size_t outputs() const { return widths_.back(); }
  // Each layer's weights, inputs by outputs, then its biases.
  std::span<double> parameters() { return parameters_; }
  // Files hold single precision. Call this after training, so that saving changes no answer.
  void round_parameters();
  Fields save() const;

 private:
  std::size_t layers() const { return widths_.size() - 1; }
  std::size_t offset_of(std::size_t layer) const;
  template <class T>
  BasicView<T> weights_in(T* parameters, std::size_t layer) const;
  bool is_rectified(std::size_t layer) const {
    return layer + 1 < layers() || output_ == Output::rectified;
  }

  std::vector<std::int32_t> widths_;
  Output output_ = Output::linear;
  Array<double> parameters_;
};

}  // namespace causant
