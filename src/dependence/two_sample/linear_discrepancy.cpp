#include "dependence/two_sample/linear_discrepancy.hpp"

#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "numeric/vector_math.hpp"

namespace causant::two_samples {
namespace {

Array<double> quadruple_terms(const Samples& samples, const Gram& gram, const Context& context) {
  std::array<Array<Row>, 2> members;
  for (Row row = 0; row < samples.size(); ++row) members[samples.labels[row]].push_back(row);
  // Keyed by its first row, a sample's order does not depend on which argument it was.
  for (Array<Row>& rows : members)
    RandomStream(context.seed(), "quadruples", rows[0]).shuffle(rows);
  Array<double> terms(std::ranges::min(samples.sizes) / 2);
  parallel_blocks(context, terms.size(), 1024, [&](std::size_t begin, std::size_t end) {
    const auto kernel = [&](Row a, Row b) {
      double value = 0;
      gram.fill(a, gram, b, {&value, 1, 1, 1});
      return value;
    };
    for (std::size_t q = begin; q < end; ++q) {
      const Row* x = &members[0][2 * q];
      const Row* y = &members[1][2 * q];
      terms[q] =
          (kernel(x[0], x[1]) + kernel(y[0], y[1])) - (kernel(x[0], y[1]) + kernel(x[1], y[0]));
    }
  });
  return terms;
}

// Exchanging x and y in a quadruple changes the sign of its term, so the permutation null draws
// signs, and the sum has the variance Σ h².
class LinearDiscrepancy final : public Contrast {
 public:
  LinearDiscrepancy(Array<double> terms, int exponent, Result notes)
      : terms_(std::move(terms)),
        value_(std::ldexp(sum(terms_) / terms_.size(), exponent)),
        notes_(std::move(notes)) {
    if (const double largest = largest_magnitude(terms_); largest > 1e-300) {
      shift_and_scale(terms_, 0, 1 / largest);
      shift_and_scale(terms_, 0, 1 / std::sqrt(dot(terms_, terms_)));
    }
  }

  double value() const override { return value_; }
  double score() const override { return sum(terms_); }

  std::vector<double> null_scores(std::size_t first, std::size_t count,
                                  const Context& context) const override {
    std::vector<double> scores(count);
    const std::size_t block = std::max<std::size_t>(1, 100000 / terms_.size());
    parallel_blocks(context, count, block, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) {
        RandomStream random(context.seed(), "signs", first + k);
        double total = 0;
        std::uint32_t bits = 0;
        for (std::size_t q = 0; q < terms_.size(); ++q, bits >>= 1) {
          if (q % 32 == 0) bits = random.bits();
          total += terms_[q] * (1 - 2 * static_cast<int>(bits & 1));
        }
        scores[k] = total;
      }
    });
    return scores;
  }

  // The sum must be worth 100 equal terms.
  bool analytic_holds() const override {
    double fourths = 0;
    for (const double term : terms_) fourths += term * term * term * term;
    return fourths > 0 && fourths <= 0.01;
  }

  Verdict analytic(const Context& /*context*/) const override {
    return {largest_magnitude(terms_) > 0 ? normal_tail(score()) : Tail(), "analytic"};
  }

  // Hoeffding's inequality.
  double tail_bound() const override { return std::exp(-std::pow(std::max(0.0, score()), 2) / 2); }

  void describe(Result& result) const override {
    for (const auto& [key, value] : notes_.entries()) result.set(key, value);
    for (const std::string& warning : notes_.warnings()) result.warn(warning);
    result.set("quadruples", terms_.size());
  }

 private:
  Array<double> terms_;  // With squares that sum to 1.
  double value_;
  Result notes_;
};

}  // namespace

std::unique_ptr<Contrast> linear_discrepancy(const Samples& samples, const Gram& gram, int exponent,
                                             Result notes, const Context& context) {
  samples.require_two("estimator=linear");
  if (samples.has_groups()) {
    fail(Status::invalid_argument, "option 'groups' has no use with estimator=linear");
  }
  Array<double> terms = quadruple_terms(samples, gram, context);
  if (const std::size_t unused = samples.size() - 4 * terms.size(); unused > 2) {
    notes.warn(concat("the linear estimate takes equally many rows of each sample, and leaves out ",
                      unused, " at random"));
  }
  return std::make_unique<LinearDiscrepancy>(std::move(terms), exponent, std::move(notes));
}

}  // namespace causant::two_samples
