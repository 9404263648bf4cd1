// Sums over rows under a fixed plan. Its size does not depend on how many rows there were.
#pragma once

#include "base/model/envelope.hpp"
#include "jobs/sketch/plan.hpp"

namespace causant::sketches {

// What the sums do not show of one column.
struct Tally {
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  std::int64_t missing = 0;
  // The rows beyond the pilot's range, or with a label that is pooled.
  std::int64_t outside = 0;

  bool is_constant() const { return lowest >= highest; }
};

class Sketch {
 public:
  static constexpr std::string_view kKind = "sketch";

  // Of no rows.
  explicit Sketch(PlanPtr plan);
  explicit Sketch(const SavedModel& saved);
  SavedModel save() const;

  // Both change nothing if they fail.
  void add(const Table& batch, const Options& options);
  void merge(const Sketch& other);

  const Plan& plan() const { return *plan_; }
  const PlanPtr& shared_plan() const { return plan_; }
  std::int64_t count() const { return static_cast<std::int64_t>(of_columns_.count); }
  // The rows left out for a missing cell.
  std::int64_t dropped() const { return dropped_; }
  const Moments& of_columns() const { return of_columns_; }
  const Moments& of_rows() const { return of_rows_; }
  const Tally& tally(std::size_t column) const { return tallies_[column]; }

  // What a reader assumed.
  void set_notes(std::vector<std::string> notes) { notes_ = std::move(notes); }
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void absorb(const Moments& of_columns, const Moments& of_rows, std::span<const Tally> tallies,
              std::int64_t dropped);

  PlanPtr plan_;
  Moments of_columns_;
  Moments of_rows_;
  std::vector<Tally> tallies_;
  std::int64_t dropped_ = 0;
  std::vector<std::string> notes_;
};

// Refuses sketches of different plans, naming the difference. `verb` is what was to be done.
void require_one_plan(const Sketch& one, const Sketch& other, std::string_view verb);

}  // namespace causant::sketches
