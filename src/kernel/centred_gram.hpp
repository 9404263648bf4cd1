// One variable's centred Gram matrix A = HKH, held in the cheapest exact form.
#pragma once

#include <variant>

#include "kernel/band.hpp"
#include "kernel/gram.hpp"
#include "kernel/line.hpp"

namespace causant {

// How much is worked out in advance. Each level includes those before it.
enum class Detail {
  products,  // Inner products with other matrices.
  diagonal,  // And the norm.
  spectrum,
};

class CentredGram {
 public:
  // A = ΦΦᵀ for the factor with its columns centred.
  CentredGram(Matrix factor, Detail detail, const Context& context);
  // Picks the engine, unless `tiles_only`. `bandwidth` is in the units of points.numbers.
  CentredGram(const Points& points, Profile profile, double bandwidth, bool tiles_only,
              Detail detail, const Context& context);

  // By tiles. `order` is any that does not depend on the order of the rows.
  CentredGram(Gram gram, std::span<const Row> order, Detail detail, const Context& context);

  std::size_t size() const { return size_; }
  // "factor", "band", "sorted" or "tiles".
  const char* engine() const;
  // Centred; null under another engine.
  const Matrix* factor() const { return std::get_if<Matrix>(&form_); }

  // Under the distance profile it is known at every level of detail.
  double squared_norm() const { return squared_norm_; }
  std::span<const double> diagonal() const { return diagonal_; }
  // Largest first. Exact under a factor or for few rows; otherwise from `spectrum_rows` of them.
  std::span<const double> eigenvalues() const { return eigenvalues_; }
  std::size_t spectrum_rows() const { return spectrum_rows_; }

  // Σ A_ij B_ij, with the rows of `other` as each pairing has them.
  std::vector<double> inner_products(const CentredGram& other, std::span<const Pairing> pairings,
                                     const Context& context) const;

 private:
  struct Tiled {};
  // From the dearest to the cheapest.
  using Form = std::variant<Tiled, Band, Line, Matrix>;

  static Form cheapest_form(const Points& points, const Gram& gram, double bandwidth,
                            const Context& context);
  void summarise(Detail detail, std::span<const Row> order, const Context& context);
  void summarise_factor(Matrix& factor, Detail detail, const Context& context);

  std::size_t size_;
  Gram gram_;
  Form form_;
  double squared_norm_ = 0;
  Array<double> diagonal_;
  std::vector<double> eigenvalues_;
  std::size_t spectrum_rows_ = size_;
};

// xᵀ y, with the rows of y as `pairing` has them.
Matrix paired_cross_product(ConstView x, ConstView y, Pairing pairing, const Context& context);

}  // namespace causant
