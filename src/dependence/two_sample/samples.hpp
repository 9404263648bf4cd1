// Several samples as one table and a label for each row, and the checks that all tests make.
#pragma once

#include "base/context.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"

namespace causant::two_samples {

// Which sample a row belongs to.
using Label = std::uint32_t;
using Labels = std::span<const Label>;

// by, and the declarations of columns.
OptionSpecs sample_options();

// The samples as the caller gave them, or as `by` splits one table: with their columns declared and
// matched, and their incomplete rows still in place.
struct GivenSamples {
  std::vector<Table> tables;
  // "x" and "y", positions for more, or the values of `by`.
  std::vector<std::string> names;
  // The one table without `by`, or all the tables: their rows as the caller numbers them.
  std::vector<Table> arguments;
  // For each table, where its rows lie among those of the arguments.
  std::vector<Array<Row>> sources;
  // For each table, the column that the option groups names; otherwise empty.
  std::vector<Table> groups;

  GivenSamples(std::span<const Table> given, const Settings& settings, const Context& context);
};

// The columns of `table` that stand for those of `model`: by name if it has them all, otherwise by
// position.
Table matched_columns(const Table& table, std::string_view name, const Table& model,
                      std::string_view model_name);

struct Samples {
  // The complete rows in lexicographic order, so that no test depends on the order they came in.
  // Equal rows are in a random order, which makes their labels exchangeable.
  Table rows;
  Array<Label> labels;
  // Where each row lies among those of the arguments.
  Array<Row> sources;
  std::vector<std::size_t> sizes;
  // Where each run of equal rows ends.
  Array<Row> run_ends;

  Samples(const GivenSamples& given, const Context& context);

  std::size_t size() const { return labels.size(); }
  std::size_t count() const { return sizes.size(); }
  bool has_groups() const { return !group_ends_.empty(); }
  bool has_ties() const { return run_ends.size() < size(); }
  // Σ n_g n_h over the pairs of samples.
  double pairs_across() const;

  // Deals the labels out at random, within each group if there are groups. Without them, the
  // partition depends on the seed and the sizes alone, not on which sample came first.
  void relabel(std::uint64_t seed, std::size_t replicate, std::span<Label> dealt) const;

  // Each refuses, in the name of `method`, samples that are not so.
  void require_two(std::string_view method) const;
  void require_one_ordered_column(std::string_view method) const;

 private:
  void sort_rows(const Table& groups, const Context& context);
  void list_members(std::span<const Row> group_of_row);

  std::vector<Label> largest_first_;
  // The rows, group by group, and where each group ends. Empty without groups.
  Array<Row> members_;
  Array<Row> group_ends_;
};

}  // namespace causant::two_samples
