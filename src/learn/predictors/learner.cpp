#include "learn/predictors/learner.hpp"

#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

void softmax(std::vector<double>& row) {
  const double largest = std::ranges::max(row);
  double total = 0;
  for (double& score : row) total += score = std::exp(score - largest);
  for (double& score : row) score /= total;
}

// Michelot's method: the level that leaves a sum of 1 above it.
void move_to_simplex(std::vector<double>& row) {
  const double largest = std::ranges::max(row);
  for (double& score : row) score -= largest;
  double level = -1;
  for (double previous = -HUGE_VAL; level > previous;) {
    double total = 0;
    double count = 0;
    for (const double score : row) {
      total += score > level ? score : 0;
      count += score > level;
    }
    previous = level;
    level = (total - 1) / count;
  }
  for (double& score : row) score = std::clamp(score - level, 0.0, 1.0);
}

}  // namespace

void to_probabilities(View scores, Link link) {
  std::vector<double> row(scores.columns);
  for (std::size_t i = 0; i < scores.rows; ++i) {
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = scores(i, k);
    (link == Link::softmax ? softmax : move_to_simplex)(row);
    for (std::size_t k = 0; k < row.size(); ++k) scores(i, k) = row[k];
  }
}

Examples Examples::in_order() const {
  std::vector<ColumnPtr> keys = sorted_by_name(x).columns();
  for (std::size_t k = 0; k < y.columns(); ++k)
    keys.push_back(numeric_column("", {y.column(k).begin(), y.column(k).end()}));
  keys.push_back(numeric_column("", weights));
  const Array<Row> order = row_order(Table(std::move(keys)));
  Examples sorted{x.take_rows(order), targets, gather_rows(y, order), weights};
  for (std::size_t i = 0; i < order.size(); ++i) sorted.weights[i] = weights[order[i]];
  return sorted;
}

std::vector<double> Examples::means() const {
  std::vector<double> means(y.columns());
  for (std::size_t k = 0; k < means.size(); ++k)
    means[k] = dot(y.column(k), weights) / sum(weights);
  return means;
}

Matrix Learner::variance(const Table& /*matched*/, bool /*with_noise*/,
                         const Context& /*context*/) const {
  fail(Status::invalid_argument, "only the method gaussian_process predicts a variance");
}

const std::vector<PredictorMethod>& methods() {
  static const std::vector<PredictorMethod> table = {ridge_method(),    gaussian_process_method(),
                                                     logistic_method(), forest_method(),
                                                     boosting_method(), network_method()};
  return table;
}

const PredictorMethod& method_of_name(std::string_view name) {
  return name.empty() ? methods().front() : method_named(methods(), name, "predictor");
}

}  // namespace causant::predictors
