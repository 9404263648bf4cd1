// All that a sketch fixes before it sees its rows. Sketches merge if their plans are equal.
#pragma once

#include "jobs/identifiers.hpp"
#include "jobs/sketch/column_plan.hpp"
#include "jobs/sketch/row_plan.hpp"

namespace causant::sketches {

OptionSpecs plan_options();

// The options that bear on a plan, with their defaults and the seed.
Fields plan_settings(const Options& options);

// What the pilot showed of each of its columns.
struct Survey {
  std::vector<std::string> names;
  std::vector<std::string> kinds;
  std::vector<std::int64_t> distinct;
  std::vector<std::string> flaws;  // Why a column is left out; empty if it is not.
};

class Plan {
 public:
  // A pilot with more rows than the option pilot_rows is sampled. If it is a sample already, the
  // `first_rows` show which columns number the rows.
  Plan(const Table& pilot, const Options& options, const Source& source,
       const Table& first_rows = {});
  explicit Plan(const Fields& saved);
  Fields save() const;

  const std::vector<ColumnPlan>& columns() const { return columns_; }
  std::vector<std::string> names() const { return kept_.names(); }
  // Where a column's features start among those of all columns, and how many those are.
  std::size_t start(std::size_t column) const { return starts_[column]; }
  std::size_t width() const { return starts_.back(); }
  const RowPlan& rows() const { return rows_; }
  // Some complete rows of the pilot, conformed. They show what sums of products cannot.
  const Table& kept() const { return kept_; }
  const Survey& survey() const { return survey_; }
  // All that knowledge may name: the surveyed columns, and those that the options left out.
  std::vector<std::string> source_names() const;
  std::size_t pilot_rows() const { return pilot_rows_; }
  const Fields& settings() const { return settings_; }
  // The options, with the plan's `missing` unless they have their own.
  Options with_missing(Options options) const;

  // The plan's columns of a batch, in its terms. They match by name, or by position in a batch
  // without names. Missing cells stay.
  Table conformed(const Table& batch) const;
  // Of the columns' features. The rows are conformed, and no cell is missing.
  Moments moments(const Table& rows, const Context& context) const;

 private:
  void plan_columns(const Table& pilot, const Flaws& flaws, const Settings& settings,
                    const Context& context);
  void load_kept(const Fields& saved);
  void lay_out();

  Fields settings_;
  Survey survey_;
  // The names in the pilot before any was declared or left out.
  std::vector<std::string> given_names_;
  std::vector<std::string> unread_names_;
  std::size_t pilot_rows_ = 0;
  std::vector<ColumnPlan> columns_;
  std::vector<std::size_t> starts_;
  RowPlan rows_;
  Table kept_;
};
using PlanPtr = std::shared_ptr<const Plan>;

// The first thing that sets them apart, in words; empty if they are equal.
std::string difference(const Plan& one, const Plan& other);
std::string difference_in_settings(const Fields& one, const Fields& other);

}  // namespace causant::sketches
