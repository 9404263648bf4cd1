#include "learn/network.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

std::size_t Network::offset_of(std::size_t layer) const {
  std::size_t offset = 0;
  for (std::size_t k = 0; k < layer; ++k) offset += (widths_[k] + std::size_t{1}) * widths_[k + 1];
  return offset;
}

template <class T>
BasicView<T> Network::weights_in(T* parameters, std::size_t layer) const {
  const std::size_t inputs = widths_[layer];
  return {parameters + offset_of(layer), inputs, static_cast<std::size_t>(widths_[layer + 1]),
          inputs};
}

Network::Network(std::vector<std::int32_t> widths, Output output, RandomStream random)
    : widths_(std::move(widths)), output_(output), parameters_(offset_of(layers()), 0.0) {
  for (std::size_t layer = 0; layer < layers(); ++layer) {
    const View weights = weights_in(parameters_.data(), layer);
    const double deviation = std::sqrt((is_rectified(layer) ? 2.0 : 0.25) / weights.rows);
    std::generate_n(weights.data, weights.rows * weights.columns,
                    [&] { return deviation * random.normal(); });
  }
}

Network::Network(const Fields& saved, Output output, std::size_t inputs)
    : widths_(saved.numbers<std::int32_t>("widths")), output_(output) {
  constexpr std::size_t kMostLayers = 64;
  constexpr std::int32_t kWidest = 1 << 16;
  if (widths_.size() < 2 || layers() > kMostLayers || std::ranges::min(widths_) < 1 ||
      std::ranges::max(widths_) > kWidest || static_cast<std::size_t>(widths_[0]) != inputs) {
    fail_damaged("a network's widths do not suit its ", inputs, " inputs");
  }
  const std::vector<float>& parameters = saved.numbers<float>("parameters", offset_of(layers()));
  parameters_.assign(parameters.begin(), parameters.end());
}

Network::Activations Network::forward(Matrix input) const {
  Activations activations;
  activations.push_back(std::move(input));
  for (std::size_t layer = 0; layer < layers(); ++layer) {
    const ConstView weights = weights_in(parameters_.data(), layer);
    const double* biases = weights.data + weights.rows * weights.columns;
    const double floor = is_rectified(layer) ? 0 : -HUGE_VAL;
    Matrix output = product(activations.back(), weights);
    for (std::size_t j = 0; j < weights.columns; ++j) {
      shift_and_floor(output.column(j), biases[j], floor);
    }
    activations.push_back(std::move(output));
  }
  return activations;
}

Matrix Network::backward(const Activations& activations, Matrix at_output,
                         std::span<double> gradient, bool wants_input) const {
  for (std::size_t layer = layers(); layer-- > 0;) {
    if (is_rectified(layer)) keep_where_positive(activations[layer + 1].cells(), at_output.cells());
    const View at_weights = weights_in(gradient.data(), layer);
    double* at_biases = at_weights.data + at_weights.rows * at_weights.columns;
    multiply(activations[layer], Op::transposed, at_output, Op::plain, at_weights, 1, 1);
    for (std::size_t j = 0; j < at_weights.columns; ++j) at_biases[j] += sum(at_output.column(j));
    if (layer == 0 && !wants_input) return {};
    Matrix at_input(at_output.rows(), at_weights.rows);
    multiply(at_output, Op::plain, weights_in(parameters_.data(), layer), Op::transposed, at_input);
    at_output = std::move(at_input);
  }
  return at_output;
}

void Network::round_parameters() {
  for (double& parameter : parameters_) parameter = static_cast<float>(parameter);
}

Fields Network::save() const {
  Fields saved;
  saved.set("widths", widths_);
  saved.set("parameters", std::vector<float>(parameters_.begin(), parameters_.end()));
  return saved;
}

}  // namespace causant
