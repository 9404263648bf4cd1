#include "dependence/conditional/kernel/design.hpp"

#include "base/parallel.hpp"
#include "numeric/blas.hpp"
#include "numeric/chebyshev.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// A block stays in the processor's cache; threads take shares of whole blocks.
constexpr std::size_t kDesignBlockRows = 296;
constexpr std::size_t kFewestBlocksInShare = 8;
constexpr std::size_t kMostShares = 64;

}  // namespace

Targets Targets::combined(std::span<const double> weights) const {
  Targets one{Matrix(values.rows(), 1), {moments.count, Matrix(moments.cross.rows(), 1), {}}};
  multiply_vector(values, Op::plain, weights, one.values.cells());
  multiply_vector(moments.cross, Op::plain, weights, one.moments.cross.cells());
  one.moments.totals = {squared_norm(one.values)};
  return one;
}

Design::Design(const SetBasis& basis, const Context& context)
    : basis_(basis),
      context_(context),
      share_rows_(kDesignBlockRows *
                  std::max(kFewestBlocksInShare,
                           block_count(basis.rows(), kDesignBlockRows * kMostShares))),
      means_(basis.moments().means),
      gram_(basis.moments().products) {}

void Design::fill(std::size_t begin, View block) const {
  basis_.fill(begin, block);
  std::size_t term = basis_.size();
  for (const ExtraTerms& extra : extras_) {
    for (const auto& [a, b] : extra.products) {
      multiply_elements(block.column(a), block.column(b), block.column(term++));
    }
    if (extra.waves > 0) {
      chebyshev_polynomials(std::span(extra.coordinates).subspan(begin),
                            block.column_range(term, term + extra.waves));
      term += extra.waves;
    }
    if (extra.frequency.empty()) continue;
    fill_plane_wave(basis_, extra.frequency, begin, block.column_range(term, size()));
    term += plane_wave_terms(extra.frequency.size());
  }
}

void Design::for_each_block(const Visit& visit) const {
  parallel_blocks(context_, basis_.rows(), share_rows_, [&](std::size_t start, std::size_t end) {
    Matrix storage(kDesignBlockRows, size());
    for (std::size_t begin = start; begin < end; begin += kDesignBlockRows) {
      context_.check_cancel();
      const View block = storage.view().row_range(0, std::min(kDesignBlockRows, end - begin));
      fill(begin, block);
      visit(start / share_rows_, begin, block);
    }
  });
}

Matrix Design::sum_products(std::size_t columns, const AddProducts& add) const {
  std::vector<Matrix> sums(block_count(basis_.rows(), share_rows_), Matrix(size(), columns, 0.0));
  for_each_block([&](std::size_t share, std::size_t begin, ConstView block) {
    add(begin, block, sums[share]);
  });
  for (std::size_t k = 1; k < sums.size(); ++k) add_scaled(sums[k].cells(), 1, sums[0].cells());
  return std::move(sums[0]);
}

Targets Design::targets(Matrix centred) const {
  RidgeTargets moments{static_cast<double>(centred.rows()), {}, {}};
  moments.cross =
      sum_products(centred.columns(), [&](std::size_t begin, ConstView block, View sums) {
        add_cross_product(block, centred.view().row_range(begin, begin + block.rows), sums);
      });
  for (std::size_t k = 0; k < centred.columns(); ++k) {
    moments.totals.push_back(dot(centred.column(k), centred.column(k)));
  }
  return {std::move(centred), std::move(moments)};
}

void Design::add(ExtraTerms terms, Targets& targets) {
  const std::size_t old_size = size();
  const std::size_t added = terms.size();
  if (added == 0) return;
  extras_.push_back(std::move(terms));
  means_.resize(old_size + added);
  // All the terms against the new ones; then the new ones against 1 and against the targets.
  const std::size_t width = added + 1 + targets.values.columns();
  Matrix sums = sum_products(width, [&](std::size_t begin, ConstView block, View out) {
    const ConstView fresh = block.column_range(old_size, size());
    add_cross_product(block, fresh, out.column_range(0, added));
    for (std::size_t k = 0; k < added; ++k) out(old_size + k, added) += sum(fresh.column(k));
    add_cross_product(fresh, targets.values.view().row_range(begin, begin + block.rows),
                      out.row_range(old_size, size()).column_range(added + 1, width));
  });
  const double n = basis_.rows();
  for (std::size_t j = old_size; j < size(); ++j) means_[j] = sums(j, added) / n;
  for (std::size_t k = 0; k < added; ++k) {
    add_scaled(means_, -n * means_[old_size + k], sums.column(k));
  }
  const ConstView border = sums.view().column_range(0, added);
  Matrix gram(size(), size());
  copy(gram_, gram.view().row_range(0, old_size).column_range(0, old_size));
  copy(border, gram.view().column_range(old_size, size()));
  copy(transposed(border), gram.view().row_range(old_size, size()));
  gram_ = std::move(gram);
  const View cross = sums.view().column_range(added + 1, width);
  copy(targets.moments.cross, cross.row_range(0, old_size));
  targets.moments.cross = Matrix(cross);
}

void Design::for_each_fitted(ConstView coefficients, const VisitFitted& visit) const {
  std::vector<double> intercepts(coefficients.columns);
  multiply_vector(coefficients, Op::transposed, means_, intercepts, -1);
  for_each_block([&](std::size_t /*share*/, std::size_t begin, ConstView block) {
    Matrix fitted(block.rows, coefficients.columns);
    for (std::size_t k = 0; k < fitted.columns(); ++k) {
      std::ranges::fill(fitted.column(k), intercepts[k]);
    }
    add_product(block, coefficients, fitted);
    visit(begin, fitted);
  });
}

}  // namespace causant
