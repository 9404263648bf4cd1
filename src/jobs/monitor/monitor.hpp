// The drift monitor: moving averages of features of each column and pair, against a reference.
#pragma once

#include "base/model/envelope.hpp"
#include "base/result.hpp"
#include "jobs/monitor/bank.hpp"

namespace causant::monitor {

// What was learnt from the reference.
struct Plan {
  std::string method;
  double false_alarm_time = 0;
  double window = 0;
  std::int64_t reference_rows = 0;
  std::int64_t seed = 0;
  std::vector<std::string> warnings;
  std::vector<Sensor> sensors;  // In the order of a row.
  std::vector<Watch> watches;   // The columns and then the pairs, by name.
};

// What the rows have changed.
struct State {
  std::int64_t rows = 0;
  std::int64_t skipped = 0;
  std::int64_t alarms = 0;
  std::vector<Past> pasts;
  std::vector<double> averages;  // Laid out as in a bank.
  // Each watch's score, in units of the threshold: at the last row, and at the last alarm.
  std::vector<double> scores;
  std::vector<double> alarm_scores;
};

// A copy shares the plan, and goes its own way.
class Monitor {
 public:
  static constexpr const char* kKind = "monitor";

  // A `state` has the plan's sizes.
  explicit Monitor(Plan plan, std::optional<State> state = std::nullopt);

  // Whether the row raises an alarm, which resets the averages. It allocates nothing.
  bool feed(const double* row, std::ptrdiff_t stride = 1);
  void reset();

  const Plan& plan() const { return *plan_; }
  const State& state() const { return state_; }
  // The highest score of the last row that was not skipped.
  double score() const { return std::ranges::max(state_.scores); }
  // The watches that the last alarm names: columns before pairs, and then by falling score.
  std::span<const std::size_t> changes() const { return {changes_.data(), change_count_}; }

 private:
  void name_changes();

  std::shared_ptr<const Plan> plan_;
  State state_;
  std::shared_ptr<const Array<double>> bank_;
  std::vector<Reading> readings_;
  std::vector<double> features_;
  std::vector<std::size_t> column_watches_;
  std::vector<std::size_t> changes_;
  std::size_t change_count_ = 0;
};

SavedModel saved(const Monitor& monitor);
Monitor load(const SavedModel& file);

}  // namespace causant::monitor
