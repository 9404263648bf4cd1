#include "jobs/sketch/blocks.hpp"

#include "numeric/vector_math.hpp"

namespace causant::sketches {

double cache_bytes(const Context& context) { return std::min(context.memory_budget() / 4, 64e6); }

Blocks::Blocks(const Sketch& sketch, const Context& context)
    : sketch_(sketch), kept_(cache_bytes(context)) {
  // A constant feature is left with the rounding errors of its mean.
  constexpr double kRounding = 1e-14;
  const Moments& moments = sketch.of_columns();
  const Plan& plan = sketch.plan();
  for (std::size_t j = 0; j < plan.columns().size(); ++j) {
    for (std::size_t k = plan.start(j); k < plan.start(j + 1); ++k) {
      const double norm = std::sqrt(moments.products(k, k));
      const bool is_flat = norm <= kRounding * std::abs(moments.means[k]) * std::sqrt(rows());
      norms_.push_back(is_flat || norm < 1e-140 || sketch.tally(j).is_constant() ? 0 : norm);
      owners_.push_back(j);
    }
  }
}

Features Blocks::features(Columns columns, Role role) const {
  const Plan& plan = sketch_.plan();
  Features found;
  for (const std::size_t j : columns) {
    const auto [first, end] = plan.columns()[j].features(role);
    for (std::size_t k = plan.start(j) + first; k < plan.start(j) + end; ++k) {
      if (norms_[k] > 0) found.push_back(k);
    }
  }
  return found;
}

Features Blocks::linear_features(Columns columns) const {
  Features all;
  for (const std::size_t& column : columns) {
    const Features own = features({&column, 1}, Role::linear);
    all.insert(all.end(), own.begin() + (own.size() > 1), own.end());
  }
  return all;
}

bool Blocks::has(Columns columns, Role role) const {
  if (role == Role::basis) return has(columns, Role::smooth) && has(columns, Role::kernel);
  return std::ranges::all_of(columns, [&](std::size_t j) {
    const auto [first, end] = sketch_.plan().columns()[j].features(role);
    return first < end;
  });
}

void Blocks::require(Columns columns, Role role, std::string_view method) const {
  if (has(columns, role)) return;
  const bool needs_kernel = role == Role::kernel || role == Role::basis;
  fail(Status::invalid_argument, method, " needs features that this sketch's plan left out with ",
       needs_kernel && !has(columns, Role::kernel) ? "features=0" : "rank_features=0");
}

Matrix Blocks::correlations(const Features& a, const Features& b) const {
  const Matrix& products = sketch_.of_columns().products;
  Matrix block(a.size(), b.size());
  for (std::size_t j = 0; j < b.size(); ++j) {
    for (std::size_t i = 0; i < a.size(); ++i)
      block(i, j) = std::clamp(products(a[i], b[j]) / (norms_[a[i]] * norms_[b[j]]), -1.0, 1.0);
  }
  return block;
}

Matrix Blocks::kept_of_column(std::size_t column) const {
  const Plan& plan = sketch_.plan();
  Matrix features(kept_rows(), plan.columns()[column].width());
  plan.columns()[column].fill(plan.kept()[column].values, features);
  for (std::size_t k = 0; k < features.columns(); ++k) {
    const std::size_t feature = plan.start(column) + k;
    shift_and_scale(features.column(k), -sketch_.of_columns().means[feature],
                    norms_[feature] > 0 ? std::sqrt(rows()) / norms_[feature] : 0);
  }
  return features;
}

Matrix Blocks::kept(const Features& features) const {
  Matrix gathered(kept_rows(), features.size());
  for (std::size_t k = 0; k < features.size() && kept_rows() > 0; ++k) {
    const std::size_t column = owners_[features[k]];
    const auto all = kept_.get(column, [&] { return kept_of_column(column); });
    std::ranges::copy(all->column(features[k] - sketch_.plan().start(column)),
                      gathered.column(k).begin());
  }
  return gathered;
}

}  // namespace causant::sketches
