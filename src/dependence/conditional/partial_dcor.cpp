#include "dependence/conditional/partial_dcor.hpp"

#include <array>
#include <cmath>

#include "dependence/conditional/permuted_test.hpp"
#include "dependence/measures/dcor.hpp"
#include "dependence/measures/gram_pair.hpp"

namespace causant {
namespace {

using Distances = std::shared_ptr<const GramVariable>;

Distances distances_of(const Table& table, const Context& context) {
  return std::make_shared<const GramVariable>(
      CentredGram(Points(without_lone_extremes(table), Reading::values), Profile::distance, 1,
                  false, Detail::diagonal, context),
      table);
}

// The bias-corrected correlations of `fixed` with `moved` under each pairing.
std::vector<double> correlations(const Distances& fixed, const Distances& moved,
                                 std::span<const Pairing> pairings, const Context& context) {
  const QuadraticNull null(fixed->margin, moved->margin);
  std::vector<double> values = fixed->gram.inner_products(moved->gram, pairings, context);
  for (std::size_t k = 0; k < values.size(); ++k)
    values[k] = null.correlation(null.unbiased(values[k], pairings[k]));
  return values;
}

// The cosine of A - αC and B - βC, the U-centred distances of X and Y less their projections on
// those of Z. The null permutes the rows of the first.
class PartialDcor final : public PermutedTest {
 public:
  using PermutedTest::PermutedTest;

 private:
  Statistic statistic(const Table& x, const Table& y, const Table& z, const Context& context,
                      Result& /*details*/) const override {
    const Distances a = distances_of(x, context);
    const Distances b = distances_of(y, context);
    if (z.width() == 0) {
      return [=, &context](std::span<const Pairing> pairings) {
        return correlations(b, a, pairings, context);
      };
    }
    const Distances c = distances_of(z, context);
    const double alpha = correlations(c, a, std::array{Pairing()}, context)[0];
    const double beta = correlations(c, b, std::array{Pairing()}, context)[0];
    const bool is_explained = std::max(alpha * alpha, beta * beta) > 1 - 1e-10;
    const double scale = is_explained ? 0 : 1 / std::sqrt((1 - alpha * alpha) * (1 - beta * beta));
    return [=, &context](std::span<const Pairing> pairings) {
      std::vector<double> values = correlations(b, a, pairings, context);
      const std::vector<double> ca = correlations(c, a, pairings, context);
      const std::vector<double> bc = correlations(b, c, pairings, context);
      const std::vector<double> cc = correlations(c, c, pairings, context);
      for (std::size_t k = 0; k < values.size(); ++k)
        values[k] = scale * (values[k] - beta * ca[k] - alpha * bc[k] + alpha * beta * cc[k]);
      return values;
    };
  }
};

}  // namespace

ConditionalMethod partial_dcor_method() {
  return {{"partial_dcor",
           "The conditional form of dcor. It need not be 0 under conditional independence, so as a "
           "test of that it rejects too often: prefer kci.",
           permutation_options()},
          [](const Table& table, const Settings& settings, double /*cache_bytes*/,
             const Context& /*context*/) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<PartialDcor>(table, settings);
          }};
}

}  // namespace causant
