#include "dependence/conditional/hscic.hpp"

#include "dependence/conditional/clusters.hpp"
#include "dependence/conditional/permuted_test.hpp"
#include "dependence/measures/operators.hpp"
#include "kernel/centred_gram.hpp"
#include "kernel/choice.hpp"
#include "kernel/regularised.hpp"
#include "kernel/tiles.hpp"
#include "numeric/blas.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// With P = I - R_Z, and each of X and Y joined to Z by the product of their kernels:
// HSCIC = tr(P G_XZ P G_YZ) / n², and HSNCIC = tr(P R_XZ P R_YZ).
class ConditionalCriterion final : public PermutedTest {
 public:
  ConditionalCriterion(const Table& table, const Settings& settings, bool is_normalised)
      : PermutedTest(table, settings),
        choice_(settings, {"x", "y", "given"}),
        is_normalised_(is_normalised) {}

  void add_caveats(Caveats& caveats) const override {
    caveats.bounds.insert(concat("each Gram matrix is cut to rank ", settings_.integer("rank"),
                                 " at most (the test's option rank)"));
  }

 private:
  Table groups(const Table& z) const override {
    return clusters_of(z, settings_.integer("cluster_size"));
  }

  Gram gram_of(const Table& table, std::string_view side, const Context& context,
               Result& details) const {
    const BoundKernel kernel = choice_.bind(table, side, context);
    Result notes;
    kernel.describe(notes);
    for (const auto& [key, value] : notes.entries()) details.set(concat(key, "_", side), value);
    return kernel.gram(context);
  }

  Matrix factor_of(const Gram& gram, bool is_regularised, const Context& context,
                   Result& details) const {
    Matrix factor = centred_factor(gram, settings_.integer("rank"), details, context);
    if (!is_regularised) return factor;
    return regularised_factor(std::move(factor), settings_.real("regulariser"), context);
  }

  Statistic statistic(const Table& x, const Table& y, const Table& z, const Context& context,
                      Result& details) const override {
    const Gram of_x = gram_of(x, "x", context, details);
    const Gram of_y = gram_of(y, "y", context, details);
    const Gram of_z = z.width() > 0 ? gram_of(z, "given", context, details)
                                    : Gram(Matrix(x.rows(), 0), Profile::gaussian, 1);
    // P G_YZ P, or P R_YZ P, is left leftᵀ.
    const auto left =
        std::make_shared<Matrix>(factor_of(product(of_y, of_z), is_normalised_, context, details));
    if (z.width() > 0) {
      const Matrix explained = factor_of(of_z, true, context, details);
      multiply_in_tiles(explained, Op::plain, paired_cross_product(explained, *left, {}, context),
                        Op::plain, *left, context, -1, 1);
    }
    if (!is_normalised_) return plain_statistic(of_x, of_z, left, context);
    return [=, this, &context, &details](std::span<const Pairing> pairings) {
      std::vector<double> values;
      for (const Pairing pairing : pairings) {
        Result unread;
        const Matrix moved =
            factor_of(product(pairing.empty() ? of_x : of_x.take_rows(pairing), of_z), true,
                      context, pairing.empty() ? details : unread);
        values.push_back(squared_norm(paired_cross_product(*left, moved, {}, context)));
      }
      return values;
    };
  }

  // Linear in the Gram matrix of X, so that permutations share the rest.
  static Statistic plain_statistic(const Gram& x, const Gram& z,
                                   const std::shared_ptr<Matrix>& left, const Context& context) {
    const TileFill weights = [=](std::size_t row, std::size_t column, View tile, View scratch) {
      const ConstView rows = *left;
      multiply(rows.row_range(row, row + tile.rows), Op::plain,
               rows.row_range(column, column + tile.columns), Op::transposed, tile,
               1.0 / rows.rows / rows.rows);
      z.fill(row, z, column, scratch);
      for (std::size_t j = 0; j < tile.columns; ++j)
        multiply_elements(tile.column(j), scratch.column(j), tile.column(j));
    };
    return [=, &context](std::span<const Pairing> pairings) {
      return weighted_sums(weights, false, x, pairings, context);
    };
  }

  KernelChoice choice_;
  bool is_normalised_;
};

template <bool kIsNormalised>
ConditionalMethod method(std::string name, std::string_view summary) {
  const OptionSpecs own = {{"cluster_size", OptionType::integer, "4",
                            "Rows are permuted within clusters of about this many to twice as "
                            "many, close in the conditioning columns.",
                            2},
                           regulariser_option(),
                           rank_option()};
  return {{std::move(name),
           concat(summary,
                  " It rejects too often where X and Y still vary with the conditioning "
                  "columns inside a cluster, as with several of them: prefer kci."),
           own + permutation_options() + kernel_options({"x", "y", "given"})},
          [](const Table& table, const Settings& settings, double /*cache_bytes*/,
             const Context& /*context*/) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<ConditionalCriterion>(table, settings, kIsNormalised);
          }};
}

}  // namespace

ConditionalMethod hscic_method() { return method<false>("hscic", "The conditional form of hsic."); }

ConditionalMethod hsncic_method() {
  return method<true>("hsncic", "The conditional form of hsnic.");
}

}  // namespace causant
