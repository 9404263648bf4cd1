#include "density/multivariate/em.hpp"

#include "base/parallel.hpp"
#include "density/multivariate/row_math.hpp"
#include "numeric/moments.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

constexpr std::size_t kMostParts = 16;
constexpr std::size_t kFewestRowsInPart = 16 * kRowsAtOnce;
// Keeps a component that has lost all its rows from dividing by zero.
constexpr double kLeastMass = 1e-100;

bool is_diagonal(Covariance kind) {
  return kind == Covariance::diagonal || kind == Covariance::spherical;
}

}  // namespace

double EmRules::parameter_count(std::size_t components) const {
  const double width = scales.size();
  const double triangle = width * (width + 1) / 2;
  const double spreads[] = {components * triangle, components * width, 1.0 * components, triangle};
  return components * (width + 1) - 1 + spreads[static_cast<int>(covariance)];
}

// For each component, the lower triangle of Σ share (1, row - centre)ᵀ (1, row - centre). Centres
// near the means keep the covariances free of cancellation.
struct Em::Sums {
  std::vector<Matrix> products;
  double log_likelihood = 0;
};

Em::Em(ConstView rows, EmRules rules, const Context& context)
    : rules_(std::move(rules)), context_(context), rows_(rows) {
  context.require_memory(8.0 * 6 * rows.columns * rows.columns, "a covariance matrix",
                         "fit fewer columns");
  Moments moments = Moments::of(rows, context);
  mean_ = std::move(moments.means);
  covariance_ = std::move(moments.products);
  shift_and_scale(covariance_.cells(), 0, 1 / moments.count);
  flat_directions_ = constrain(covariance_);
}

std::size_t Em::constrain(Matrix& covariance) const {
  const std::size_t width = covariance.rows();
  double shared = 0;
  for (std::size_t j = 0; j < width; ++j) {
    covariance(j, j) += rules_.regulariser;
    shared += covariance(j, j) * rules_.scales[j] * rules_.scales[j] / width;
  }
  for (std::size_t j = 0; is_diagonal(rules_.covariance) && j < width; ++j) {
    const double own = covariance(j, j);
    std::ranges::fill(covariance.column(j), 0.0);
    const double scale = rules_.scales[j];
    covariance(j, j) = rules_.covariance == Covariance::diagonal
                           ? own
                           : std::max(shared, 0.5 * kVarianceFloor) / scale / scale;
  }
  // Spheres are round in the columns' own units, where a floor in standard ones would dent them.
  if (rules_.covariance == Covariance::spherical) return shared < kVarianceFloor ? width : 0;
  return floor_variances(covariance, context_);
}

EmFit Em::single() const {
  EmFit fit = {{{1}, {Gaussian(mean_, covariance_, context_)}}, {false}};
  fit.has_converged = true;
  score(rows_, fit);
  return fit;
}

Em::Sums Em::sums_of(ConstView rows, const Centres& centres, const Expect& expect) const {
  const std::size_t size = rows.columns + 1;
  const std::size_t part_rows = std::max(kFewestRowsInPart, block_count(rows.rows, kMostParts));
  const std::size_t part_count = block_count(rows.rows, part_rows);
  context_.require_memory(8.0 * (part_count + 5) * centres.size() * size * size, "EM",
                          "fit fewer components or columns");
  std::vector<Sums> parts(part_count);
  parallel_blocks(context_, rows.rows, part_rows, [&](std::size_t from, std::size_t to) {
    Sums& sums = parts[from / part_rows];
    sums.products.assign(centres.size(), Matrix(size, size, 0.0));
    Matrix all_shares(kRowsAtOnce, centres.size());
    Matrix all_deviations(kRowsAtOnce, size);
    for (std::size_t begin = from; begin < to; begin += kRowsAtOnce) {
      context_.check_cancel();
      const ConstView block = rows.row_range(begin, std::min(to, begin + kRowsAtOnce));
      const View shares = all_shares.view().row_range(0, block.rows);
      const View deviations = all_deviations.view().row_range(0, block.rows);
      sums.log_likelihood += expect(begin, block, shares);
      for (std::size_t k = 0; k < centres.size(); ++k) {
        if (largest_magnitude(shares.column(k)) == 0) continue;
        weighted_deviations(block, centres[k], shares.column(k), deviations);
        Matrix& products = sums.products[k];
        if (!is_diagonal(rules_.covariance)) {
          add_lower_cross_product(deviations, products);
          continue;
        }
        for (std::size_t j = 0; j < size; ++j) {
          products(j, 0) += dot(deviations.column(j), deviations.column(0));
          if (j > 0) products(j, j) += dot(deviations.column(j), deviations.column(j));
        }
      }
    }
  });
  for (std::size_t part = 1; part < parts.size(); ++part) {
    parts[0].log_likelihood += parts[part].log_likelihood;
    for (std::size_t k = 0; k < centres.size(); ++k)
      add_scaled(parts[part].products[k].cells(), 1, parts[0].products[k].cells());
  }
  return std::move(parts[0]);
}

