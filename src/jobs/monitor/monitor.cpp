#include "jobs/monitor/monitor.hpp"

namespace causant::monitor {
namespace {

// A score that about one alarm in a hundred shows by chance beside its true cause.
constexpr double kNamed = 0.85;
// A moved column moves its pairs too, so less will do for the two columns of a named pair.
constexpr double kSuspect = 0.6;

State first_state(const Plan& plan) {
  State state;
  for (const Sensor& sensor : plan.sensors) state.pasts.push_back(sensor.memory().unknown_past());
  state.averages.resize(abreast_size(plan.watches.size()));
  state.scores.resize(plan.watches.size());
  state.alarm_scores = state.scores;
  return state;
}

}  // namespace

Monitor::Monitor(Plan plan, std::optional<State> state)
    : plan_(std::make_shared<const Plan>(std::move(plan))),
      state_(state ? std::move(*state) : first_state(*plan_)),
      bank_(std::make_shared<const Array<double>>(bank_of(plan_->watches))),
      readings_(plan_->sensors.size()),
      features_(state_.averages.size()),
      column_watches_(plan_->sensors.size()),
      changes_(plan_->watches.size()) {
  for (std::size_t k = 0; k < column_watches_.size(); ++k)
    column_watches_[plan_->watches[k].first] = k;
  name_changes();
}

bool Monitor::feed(const double* row, std::ptrdiff_t stride) {
  const std::vector<Sensor>& sensors = plan_->sensors;
  ++state_.rows;
  const auto cell = [&](std::size_t j) { return row[static_cast<std::ptrdiff_t>(j) * stride]; };
  bool is_complete = true;
  for (std::size_t j = 0; j < sensors.size(); ++j) is_complete &= std::isfinite(cell(j));
  if (!is_complete) {
    ++state_.skipped;
    for (std::size_t j = 0; j < sensors.size(); ++j) sensors[j].memory().skip(state_.pasts[j]);
    return false;
  }
  for (std::size_t j = 0; j < sensors.size(); ++j)
    sensors[j].read(cell(j), state_.pasts[j], readings_[j]);
  for (std::size_t k = 0; k < plan_->watches.size(); ++k) {
    const Watch& watch = plan_->watches[k];
    const Features features = watch.features(readings_[watch.first], readings_[watch.second]);
    for (std::size_t i = 0; i < kFeatures; ++i)
      features_[abreast_start(k) + i * kAbreast] = features[i];
  }
  advance_all(*bank_, features_, 1 / plan_->window, state_.averages, state_.scores);
  if (!(score() > 1)) return false;
  ++state_.alarms;
  std::ranges::copy(state_.scores, state_.alarm_scores.begin());
  name_changes();
  reset();
  return true;
}

void Monitor::reset() { std::ranges::fill(state_.averages, 0.0); }

void Monitor::name_changes() {
  const std::vector<double>& scores = state_.alarm_scores;
  const std::size_t columns = column_watches_.size();
  // A flag for each watch at first, and then the list.
  for (std::size_t k = 0; k < scores.size(); ++k) {
    changes_[k] = scores[k] >= kNamed;
    if (k < columns || !changes_[k]) continue;
    for (const std::size_t column : {plan_->watches[k].first, plan_->watches[k].second}) {
      const std::size_t own = column_watches_[column];
      if (scores[own] >= kSuspect) changes_[own] = 1;
      if (scores[own] >= scores[k]) changes_[k] = 0;
    }
  }
  change_count_ = 0;
  for (std::size_t k = 0; k < scores.size(); ++k) {
    if (changes_[k]) changes_[change_count_++] = k;
  }
  std::ranges::sort(std::span(changes_).first(change_count_), {},
                    [&](std::size_t k) { return std::tuple(k >= columns, -scores[k], k); });
}

}  // namespace causant::monitor
