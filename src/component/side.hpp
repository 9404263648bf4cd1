// The rows of x or of y while a transform is fitted, as columns of features.
#pragma once

#include "component/kernel_axes.hpp"
#include "component/transform.hpp"

namespace causant::component {

RowFeatures linear_features(const Table& table, Scaling scaling, const Context& context);

// Works on the columns in the order of their names, so that no sign or random start depends on the
// order that they came in.
class Side {
 public:
  // From row_feature_options(). A linear side that `is_scale_free` is always standardised.
  Side(const Table& table, const KernelChoice& choice, std::string_view name,
       const Settings& settings, bool is_scale_free, const Context& context);
  // Linear.
  Side(const Table& table, Scaling scaling, const Context& context);
  // From some of row_feature_options().
  static Side with_options(const Table& table, std::string_view name, const Options& options,
                           const Context& context);

  const RowFeatures& features() const { return features_; }
  const Table& rows() const { return rows_; }
  bool is_exact() const { return features_.map() == RowFeatures::Map::exact; }
  bool is_linear() const { return features_.map() == RowFeatures::Map::linear; }
  // For an exact side.
  Gram gram(const Context& context) const;
  Projection projection(Expansion expansion) const;

  // The columns: the features or, once an exact side is factorised, its factor.
  void factorise(const Context& context);
  std::size_t width() const { return is_exact() ? factor_.columns() : features_.count(); }
  void fill(std::size_t begin, View block, const Context& context) const;
  Matrix matrix(const Context& context) const;
  // Of the columns less their `means`.
  Projection projection(Matrix weights, std::span<const double> means,
                        const Context& context) const;

  // Makes a projection of this side, and its decoder if any, follow the caller's order of columns.
  void restore_order(Projection& projection, std::optional<Projection>* decoder = nullptr) const;

 private:
  void make_linear(const Table& table, Scaling scaling, const Context& context);

  RowFeatures features_;
  Table rows_;
  Matrix factor_;
  std::optional<RowFeatures> as_given_;  // Of a linear side whose columns were moved.
  Array<Row> places_;                    // Of its numbers among features_.
};

// Of the columns of each side in turn, then `extra` more that `fill_extra` writes.
Moments moments_of(const std::vector<const Side*>& sides, Precision precision,
                   const Context& context, std::size_t extra = 0,
                   const Moments::Fill& fill_extra = {});

// As choose_precision(), but auto is never single beside a regulariser that its rounding would
// swamp; pass 1 for none.
Precision precision_of(const std::vector<const Side*>& sides, const Settings& settings,
                       double regulariser, Result& notes);

}  // namespace causant::component
