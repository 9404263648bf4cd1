#include "copula/pair/nonparametric.hpp"

#include <utility>

#include "base/random.hpp"
#include "copula/pair/grid_copula.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

constexpr double kKernelReach = 4.5;  // In its deviations.
constexpr int kScalings = 40;

struct Scores {
  Array<double> x, y, weights;
  double count;
  double rho;
};

// A wide cell stands for a random point within it. The draws follow the sorted rows.
Array<double> normal_scores_of(const Levels& levels, const Levels& other, std::size_t rows,
                               RandomStream random) {
  Array<double> values = middles(levels, rows);
  if (std::ranges::any_of(levels, &Cell::is_wide)) {
    const Table both({numeric_column("u", values), numeric_column("v", middles(other, rows))});
    for (const Row row : row_order(both)) {
      const Cell& cell = levels[row / Batch::kSize];
      const std::size_t lane = row % Batch::kSize;
      if (cell.is_wide)
        values[row] += (random.uniform() - 0.5) * (cell.high[lane] - cell.low[lane]);
    }
  }
  for (std::size_t begin = 0; begin < rows; begin += Batch::kSize) {
    clamp(normal_quantile(interior(Batch(values, begin))), -GridKnots::kReach, GridKnots::kReach)
        .write(values, begin);
  }
  return values;
}

Scores scores_of(const PairData& data, const Context& context) {
  const RowWeights& weights = data.weights;
  Scores scores = {
      normal_scores_of(data.u, data.v, weights.rows, {context.seed(), "first jitter"}),
      normal_scores_of(data.v, data.u, weights.rows, {context.seed(), "second jitter"}),
      weights.unequal.empty() ? Array<double>(weights.rows, 1.0) : weights.unequal, weights.count};
  double xx = 1e-12;
  double yy = 1e-12;
  double xy = 0;
  for (std::size_t row = 0; row < weights.rows; ++row) {
    xx += scores.weights[row] * scores.x[row] * scores.x[row];
    yy += scores.weights[row] * scores.y[row] * scores.y[row];
    xy += scores.weights[row] * scores.x[row] * scores.y[row];
  }
  scores.rho = std::clamp(xy / std::sqrt(xx * yy), -0.9999, 0.9999);
  return scores;
}

// The kernel's masses at whole offsets on the grid.
class Stencil {
 public:
  Stencil(double deviation, double rho, std::ptrdiff_t size)
      : reach_(std::clamp<std::ptrdiff_t>(std::ceil(kKernelReach * deviation), 1, size - 1)),
        slope_(rho),
        across_(std::max(0.2, deviation * std::sqrt(1 - rho * rho))),
        masses_(2 * reach_ + 1, 2 * reach_ + 1) {
    for (std::ptrdiff_t j = -reach_; j <= reach_; ++j) {
      for (std::ptrdiff_t i = -reach_; i <= reach_; ++i) {
        masses_(i + reach_, j + reach_) =
            -(std::pow(j / deviation, 2) + std::pow((i - rho * j) / across_, 2)) / 2;
      }
    }
    exp_of_negatives(masses_.cells());
    shift_and_scale(masses_.cells(), 0, 1 / sum(masses_.cells()));
  }

  double at(std::ptrdiff_t i, std::ptrdiff_t j) const {
    return std::max(std::abs(i), std::abs(j)) > reach_ ? 0 : masses_(i + reach_, j + reach_);
  }