void Em::maximise(const Sums& sums, Centres centres, EmFit& fit) const {
  const std::size_t width = mean_.size();
  const bool is_tied = rules_.covariance == Covariance::tied;
  std::vector<double> masses;
  std::vector<Matrix> scatters(is_tied ? 1 : centres.size(), Matrix(width, width, 0.0));
  for (std::size_t k = 0; k < centres.size(); ++k) {
    const Matrix& products = sums.products[k];
    const double mass = masses.emplace_back(products(0, 0) + kLeastMass);
    Matrix& scatter = scatters[is_tied ? 0 : k];
    for (std::size_t j = 0; j < width; ++j) {
      const double move = products(j + 1, 0) / mass;
      centres[k][j] += move;
      for (std::size_t i = j; i < width; ++i)
        scatter(j, i) = scatter(i, j) += products(i + 1, j + 1) - products(i + 1, 0) * move;
    }
  }
  const double total = sum(masses);
  std::vector<Matrix> covariances;
  for (std::size_t k = 0; k < scatters.size(); ++k) {
    const auto has_spread = [&](double extra_rows) {
      Matrix& covariance = covariances[k] = scatters[k];
      add_scaled(covariance_.cells(), extra_rows, covariance.cells());
      shift_and_scale(covariance.cells(), 0, 1 / ((is_tied ? total : masses[k]) + extra_rows));
      return constrain(covariance) <= flat_directions_;
    };
    covariances.emplace_back();
    if (!fit.is_widened[k] && !has_spread(0)) fit.is_widened[k] = true;
    if (fit.is_widened[k]) has_spread(1);
  }
  if (is_tied && fit.is_widened[0]) fit.is_widened.assign(centres.size(), true);
  fit.mixture = {};
  for (std::size_t k = 0; k < centres.size(); ++k) {
    fit.mixture.weights.push_back(masses[k] / total);
    fit.mixture.components.emplace_back(std::move(centres[k]), covariances[is_tied ? 0 : k],
                                        context_);
  }
}

EmFit Em::start(ConstView rows, std::span<const double> labels, std::size_t components) const {
  Centres members(components, mean_);
  std::vector<bool> has_member(components);
  for (std::size_t i = 0; i < rows.rows; ++i) {
    const auto k = static_cast<Row>(labels[i]);
    for (std::size_t j = 0; !has_member[k] && j < rows.columns; ++j) members[k][j] = rows(i, j);
    has_member[k] = true;
  }
  const Sums sums = sums_of(rows, members, [&](std::size_t begin, ConstView block, View shares) {
    for (std::size_t k = 0; k < components; ++k) std::ranges::fill(shares.column(k), 0.0);
    for (std::size_t i = 0; i < block.rows; ++i) shares(i, static_cast<Row>(labels[begin + i])) = 1;
    return 0.0;
  });
  EmFit fit = {{}, std::vector<bool>(components)};
  maximise(sums, std::move(members), fit);
  return fit;
}

void Em::converge(ConstView rows, EmFit& fit) const {
  fit.log_likelihood = -HUGE_VAL;
  for (fit.steps = 0;; ++fit.steps) {
    Centres centres;
    for (const Gaussian& component : fit.mixture.components) centres.push_back(component.mean());
    const Sums sums = sums_of(rows, centres, [&](std::size_t, ConstView block, View shares) {
      Array<double> logs(block.rows);
      fit.mixture.posterior(block, shares, logs);
      return sum(logs);
    });
    fit.has_converged =
        std::abs(sums.log_likelihood - fit.log_likelihood) < rules_.tolerance * rows.rows;
    fit.log_likelihood = sums.log_likelihood;
    if (fit.has_converged || fit.steps == rules_.steps) return;
    maximise(sums, std::move(centres), fit);
  }
}

void Em::score(ConstView rows, EmFit& fit) const {
  Array<double> logs(rows.rows);
  parallel_blocks(context_, rows.rows, kRowsAtOnce, [&](std::size_t begin, std::size_t end) {
    fit.mixture.log_densities(rows.row_range(begin, end),
                              std::span(logs).subspan(begin, end - begin));
  });
  fit.log_likelihood = sum(logs);
}

}  // namespace causant::density
