#include "jobs/monitor/autoregression.hpp"

#include <algorithm>

#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::monitor {
namespace {

// Keeps sums of squares and products of standardised values finite.
constexpr double kLargest = 1e100;

// Levinson's recursion.
void add_lag(std::vector<double>& coefficients, double reflection) {
  const std::vector<double> before = coefficients;
  for (std::size_t k = 0; k < before.size(); ++k)
    coefficients[k] -= reflection * before[before.size() - 1 - k];
  coefficients.push_back(reflection);
}

}  // namespace

Autoregression Autoregression::fit(std::span<const double> series) {
  Array<double> present(series.begin(), series.end());
  std::erase_if(present, [](double value) { return std::isnan(value); });
  sort_values(present);
  // A few spikes must not hide the memory of all other rows.
  const double low = present[present.size() / 100];
  const double high = present[present.size() - 1 - present.size() / 100];
  const auto tamed = [&](double value) {
    return std::clamp(value, low - (high / 2 - low / 2), high + (high / 2 - low / 2));
  };
  std::ranges::transform(present, present.begin(), tamed);
  Autoregression best{Units::of(present), {}};

  Array<double> forward(series.size());
  std::ranges::transform(series, forward.begin(),
                         [&](double value) { return best.units.standard(tamed(value)); });
  Array<double> backward = forward;
  std::vector<double> coefficients;
  double criterion = 0;
  double least = 0;
  for (std::size_t lag = 1; lag <= kMostLags; ++lag) {
    double cross = 0;
    double squares = 0;
    double count = 0;
    for (std::size_t t = series.size() - 1; t >= lag; --t) {
      if (std::isnan(forward[t] + backward[t - 1])) continue;
      cross += 2 * forward[t] * backward[t - 1];
      squares += forward[t] * forward[t] + backward[t - 1] * backward[t - 1];
      ++count;
    }
    if (count < 20 || squares <= 1e-20 * count) break;
    const double reflection = std::clamp(cross / squares, -0.999999, 0.999999);
    for (std::size_t t = series.size() - 1; t >= lag; --t) {
      backward[t] = backward[t - 1] - reflection * forward[t];
      forward[t] -= reflection * backward[t - 1];
    }
    add_lag(coefficients, reflection);
    criterion += count * std::log1p(-reflection * reflection) + std::log(count);
    if (criterion < least) {
      least = criterion;
      best.coefficients = coefficients;
    }
  }
  return best;
}

Past Autoregression::unknown_past() const {
  Past past;
  for (int row = 0; row < 1000 && !coefficients.empty(); ++row) skip(past);
  return past;
}

void Autoregression::skip(Past& past) const {
  const std::size_t lags = coefficients.size();
  if (lags == 0) return;
  const Past before = past;
  past.values[0] = 0;
  past.doubt[0] = 1;
  for (std::size_t i = 0; i < lags; ++i) {
    double covariance = 0;
    for (std::size_t j = 0; j < lags; ++j)
      covariance += before.doubt[i * kMostLags + j] * coefficients[j];
    past.values[0] += coefficients[i] * before.values[i];
    past.doubt[0] += coefficients[i] * covariance;
    if (i + 1 == lags) break;
    past.values[i + 1] = before.values[i];
    past.doubt[i + 1] = past.doubt[(i + 1) * kMostLags] = covariance;
    for (std::size_t j = 0; j + 1 < lags; ++j)
      past.doubt[(i + 1) * kMostLags + j + 1] = before.doubt[i * kMostLags + j];
  }
}

double Autoregression::innovation(double value, Past& past) const {
  const std::size_t lags = coefficients.size();
  if (lags == 0) return value;
  skip(past);
  const Past forecast = past;
  const double seen = std::clamp(units.standard(value), -kLargest, kLargest);
  const double surprise = seen - forecast.values[0];
  past.values[0] = seen;
  past.doubt[0] = 0;
  for (std::size_t i = 1; i < lags; ++i) {
    const double gain = forecast.doubt[i] / forecast.doubt[0];
    past.values[i] += gain * surprise;
    past.doubt[i] = past.doubt[i * kMostLags] = 0;
    for (std::size_t j = 1; j < lags; ++j)
      past.doubt[i * kMostLags + j] -= gain * forecast.doubt[j];
  }
  return surprise / std::sqrt(forecast.doubt[0]);
}

double Autoregression::persistence() const { return sum(coefficients); }

}  // namespace causant::monitor