  // Adds it, centred on each bin, leaving out the rows of each column where it is negligible.
  Matrix spread(const Matrix& bins) const {
    const auto size = static_cast<std::ptrdiff_t>(bins.rows());
    Matrix out(size, size, 0.0);
    for (std::ptrdiff_t column = 0; column < size; ++column) {
      const std::span<const double> source = bins.column(column);
      std::ptrdiff_t first = 0;
      std::ptrdiff_t end = size;
      while (first < end && source[first] == 0) ++first;
      while (first < end && source[end - 1] == 0) --end;
      for (std::ptrdiff_t j = std::max(-reach_, -column);
           first < end && j <= std::min(reach_, size - 1 - column); ++j) {
        const double half =
            across_ * kKernelReach * std::sqrt(1 - std::pow(j / (reach_ + 1.0), 2)) + 0.5;
        const auto highest = std::min<std::ptrdiff_t>(reach_, std::floor(slope_ * j + half));
        for (auto i = std::max<std::ptrdiff_t>(-reach_, std::ceil(slope_ * j - half)); i <= highest;
             ++i) {
          const std::ptrdiff_t from = std::max(first, -i);
          const std::ptrdiff_t count = std::min(end, size - i) - from;
          if (count > 0)
            add_scaled(source.subspan(from, count), at(i, j),
                       out.column(column + j).subspan(from + i, count));
        }
      }
    }
    return out;
  }

 private:
  std::ptrdiff_t reach_;
  double slope_;
  double across_;
  Matrix masses_;
};

// A point's shares of the four knots around it.
struct Shares {
  Shares(double x, double y, const GridKnots& knots) {
    const auto split = [&](double score, std::size_t& knot) {
      const double position = (score + GridKnots::kReach) / knots.step;
      knot = std::min(static_cast<std::size_t>(position), knots.size() - 2);
      return position - knot;
    };
    const double s = split(x, i);
    const double t = split(y, j);
    of = {(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t};
  }
  std::ptrdiff_t row(int corner) const { return static_cast<std::ptrdiff_t>(i) + corner % 2; }
  std::ptrdiff_t column(int corner) const { return static_cast<std::ptrdiff_t>(j) + corner / 2; }

  std::size_t i, j;
  std::array<double, 4> of;
};

struct Estimate {
  double smoothing;
  Matrix masses;
  double held_out = 0;         // The leave-one-out log-likelihood, up to a constant.
  double parameter_count = 0;  // Each row's share in its own estimate, summed.
};

Estimate smoothed(const Scores& scores, const GridKnots& knots, double smoothing) {
  const double shrink = std::sqrt(1 - smoothing * smoothing);
  Matrix bins(knots.size(), knots.size(), 0.0);
  for (std::size_t row = 0; row < scores.x.size(); ++row) {
    const Shares source(scores.x[row] * shrink, scores.y[row] * shrink, knots);
    for (int c = 0; c < 4; ++c)
      bins(source.row(c), source.column(c)) += scores.weights[row] * source.of[c];
  }
  const Stencil stencil(smoothing / knots.step, scores.rho,
                        static_cast<std::ptrdiff_t>(knots.size()));
  Estimate estimate = {smoothing, stencil.spread(bins)};
  // One row's worth of independence keeps the density positive everywhere.
  for (std::size_t j = 0; j < knots.size(); ++j)
    add_scaled(knots.weights, knots.weights[j], estimate.masses.column(j));
  for (std::size_t row = 0; row < scores.x.size(); ++row) {
    const Shares source(scores.x[row] * shrink, scores.y[row] * shrink, knots);
    const Shares target(scores.x[row], scores.y[row], knots);
    double all = 0;
    double own = 0;
    for (int c = 0; c < 4; ++c) {
      all += target.of[c] * estimate.masses(target.row(c), target.column(c));
      for (int from = 0; from < 4; ++from) {
        own += target.of[c] * source.of[from] *
               stencil.at(target.row(c) - source.row(from), target.column(c) - source.column(from));
      }
    }
    own *= scores.weights[row];
    estimate.held_out +=
        scores.weights[row] *
        std::log(std::max(all - own, knots.weights[target.i] * knots.weights[target.j] / 4));
    estimate.parameter_count += std::min(1.0, own / all);
  }
  return estimate;
}

// Climbs from Scott's rule. It goes no lower than half of that, where ties would draw it.
Estimate best_smoothed(const Scores& scores, const GridKnots& knots, const Context& context) {
  constexpr double kFactor = 1.4;
  constexpr double kMost = 0.9;
  const double usual = std::min(std::pow(scores.count, -1 / 6.0), kMost);
  Estimate best = smoothed(scores, knots, usual);
  for (const double factor : {kFactor, 1 / kFactor}) {
    while (best.smoothing * factor > usual / 2 && (factor < 1 || best.smoothing < kMost)) {
      context.check_cancel();
      Estimate next = smoothed(scores, knots, std::min(best.smoothing * factor, kMost));
      if (next.held_out <= best.held_out) break;
      best = std::move(next);
    }
    if (best.smoothing != usual) break;
  }
  return best;
}

std::vector<double> row_sums(const Matrix& masses) {
  std::vector<double> sums(masses.rows(), 0.0);
  for (std::size_t j = 0; j < masses.columns(); ++j) add_scaled(masses.column(j), 1, sums);
  return sums;
}

// Sinkhorn's scalings come near to the margins. Then no row or column is left above its own, and a
// product of the shortfalls makes them exact.
Matrix uniform_heights(Matrix masses, const GridKnots& knots) {
  const std::vector<double>& wanted = knots.weights;
  for (int round = 1; round <= kScalings; ++round) {
    const double most = round == kScalings ? 1 : HUGE_VAL;
    std::vector<double> factors = row_sums(masses);
    for (std::size_t i = 0; i < factors.size(); ++i)
      factors[i] = std::min(most, wanted[i] / factors[i]);
    for (std::size_t j = 0; j < knots.size(); ++j) {
      multiply_elements(masses.column(j), factors, masses.column(j));
      shift_and_scale(masses.column(j), 0, std::min(most, wanted[j] / sum(masses.column(j))));
    }
  }
  std::vector<double> shortfalls = row_sums(masses);
  for (std::size_t i = 0; i < knots.size(); ++i)
    shortfalls[i] = std::max(0.0, wanted[i] - shortfalls[i]);
  const double total = std::max(sum(shortfalls), 1e-15);
  for (std::size_t j = 0; j < knots.size(); ++j) {
    add_scaled(shortfalls, std::max(0.0, wanted[j] - sum(masses.column(j))) / total,
               masses.column(j));
    for (std::size_t i = 0; i < knots.size(); ++i) masses(i, j) /= wanted[i] * wanted[j];
  }
  return masses;
}

}  // namespace

