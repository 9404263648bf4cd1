#include "copula/empirical.hpp"

#include "base/model/checks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

class Empirical : public Joint {
 public:
  // `points` holds one column after another.
  Empirical(std::vector<double> points, std::vector<double> weights)
      : points_(std::move(points)), weights_(std::move(weights)), count_(sum(weights_)) {}

  std::size_t dimension() const override { return points_.size() / weights_.size(); }
  std::unique_ptr<Route> route(std::span<const int> /*priorities*/) const override {
    fail(Status::invalid_argument, lack_of_density());
  }
  std::string lack_of_density() const override {
    return "the empirical copula has only a distribution function; the method 'nprv' smooths it";
  }
  Batch cdf(std::span<const Batch> levels) const override {
    Batch total = 0;
    for (std::size_t row = 0; row < weights_.size(); ++row) {
      Batch share = weights_[row];
      for (std::size_t j = 0; j < levels.size(); ++j)
        share = if_below(levels[j], points_[j * weights_.size() + row], 0, share);
      total = total + share;
    }
    return clamp(total / count_, 0, 1);
  }
  void describe(std::span<const std::string> /*names*/, Result& /*description*/) const override {}
  void save(Fields& fields) const override {
    fields.set("points", points_);
    fields.set("weights", weights_);
  }

 private:
  std::vector<double> points_;
  std::vector<double> weights_;
  double count_;
};

}  // namespace

JointPtr fit_empirical(const std::vector<Levels>& levels, const RowWeights& weights) {
  std::vector<double> points;
  for (const Levels& column : levels)
    std::ranges::copy(middles(column, weights.rows), std::back_inserter(points));
  std::vector<double> masses(weights.unequal.begin(), weights.unequal.end());
  masses.resize(weights.rows, 1);
  return std::make_shared<Empirical>(std::move(points), std::move(masses));
}

JointPtr load_empirical(const Fields& fields, std::size_t dimension) {
  const std::vector<double>& weights = fields.numbers<double>("weights");
  require_between(weights, 0, 1e100, "weights");
  if (sum(weights) == 0) fail_damaged("the empirical copula's weights are not positive");
  return std::make_shared<Empirical>(fields.numbers<double>("points", weights.size() * dimension),
                                     weights);
}

}  // namespace causant::copula
