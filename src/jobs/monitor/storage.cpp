// A monitor's plan and state as a model file.
#include <limits>

#include "base/model/checks.hpp"
#include "jobs/monitor/monitor.hpp"

namespace causant::monitor {
namespace {

constexpr std::int64_t kMostRows = std::numeric_limits<std::int64_t>::max() / 2;

// Calls visit(key, items, numbers) for each list, where numbers(item) spans an item's part of it.
template <class AnyPlan, class AnyState, class Visit>
void for_each_list(AnyPlan& plan, AnyState& state, const Visit& visit) {
  const auto one = [](auto& number) { return std::span(&number, 1); };
  visit("means", plan.watches, [](auto& watch) { return std::span(watch.means); });
  visit("whiteners", plan.watches, [](auto& watch) { return std::span(watch.whitener); });
  visit("longest", plan.watches, [&](auto& watch) { return one(watch.longest); });
  visit("offsets", plan.watches, [](auto& watch) { return std::span(watch.offsets); });
  visit("weights", plan.watches, [&](auto& watch) { return one(watch.weight); });
  visit("pasts", state.pasts, [](auto& past) { return std::span(past.values); });
  visit("doubts", state.pasts, [](auto& past) { return std::span(past.doubt); });
  visit("averages", state.averages, one);
  visit("scores", state.scores, one);
  visit("alarm_scores", state.alarm_scores, one);
}

std::vector<Watch> watches_of(const Fields& body, std::size_t columns) {
  const auto& ends = body.get<std::vector<std::int32_t>>("watches");
  if (columns == 0 || ends.size() % 2 != 0 || ends.size() < 2 * columns ||
      body.numbers<double>("means").size() != ends.size() / 2 * kFeatures) {
    fail_damaged("the monitor's watches do not fit its ", columns, " columns");
  }
  std::vector<Watch> watches(ends.size() / 2);
  std::vector<bool> is_watched(columns);
  for (std::size_t k = 0; k < watches.size(); ++k) {
    Watch& watch = watches[k];
    watch.first = ends[2 * k];
    watch.second = ends[2 * k + 1];
    if (std::max(watch.first, watch.second) >= columns || watch.is_pair() != (k >= columns) ||
        is_watched[watch.first] != watch.is_pair()) {
      fail_damaged("the monitor's watch ", k, " names the wrong columns");
    }
    is_watched[watch.first] = true;
  }
  return watches;
}

// Far beyond any fit's, and near enough that no score overflows.
void check_ranges(const Fields& body) {
  constexpr double kFar = 1e40;
  for (const char* key : {"means", "whiteners", "offsets", "averages"})
    require_between(body.numbers<double>(key), -kFar, kFar, key);
  require_between(body.numbers<double>("longest"), 1 / kFar, kFar, "longest");
  require_between(body.numbers<double>("weights"), 0, kFar, "weights");
}

}  // namespace

SavedModel saved(const Monitor& monitor) {
  const Plan& plan = monitor.plan();
  SavedModel file{Monitor::kKind};
  Fields& body = file.body;
  body.set("method", plan.method);
  body.set("times", std::vector{plan.false_alarm_time, plan.window});
  body.set("reference_rows", plan.reference_rows);
  body.set("seed", plan.seed);
  body.set("warnings", plan.warnings);
  std::vector<Fields> sensors(plan.sensors.size());
  std::ranges::transform(plan.sensors, sensors.begin(), &Sensor::saved);
  body.set("columns", std::move(sensors));
  std::vector<std::int32_t> ends;
  for (const Watch& watch : plan.watches) {
    ends.push_back(watch.first);
    ends.push_back(watch.second);
  }
  body.set("watches", std::move(ends));
  body.set("rows", monitor.state().rows);
  body.set("skipped", monitor.state().skipped);
  body.set("alarms", monitor.state().alarms);
  for_each_list(plan, monitor.state(),
                [&](const char* key, const auto& items, const auto& numbers) {
                  std::vector<double> list;
                  for (const auto& item : items)
                    std::ranges::copy(numbers(item), std::back_inserter(list));
                  body.set(key, std::move(list));
                });
  return file;
}

Monitor load(const SavedModel& file) {
  file.expect(Monitor::kKind, 1);
  const Fields& body = file.body;
  const std::vector<double>& times = body.numbers<double>("times", 2);
  Plan plan{body.get<std::string>("method"),
            times[0],
            times[1],
            body.integer("reference_rows", 0, kMostRows),
            body.get<std::int64_t>("seed"),
            {body.texts("warnings").begin(), body.texts("warnings").end()}};
  if (plan.window < 1) fail_damaged("the monitor's window is ", plan.window);
  for (const Fields& column : body.parts("columns")) plan.sensors.emplace_back(column);
  plan.watches = watches_of(body, plan.sensors.size());
  const std::size_t count = plan.watches.size();
  State state{body.integer("rows", 0, kMostRows),
              body.integer("skipped", 0, kMostRows),
              body.integer("alarms", 0, kMostRows),
              std::vector<Past>(plan.sensors.size()),
              std::vector<double>(abreast_size(count)),
              std::vector<double>(count),
              std::vector<double>(count)};
  for_each_list(plan, state, [&](const char* key, auto& items, const auto& numbers) {
    const std::size_t each = numbers(items.front()).size();
    const std::vector<double>& list = body.numbers<double>(key, items.size() * each);
    for (std::size_t k = 0; k < items.size(); ++k)
      std::copy_n(&list[k * each], each, numbers(items[k]).begin());
  });
  check_ranges(body);
  return Monitor(std::move(plan), std::move(state));
}

}  // namespace causant::monitor
