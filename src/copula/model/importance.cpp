#include "copula/model/importance.hpp"

#include "base/parallel.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

constexpr std::uint64_t kPlainEvery = 8;
constexpr int kMostPilots = 25;
// A pilot's weights are tempered until they keep this share of its rows.
constexpr double kKeptShare = 0.1;

// The largest power of the weights that keeps enough of the rows that have any.
double tempering_power(const Array<double>& logs) {
  const double wanted =
      kKeptShare * std::ranges::count_if(logs, [](double x) { return x > -HUGE_VAL; });
  double power = 1;
  Array<double> tempered = logs;
  while (power > 1e-9 && Weights(tempered).effective_size < wanted) {
    shift_and_scale(tempered, 0, 0.7);
    power *= 0.7;
  }
  return power;
}

}  // namespace

Weights::Weights(Array<double> logs) : shares(std::move(logs)) {
  std::ranges::replace_if(
      shares, [](double x) { return std::isnan(x); }, -HUGE_VAL);
  const double most = std::ranges::max(shares);
  if (!std::isfinite(most))
    fail(Status::numerical, "the conditions are too improbable under this model: no draw met them");
  shift_and_scale(shares, -most, 1);
  exp_of_negatives(shares);
  const double total = sum(shares);
  const double count = shares.size();
  log_mean = most + std::log(total / count);
  effective_size = total * total / causant::dot(shares, shares);
  relative_error = std::sqrt(std::max(0.0, count / effective_size - 1) / count);
  shift_and_scale(shares, 0, 1 / total);
}

void check_effective_size(double size, Result& notes) {
  if (size >= kFewEffective) return;
  notes.warn(concat(
      "the weighted draws have an effective size below ", kFewEffective,
      ", too few to trust; raise the option 'draws', or fit with the option 'conditioning'"));
}

Importance::Importance(const Conditioned& conditioned, const Context& context,
                       std::size_t pilot_rows)
    : conditioned_(conditioned),
      context_(context),
      mean_(conditioned.weighing_steps().size(), 0.0),
      factor_(mean_.size(), mean_.size(), 0.0) {
  for (std::size_t k = 0; k < mean_.size(); ++k) factor_(k, k) = 1;
  for (int round = 0, settled = 0; !mean_.empty() && round < kMostPilots && settled < 2; ++round) {
    settled += adapt(round, pilot_rows);
  }
}

Batch Importance::propose(std::string_view purpose, const RowNumbers& rows,
                          std::span<Batch> by_step) const {
  random_uniforms(context_.seed(), purpose, rows, by_step);
  if (mean_.empty()) return 0;
  Batch turn;
  for (std::size_t lane = 0; lane < Batch::kSize; ++lane)
    turn[lane] = static_cast<double>(rows[lane] % kPlainEvery);
  // The log of the fitted density over the plain one.
  Batch log_ratio = 0;
  std::vector<Batch> whitened(mean_.size());
  for (std::size_t k = 0; k < mean_.size(); ++k) {
    Batch& uniform = by_step[conditioned_.weighing_steps()[k]];
    Batch centre = mean_[k];
    for (std::size_t j = 0; j < k; ++j) centre = scaled_sum(whitened[j], factor_(k, j), centre);
    const Batch plain = normal_quantile(uniform);
    const Batch score = if_below(turn, 1, plain, scaled_sum(plain, factor_(k, k), centre));
    whitened[k] = (score - centre) * (1 / factor_(k, k));
    log_ratio = log_ratio +
                affine(score * score - whitened[k] * whitened[k], 0.5, -std::log(factor_(k, k)));
    uniform = interior(normal_cdf(score));
  }
  return -log_sum_exp(log_ratio + std::log1p(-1.0 / kPlainEvery), -std::log(kPlainEvery));
}

bool Importance::adapt(int round, std::size_t rows) {
  const std::size_t size = mean_.size();
  Matrix scores(rows, size);
  Array<double> logs(rows);
  parallel_blocks(context_, rows, kBlockRows / 4, [&](std::size_t from, std::size_t to) {
    const auto walk = conditioned_.route().walk();
    std::vector<Batch> uniforms(conditioned_.lead());
    std::vector<Batch> levels(conditioned_.route().order.size());
    for (std::size_t begin = from; begin < to; begin += Batch::kSize) {
      const Batch correction = propose("pilot", rows_from(round * rows + begin), uniforms);
      Batch log_weight;
      conditioned_.draw(*walk, uniforms, levels, &log_weight);
      (log_weight + correction).write(logs, begin);
      for (std::size_t k = 0; k < size; ++k)
        normal_quantile(uniforms[conditioned_.weighing_steps()[k]]).write(scores.column(k), begin);
    }
  });
  if (std::ranges::none_of(logs, [](double x) { return x > -HUGE_VAL; })) {
    // Nothing met the conditions: look further out.
    shift_and_scale(factor_.cells(), 0, round < 4 ? 1.5 : 1);
    return false;
  }
  const double power = tempering_power(logs);
  shift_and_scale(logs, 0, power);
  const Weights weights(std::move(logs));
  for (std::size_t k = 0; k < size; ++k) {
    mean_[k] = causant::dot(scores.column(k), weights.shares);
    for (std::size_t row = 0; row < rows; ++row)
      scores(row, k) = (scores(row, k) - mean_[k]) * std::sqrt(weights.shares[row]);
  }
  // Few rows cannot fix many covariances: those shrink, and too wide is safer than too narrow.
  const double trust = weights.effective_size / (weights.effective_size + size * size / 4.0);
  Matrix covariance = cross_product(scores);
  for (std::size_t j = 0; j < size; ++j) {
    const double variance = covariance(j, j);
    shift_and_scale(covariance.column(j), 0, trust);
    covariance(j, j) =
        variance * (1 + 0.5 / size) + 1 / (weights.effective_size * weights.effective_size);
  }
  if (cholesky_in_place(covariance)) factor_ = std::move(covariance);
  return power == 1 && weights.effective_size >= kKeptShare * rows;
}

Weights Importance::run(std::size_t count, std::size_t steps, const Visit& visit) const {
  context_.require_memory(48.0 * count, "the weighted draws", "fewer draws need less");
  Array<double> logs(count);
  parallel_blocks(
      context_, count, kBlockRows,
      [&](std::size_t from, std::size_t to) {
        const auto walk = conditioned_.route().walk();
        std::vector<Batch> by_step(steps);
        std::vector<Batch> levels(conditioned_.route().order.size());
        for (std::size_t begin = from; begin < to; begin += Batch::kSize) {
          context_.check_cancel();
          const Batch correction = uniforms(rows_from(begin), by_step);
          Batch log_weight;
          conditioned_.draw(*walk, by_step, levels, &log_weight);
          (log_weight + correction).write(logs, begin);
          if (visit) visit(begin, levels);
        }
      },
      "weighted draws");
  return Weights(std::move(logs));
}

WeightedValues::WeightedValues(std::span<const double> values, const Weights& weights) {
  const SortedColumn sorted = sort_column(values);
  long double reached = 0;
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (weights.shares[sorted.order[k]] == 0) continue;
    sorted_.push_back(sorted.values[k]);
    cumulative_.push_back(static_cast<double>(reached += weights.shares[sorted.order[k]]));
  }
}

double WeightedValues::quantile(double level) const {
  return sorted_[std::lower_bound(cumulative_.begin(), cumulative_.end() - 1, level) -
                 cumulative_.begin()];
}

}  // namespace causant::copula
