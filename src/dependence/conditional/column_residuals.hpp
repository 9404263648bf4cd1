// What is left of single columns once a conditioning set has explained their means, by kci's
// regression. Each step is cached.
#pragma once

#include "base/cache.hpp"
#include "base/table.hpp"
#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

struct ColumnResiduals {
  // Of the standardised numbers, or of each contrast of the labels. Those that the set fixes
  // exactly are left out.
  Matrix values;
  double degrees = 0;  // Spent on the regression.

  std::size_t bytes() const { return sizeof(*this) + values.bytes(); }
};

class ColumnRegressions {
 public:
  ColumnRegressions(const Table& table, double cache_bytes);

  static constexpr std::size_t kFewestRows = 10;
  // The cap on the regressions, in a sentence for a search to report.
  static std::string bound(std::string_view method);

  std::shared_ptr<const ColumnBasis> basis(std::size_t column, const Context& context) const;
  // `given` may be empty. An ordinal column is read as its ranks.
  std::shared_ptr<const ColumnResiduals> residuals(std::size_t column, Columns given,
                                                   const Context& context) const;
  // The column or, where `given` explains most of it, the normal scores of its residual. Null if
  // `given`, which is not empty, fixes it.
  ColumnPtr innovation(std::size_t column, Columns given, const Context& context) const;

 private:
  using Positions = std::vector<std::size_t>;

  // Null if one of its columns fixes `column`.
  std::shared_ptr<const SetBasis> set_for(std::size_t column, const Positions& given,
                                          const Context& context) const;
  ColumnResiduals regress(std::size_t column, const Positions& given, const Context& context) const;

  Table table_;
  Cache<std::size_t, ColumnBasis> columns_;
  Cache<Positions, SetBasis> sets_;
  Cache<std::pair<std::size_t, Positions>, ColumnResiduals> residuals_;
};

}  // namespace causant
