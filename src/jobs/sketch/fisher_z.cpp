// Partial correlation from a sketch: Fisher's z for scalars, Wilks's Λ for vectors and categories.
#include "jobs/sketch/conditional.hpp"

namespace causant::sketches {
namespace {

// A feature with a smaller share of its variance left is a combination of the others, to rounding.
constexpr double kRedundant = 1e-12;

class SketchedFisherZ final : public ConditionalTest {
 public:
  explicit SketchedFisherZ(const Blocks& blocks) : blocks_(blocks) {}

  Verdict run(Columns x, Columns y, Columns z, const Context& /*context*/,
              Result* details) const override {
    const auto rows = static_cast<std::size_t>(blocks_.rows());
    const Features of_x = blocks_.linear_features(x);
    const Features of_y = blocks_.linear_features(y);
    if (of_x.empty() || of_y.empty()) return {.rows = rows};
    const Features of_z = blocks_.linear_features(z);
    const Remainder given(blocks_, of_z, 0, {}, {}, kRedundant);
    const Remainder x_left(blocks_, of_x, 0, of_z, given.weights, kRedundant);
    const Remainder y_left(blocks_, of_y, 0, of_z, given.weights, kRedundant);
    const std::size_t needed = given.rank() + std::max(x_left.rank() + y_left.rank(), 2UL) + 2;
    if (rows < needed) return {.rows = rows, .rows_needed = needed};
    if (x_left.rank() == 0 || y_left.rank() == 0) return nothing_left(rows, details);

    const Matrix partial = partial_correlations(blocks_.correlations(of_x, of_y), x_left, y_left);
    Result own;
    const double free_rows = rows - given.rank();
    Verdict verdict = partial.cells().size() == 1 ? by_fisher(partial(0, 0), free_rows, own)
                                                  : by_wilks(partial, free_rows, own);
    verdict.rows = rows;
    if (!details) return verdict;
    *details = std::move(own);
    details->set("given_rank", given.rank());
    if (verdict.deterministic) details->warn("x and y fit each other exactly, to rounding");
    return verdict;
  }

 private:
  static Verdict by_fisher(double r, double free_rows, Result& details) {
    constexpr double kLargest = 1 - kRedundant / 2;
    const double z = std::atanh(std::clamp(r, -kLargest, kLargest)) * std::sqrt(free_rows - 3);
    details.set("partial_correlation", std::clamp(r, -1.0, 1.0));
    return {z, two_sided_normal_tail(z), 0, std::abs(r) >= kLargest};
  }

  // By Rao's F.
  static Verdict by_wilks(const Matrix& partial, double free_rows, Result& details) {
    const std::vector<double> correlations = canonical_correlations(partial);
    double log_lambda = 0;
    for (const double r : correlations) log_lambda += std::log1p(-std::min(r * r, 1 - kRedundant));
    const double p = partial.rows();
    const double q = partial.columns();
    const double power = p * q > 2 ? std::sqrt((p * p + q * q - 5) / (p * p * q * q - 4)) : 1;
    const double left = (free_rows - (p + q + 3) / 2) / power - p * q / 2 + 1;
    const double share = std::min(-std::expm1(log_lambda * power), 1 - kRedundant);
    details.set("wilks_lambda", std::exp(log_lambda));
    details.set("degrees_of_freedom", partial.cells().size());
    details.set("residual_degrees_of_freedom", left);
    return {share / (1 - share) * left / (p * q), beta_tail(share, p * q / 2, left / 2), 0,
            correlations[0] * correlations[0] >= 1 - kRedundant};
  }

  const Blocks& blocks_;
};

}  // namespace

SketchTest sketched_fisher_z() {
  return {{"fisher_z", "Partial correlation, exactly as from the rows.", {}},
          Role::linear,
          "The partial correlation is exact, but that an ordinal column's normal scores are the "
          "pilot's and rare labels may be pooled.",
          [](const Blocks& blocks, const Context& /*context*/) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<SketchedFisherZ>(blocks);
          }};
}

}  // namespace causant::sketches
