// A fitted map from a table's rows to features, which a model keeps and applies to new rows.
#pragma once

#include "kernel/choice.hpp"
#include "learn/row_kernel.hpp"
#include "numeric/wide_moments.hpp"

namespace causant {

// kernel_options(sides), feature_options(), standardise and precision.
OptionSpecs row_feature_options(std::string default_kernel = "gaussian",
                                std::initializer_list<std::string_view> sides = {});

class RowFeatures {
 public:
  enum class Map {
    linear,   // kernel=linear: the numbers of Inputs themselves.
    fourier,  // Also orthogonal and fastfood.
    nystrom,  // May have fewer features than were asked for.
    exact,  // Without `features`. Feature j is the kernel with fitted row j, so that on the fitted
            // table features() is the Gram matrix. Use the dual form of a method with it.
  };

  RowFeatures() = default;
  // The table has no missing cell, and is already matched. `choice` and `settings` come from
  // row_feature_options(). The `side` picks the kernel, and keys the random draws. Columns are
  // standardised or ranked as the options say, and otherwise centred if the kernel allows it.
  RowFeatures(const Table& table, const KernelChoice& choice, std::string_view side,
              const Settings& settings, const Context& context);
  // With Scaling::none and a given bandwidth, a linear or Fourier map depends on the names and
  // labels of the columns alone, and the table needs no rows.
  RowFeatures(const Table& table, const KernelChoice& choice, std::string_view side,
              Scaling scaling, const Context& context);
  explicit RowFeatures(const Fields& saved);
  Fields save() const;

  Map map() const { return map_; }
  std::size_t count() const;
  // Laid out as given for the linear map, and otherwise by name.
  const Inputs& inputs() const { return inputs_; }
  const RowKernel& kernel() const { return kernel_; }
  // The numbers of the fitted rows (exact), or of the landmarks (Nyström).
  const Matrix& anchors() const { return anchors_; }
  // The same map with every bandwidth multiplied by `factor`.
  RowFeatures widened(double factor, const Context& context) const;
  // What RowKernel::describe() sets, `feature_map` and, unless it is exact, `features`.
  void describe(Result& result, std::string_view suffix = {}) const;

  // All of these take a table from inputs().matched(), with no missing cell.
  // Writes the features of the rows from `begin`. Any thread may call it.
  void fill(const Table& matched, std::size_t begin, View features, const Context& context) const;
  // The features of all rows at once.
  Matrix features(const Table& matched, const Context& context) const;
  // features × weights, in blocks. The weights have count() rows.
  Matrix project(const Table& matched, ConstView weights, const Context& context) const;

 private:
  void draw_waves(std::size_t count, Directions directions, std::uint64_t seed);
  void whiten_landmarks(const Context& context);
  // The features, but for Nyström's whitening.
  void fill_unmixed(const Table& matched, std::size_t begin, View out,
                    const Context& context) const;

  Map map_ = Map::linear;
  Inputs inputs_;
  RowKernel kernel_;
  Matrix frequencies_;  // In half turns a bandwidth: one column for each pair of features.
  std::vector<double> phases_;
  Matrix anchors_;
  Matrix whitening_;  // K(landmarks, landmarks)^-½
};

// A map, and the matched rows to apply it to.
struct MappedRows {
  const RowFeatures& map;
  const Table& matched;
};

// Obeys the option `precision`, of which auto means single for large problems with Fourier
// features. Sets `precision` in the description and, if it is single, its relative
// `rounding_error`.
Precision choose_precision(const Settings& settings, std::span<const MappedRows> parts,
                           Result& description);

// Of the features of each part in turn, then the `extra` columns, which may be none. One pass, with
// a few hundred MB of working memory at most for up to 3,000 columns.
Moments feature_moments(std::span<const MappedRows> parts, ConstView extra, Precision precision,
                        const Context& context);

}  // namespace causant
