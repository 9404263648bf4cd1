// What the C handle `density` holds: a copula, and for each column the margin that leads to it.
#pragma once

#include "base/model/envelope.hpp"
#include "base/options.hpp"
#include "copula/joint.hpp"
#include "density/margin.hpp"

namespace causant::copula {

struct ModelColumn {
  std::string name;
  // Null for a column of uniforms.
  density::MarginPtr margin = nullptr;
  // If there are any, a value is the position of its label.
  std::vector<std::string> labels = {};
  // The column whose 1 marks a value of this one as censored, if there is one.
  std::string censoring = {};

  bool is_discrete() const { return margin && margin->is_discrete(); }
  Cell cell_of(const Batch& values, const Batch* censored = nullptr) const;
  Batch value_at(const Batch& levels) const;
  // 1 in the lanes where a quantile only repeats an extreme of the data.
  Batch is_beyond_data(const Batch& levels) const;
  std::string beyond_data_warning() const;
};

// One margin or pair copula, compared between a source and a target.
struct Comparison {
  std::string factor;
  std::int64_t tree;  // 0 for a margin.
  std::int64_t rows;  // Of the target.
  double p_value;     // NaN if there are too few of those.
  bool is_changed;
};

struct Model {
  static constexpr std::string_view kKind = "density";

  std::string method;
  std::vector<ModelColumn> columns;
  JointPtr joint;
  // Of its fit: the options that were given, the rows, and their effective count.
  Options options = {};
  std::int64_t rows = 0;
  double count = 0;
  std::vector<std::string> warnings = {};
  std::vector<Comparison> comparisons = {};

  std::vector<std::string> names() const;
  // By name, or else by number from 0. Fails, naming `option`.
  std::size_t position(std::string_view name, std::string_view option) const;
};
using ModelPtr = std::shared_ptr<const Model>;

// Columns of uniforms, named by their numbers.
std::vector<ModelColumn> numbered_columns(std::size_t count);

SavedModel saved(const Model& model);
ModelPtr load(const SavedModel& saved);

Result describe(const Model& model);
// Its margins and edges as aligned text.
std::string summary(const Model& model);

}  // namespace causant::copula
