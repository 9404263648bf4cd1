#include <utility>

#include "learn/descent.hpp"
#include "numeric/vector_math.hpp"
#include "support/plain_algebra.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

TEST(Network, HasTheGradientsOfFiniteDifferences) {
  for (const Network::Output output : {Network::Output::linear, Network::Output::rectified}) {
    RandomStream random(0, "gradients");
    Network network({3, 5, 4, 2}, output, random);
    for (double& parameter : network.parameters()) parameter = random.normal();
    Matrix input = normal_matrix(11, 3, random);
    const Matrix weights = normal_matrix(11, 2, random);
    const auto slope = [&](double& value) {
      const auto loss_at = [&](double moved) {
        const double kept = std::exchange(value, moved);
        const double loss = dot(network.apply(input).cells(), weights.cells());
        value = kept;
        return loss;
      };
      return (loss_at(value + 1e-6) - loss_at(value - 1e-6)) / 2e-6;
    };
    Values gradient(network.parameters().size());
    const Matrix at_input = network.backward(network.forward(input), weights, gradient, true);
    EXPECT_GT(largest_magnitude(gradient), 0.1);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      EXPECT_NEAR(gradient[k], slope(network.parameters()[k]), 1e-6);
    }
    for (std::size_t k = 0; k < input.cells().size(); ++k) {
      EXPECT_NEAR(at_input.cells()[k], slope(input.cells()[k]), 1e-6);
    }
  }
}

TEST(Descent, LearnsAnAbsoluteValueThatSurvivesSaving) {
  Network network({1, 16, 1}, Network::Output::linear, RandomStream(0, "start"));
  const auto add_gradient = [&](RandomStream& random, std::span<Array<double>> gradients) {
    const Network::Activations pass = network.forward(normal_matrix(16, 1, random));
    Matrix errors = pass.back();
    for (std::size_t i = 0; i < 16; ++i) errors(i, 0) -= std::abs(pass.front()(i, 0));
    network.backward(pass, errors, gradients[0]);
  };
  descend(std::array{&network}, {600, 2, 0.02, 0}, "batches", add_gradient, Context());
  const Network loaded(network.save(), Network::Output::linear, 1);
  for (const double x : {-1.5, -0.3, 1.0}) {
    EXPECT_NEAR(network.apply(Matrix(1, 1, x))(0, 0), std::abs(x), 0.02);
    EXPECT_EQ(loaded.apply(Matrix(1, 1, x))(0, 0), network.apply(Matrix(1, 1, x))(0, 0));
  }
  EXPECT_TRUE(refuses([&] { Network(network.save(), Network::Output::linear, 2); },
                      Status::bad_data, "2 inputs"));
}

}  // namespace
}  // namespace causant
