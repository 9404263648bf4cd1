#include "dependence/measures/gram_pair.hpp"

#include <array>
#include <cmath>

#include "dependence/null/lattice.hpp"

namespace causant {
namespace {

bool is_tiled(const GramVariable& variable) {
  return std::string_view(variable.gram.engine()) == "tiles";
}

}  // namespace

GramVariable::GramVariable(CentredGram centred, const Table& variable) : gram(std::move(centred)) {
  if (gram.diagonal().empty() || gram.size() < 4) return;
  const auto is_coarse = [](const ColumnPtr& column) { return has_few_values(column->values); };
  margin = QuadraticMargin(gram, std::ranges::all_of(variable.columns(), is_coarse));
}

double GramVariable::bytes() const {
  constexpr double kRowBytes = 56;  // The points, a band or line, and two diagonals.
  return kRowBytes * gram.size() + (gram.factor() ? gram.factor()->bytes() : 0);
}

void GramVariable::describe(Result& details) const {
  for (const auto& [key, value] : notes.entries()) details.set(key, value);
  for (const std::string& warning : notes.warnings()) details.warn(warning);
  if (margin.rows > 0 && margin.unbiased_norm == 0 && !margin.is_coarse) {
    details.warn(
        "one row outweighs all the rest of a Gram matrix, or no two rows are alike in it, so its "
        "effect size is 0");
  }
  details.set("engine", std::string(gram.engine()));
  if (gram.factor()) details.set("rank", gram.factor()->columns());
  if (gram.spectrum_rows() < gram.size()) details.set("spectrum_rows", gram.spectrum_rows());
}

Detail detail_for(Purpose purpose, bool is_unbiased) {
  if (purpose == Purpose::test) return Detail::spectrum;
  return is_unbiased ? Detail::diagonal : Detail::products;
}

GramPair::GramPair(const Variable& x, const Variable& y, const ConstView* cross, bool is_unbiased,
                   const Context& context)
    : x_(static_cast<const GramVariable&>(x)),
      y_(static_cast<const GramVariable&>(y)),
      is_unbiased_(is_unbiased),
      null_(x_.margin, y_.margin),
      sum_(cross
               ? squared_norm(*cross)
               : std::max(0.0, x_.gram.inner_products(y_.gram, std::array{Pairing()}, context)[0])),
      unbiased_(x_.margin.rows > 0 && y_.margin.rows > 0 ? null_.unbiased(sum_) : 0) {}

double GramPair::normalised(double product) const {
  const double norms = std::sqrt(x_.gram.squared_norm()) * std::sqrt(y_.gram.squared_norm());
  return norms > 0 ? product / norms : 0;
}

double GramPair::effect() const { return std::sqrt(std::max(0.0, null_.correlation(unbiased_))); }

std::vector<double> GramPair::scores(std::span<const Pairing> pairings,
                                     const Context& context) const {
  std::vector<double> scores = x_.gram.inner_products(y_.gram, pairings, context);
  for (std::size_t k = 0; k < scores.size(); ++k)
    scores[k] = normalised(is_unbiased_ ? null_.unbiased(scores[k], pairings[k]) : scores[k]);
  return scores;
}

std::size_t GramPair::batch_size() const { return is_tiled(x_) || is_tiled(y_) ? 32 : 8; }

double GramPair::standardised() const {
  return is_unbiased_ ? null_.standardised_unbiased(unbiased_) : null_.standardised_sum(sum_);
}

// Cantelli's inequality.
double GramPair::tail_bound() const { return 1 / (1 + std::pow(std::max(0.0, standardised()), 2)); }

}  // namespace causant
