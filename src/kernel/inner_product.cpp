#include "kernel/inner_product.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

double whole_power(double base, std::int64_t degree) {
  double power = 1;
  while (degree-- > 0) power *= base;
  return power;
}

// From the angle between two rows, and the product of their lengths.
double arc_cosine(std::int64_t degree, double angle, double lengths) {
  const double rest = std::numbers::pi - angle;
  const double sine = std::sin(angle);
  const double cosine = std::cos(angle);
  if (degree == 0) return lengths > 0 ? rest * std::numbers::inv_pi : 0;
  if (degree == 1) return lengths * (sine + rest * cosine) * std::numbers::inv_pi;
  return lengths * lengths * (3 * sine * cosine + rest * (1 + 2 * cosine * cosine)) *
         std::numbers::inv_pi;
}

struct Polynomial {
  std::int64_t degree = 1;
  double offset = 0;

  explicit Polynomial(const KernelTerm& term) {
    if (term.name == "linear") return;
    const Settings settings = term.settings();
    degree = settings.integer("degree");
    offset = settings.real("offset");
  }
};

KernelValues polynomial_kernel(Polynomial shape, const std::shared_ptr<const Points>& points) {
  return [=](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    for (std::size_t j = 0; j < tile.columns; ++j) std::ranges::fill(tile.column(j), shape.offset);
    if (points->numbers.columns() > 0) {
      multiply(gather_rows(points->numbers, rows), Op::plain, gather_rows(points->numbers, columns),
               Op::transposed, tile, 1, 1);
    }
    const Array<double>& groups = points->groups;
    for (std::size_t j = 0; j < tile.columns; ++j) {
      for (std::size_t i = 0; i < tile.rows; ++i) {
        const bool is_same = !groups.empty() && groups[rows[i]] == groups[columns[j]];
        tile(i, j) = whole_power(tile(i, j) + is_same, shape.degree);
      }
    }
  };
}

// value(squared distance, squared length, squared length). Distances keep the digits of close rows.
template <class Value>
KernelValues kernel_of_triangle(Points points, const Value& value) {
  const auto squares = std::make_shared<Array<double>>(row_squared_norms(points.numbers));
  const double label = points.groups.empty() ? 0 : 1;
  shift_and_scale(*squares, label, 1);
  const auto distances =
      std::make_shared<const Gram>(std::move(points.numbers), Profile::squared_distance, 1);
  const auto groups = std::make_shared<const Array<double>>(std::move(points.groups));
  return [=](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    distances->fill(rows, columns, tile);
    for (std::size_t j = 0; j < tile.columns; ++j) {
      for (std::size_t i = 0; i < tile.rows; ++i) {
        const bool differs = label > 0 && (*groups)[rows[i]] != (*groups)[columns[j]];
        tile(i, j) = value(tile(i, j) + 2 * differs, (*squares)[rows[i]], (*squares)[columns[j]]);
      }
    }
  };
}

Matrix normal_weights(std::size_t rows, std::size_t columns, RandomStream& random) {
  Matrix weights(rows, columns);
  for (double& weight : weights.cells()) weight = random.normal();
  return weights;
}

}  // namespace

KernelValues inner_product_kernel(const KernelTerm& term, Points points) {
  if (term.name == "distance") {
    const double power = term.settings().real("exponent") / 2;
    const auto raised = [power](double square) {
      return power == 0.5 ? std::sqrt(square) : std::pow(square, power);
    };
    return kernel_of_triangle(std::move(points), [raised](double gap, double a, double b) {
      return (raised(a) + raised(b) - raised(gap)) / 2;
    });
  }
  if (term.name != "arccos") {
    return polynomial_kernel(Polynomial(term), std::make_shared<const Points>(std::move(points)));
  }
  const std::int64_t degree = term.settings().integer("degree");
  return kernel_of_triangle(std::move(points), [degree](double gap, double a, double b) {
    // The half-angle formula of a triangle.
    const double across = gap - std::pow(std::sqrt(a) - std::sqrt(b), 2);
    const double along = std::pow(std::sqrt(a) + std::sqrt(b), 2) - gap;
    const double angle =
        2 * std::atan2(std::sqrt(std::max(across, 0.0)), std::sqrt(std::max(along, 0.0)));
    return arc_cosine(degree, angle, std::sqrt(a) * std::sqrt(b));
  });
}

FeatureFill inner_product_features(const KernelTerm& term, std::size_t columns, std::size_t count,
                                   std::uint64_t seed) {
  if (term.name == "distance") return {};
  RandomStream random(seed, "inner product features");
  if (term.name == "arccos") {
    return [weights = normal_weights(columns, count, random),
            degree = term.settings().integer("degree"),
            amplitude = std::sqrt(2.0 / count)](ConstView numbers, View features) {
      multiply(numbers, Op::plain, weights, Op::plain, features);
      for (std::size_t j = 0; j < features.columns; ++j) {
        for (double& value : features.column(j))
          value = value > 0 ? amplitude * whole_power(value, degree) : 0;
      }
    };
  }
  // A product of independent projections of (row, √offset), with signs for weights (Kar and
  // Karnick).
  const Polynomial shape(term);
  Matrix signs = normal_weights(columns + 1, count * shape.degree, random);
  for (double& sign : signs.cells()) sign = std::copysign(1, sign);
  return [=](ConstView numbers, View features) {
    Matrix projections(numbers.rows, shape.degree);
    for (std::size_t j = 0; j < count; ++j) {
      const ConstView own = signs.view().column_range(j * shape.degree, (j + 1) * shape.degree);
      multiply(numbers, Op::plain, own.row_range(0, columns), Op::plain, projections);
      std::ranges::fill(features.column(j), 1 / std::sqrt(count));
      for (std::size_t k = 0; k < own.columns; ++k) {
        shift_and_scale(projections.column(k), own(columns, k) * std::sqrt(shape.offset), 1);
        multiply_elements(features.column(j), projections.column(k), features.column(j));
      }
    }
  };
}

}  // namespace causant