NamedPtr fit_nonparametric(const PairData& data, const FitRules& rules, const Context& context) {
  const Scores scores = scores_of(data, context);
  const double enough = std::clamp(20 / std::sqrt(1 - scores.rho * scores.rho), 48.0, 256.0);
  const GridKnots knots(rules.grid ? rules.grid : static_cast<std::size_t>(enough));
  Estimate best = rules.smoothing > 0 ? smoothed(scores, knots, std::max(rules.smoothing, 1e-6))
                                      : best_smoothed(scores, knots, context);
  return std::make_shared<GridCopula>(uniform_heights(std::move(best.masses), knots),
                                      best.smoothing, std::max(1.0, best.parameter_count));
}

NamedPtr load_nonparametric(const Fields& fields) {
  const GridKnots knots(fields.integer("knots", 8, 512));
  Matrix heights(knots.size(), knots.size());
  std::ranges::copy(fields.numbers<double>("heights", heights.cells().size()),
                    heights.cells().begin());
  const Matrix flipped = transposed(heights);
  for (std::size_t k = 0; k < knots.size(); ++k) {
    for (const auto line : {std::as_const(heights).column(k), flipped.column(k)}) {
      if (std::ranges::min(line) > 0 && std::abs(causant::dot(line, knots.weights) - 1) < 1e-6)
        continue;
      fail_damaged("a nonparametric copula does not have uniform margins");
    }
  }
  return std::make_shared<GridCopula>(std::move(heights), fields.get<double>("smoothing"),
                                      fields.get<double>("parameter_count"));
}

}  // namespace causant::copula
