// Fitting a monitor to its reference.
#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "graph/graph.hpp"
#include "jobs/monitor/calibration.hpp"
#include "jobs/monitor/calls.hpp"

namespace causant::monitor {
namespace {

constexpr std::size_t kFewestRows = 100;
// In windows: the least false-alarm time, the least reference, and one that is long enough.
constexpr double kLeastTime = 20;
constexpr double kLeastReference = 5;
constexpr double kAmpleReference = 50;

OptionSpecs monitor_options() {
  return OptionSpecs{
             {"false_alarm_time", OptionType::real, "5000",
              "The mean number of rows to a false alarm while nothing changes.", 100, 1e12},
             {"window", OptionType::integer, "",
              "The rows over which a row's weight falls by the factor e. A longer one finds "
              "smaller changes, but later. If unset, a hundredth of the reference, from 20 to 200.",
              5, 10000},
         } +
         declaration_options();
}

double window_of(const Settings& settings, double rows) {
  const double longest = std::floor(settings.real("false_alarm_time") / kLeastTime);
  if (!settings.has("window"))
    return std::min(std::clamp(std::floor(rows / 100), 20.0, 200.0), longest);
  const double window = settings.integer("window");
  if (window > longest) {
    fail(Status::invalid_argument, "option 'window' is ", window, ", but may be at most ", longest,
         ", a twentieth of false_alarm_time");
  }
  if (window * kLeastReference > rows) {
    fail(Status::bad_data, "a window of ", window, " needs a reference of at least ",
         window * kLeastReference, " rows, not ", rows);
  }
  return window;
}

// Fits each sensor, and returns its readings of the complete rows.
std::vector<std::vector<Reading>> fit_sensors(const Table& table, std::span<const Row> complete,
                                              Plan& plan, const Context& context) {
  std::vector<std::optional<Sensor>> sensors(table.width());
  std::vector<std::vector<Reading>> readings(table.width());
  parallel_for(context, table.width(), [&](std::size_t j) {
    Array<double> series(table.rows(), NAN);
    for (const Row row : complete) series[row] = table[j].values[row];
    const Sensor& sensor = sensors[j].emplace(table[j], series);
    Past past = sensor.memory().unknown_past();
    readings[j].reserve(complete.size());
    for (const double value : series) {
      std::isnan(value) ? sensor.memory().skip(past)
                        : sensor.read(value, past, readings[j].emplace_back());
    }
  });
  for (std::optional<Sensor>& sensor : sensors) plan.sensors.push_back(std::move(*sensor));
  return readings;
}

std::vector<Watch> watches_for(const Table& table, bool watches_pairs) {
  const Nodes order = name_order(table.names());
  std::vector<Watch> watches;
  for (const std::size_t column : order) watches.push_back({column, column});
  for (std::size_t i = 0; watches_pairs && i < order.size(); ++i) {
    for (std::size_t j = i + 1; j < order.size(); ++j) watches.push_back({order[i], order[j]});
  }
  return watches;
}

// An error in the autoregression leaves some memory in the innovations. This is the standard error
// of the variance of their moving average, as a share of it.
double memory_error(const Autoregression& memory, double window, double rows) {
  const double persistence = std::clamp(memory.persistence(), 0.0, 1.0);
  if (persistence == 0) return 0;
  const double keep = 1 - 1 / window;
  return 2 * std::sqrt((1 - persistence * persistence) / rows) * keep / (1 - persistence * keep);
}

void add_warnings(const Table& table, std::span<const char> is_serial, Plan& plan) {
  if (plan.reference_rows < kAmpleReference * plan.window) {
    plan.warnings.push_back(concat("the reference has ", plan.reference_rows,
                                   " rows; with fewer than ", kAmpleReference * plan.window,
                                   " the time to a false alarm may be far from what was asked"));
  }
  for (std::size_t k = 0; k < plan.sensors.size(); ++k) {
    const Sensor& sensor = plan.sensors[plan.watches[k].first];
    const std::string column = concat("column ", in_quotes(sensor.name()));
    if (table[plan.watches[k].first].constant)
      plan.warnings.push_back(column + " is constant, so a few other values raise an alarm");
    if (sensor.pools_labels())
      plan.warnings.push_back(column + " has more than 8 labels, which are pooled in 8 groups");
    if ((1 - sensor.memory().persistence()) * plan.reference_rows < 20) {
      plan.warnings.push_back(column +
                              " has a trend, or wanders too slowly for this reference, and may "
                              "raise false alarms; if it counts time, leave it out by exclude=" +
                              sensor.name());
    }
  }
  if (const auto count = std::ranges::count(is_serial, 1)) {
    plan.warnings.push_back(
        concat("in ", count, " of the ", is_serial.size(),
               " columns and pairs, rows depend on earlier ones beyond a linear forecast; their "
               "thresholds "
               "are raised, and the time to a false alarm is only approximate"));
  }
}

}  // namespace

const std::vector<Method>& methods() {
  static const std::vector<Method> table = {
      {{"drift", "Watches each column's distribution and each pair's dependence.",
        monitor_options()},
       true},
      {{"margin_drift", "Watches each column's distribution alone, for wide tables.",
        monitor_options()},
       false},
  };
  return table;
}

Monitor fit(const Table& reference, std::string_view method, const Options& options) {
  const Method& chosen = method_named(methods(), method.empty() ? "drift" : method, "monitor");
  const Settings settings(options, chosen.options, chosen.name);
  const Context context(options);
  const Table table = declared(reference, settings);
  if (!context.drops_missing()) table.refuse_missing("reference");
  const Array<Row> complete = table.complete_rows();
  const double rows = complete.size();
  if (complete.size() < kFewestRows) {
    fail(Status::bad_data, "a monitor needs a reference of at least ", kFewestRows,
         " complete rows, not ", complete.size());
  }
  if (table.take_rows(complete).is_constant())
    fail(Status::bad_data, "every column of the reference is constant");
  const double width = table.width();
  context.require_memory(
      rows * (width * sizeof(Reading) + 2.0 * context.threads() * sizeof(Features)) +
          (chosen.watches_pairs ? width * (width + 1) / 2 : width) * 3 * sizeof(Watch),
      "a monitor's reference", "use fewer rows or columns, or method=margin_drift");

  Plan plan{chosen.name, settings.real("false_alarm_time"), window_of(settings, rows),
            static_cast<std::int64_t>(rows), static_cast<std::int64_t>(context.seed())};
  plan.watches = watches_for(table, chosen.watches_pairs);
  Rehearsal rehearsal(plan.watches.size(), complete.size(), plan.window, context);
  const auto readings = fit_sensors(table, complete, plan, context);
  const Tuning tuning{plan.window,
                      std::log(4 * plan.watches.size() * plan.false_alarm_time / plan.window)};
  std::vector<char> is_serial(plan.watches.size());
  const auto fit_one = [&](std::size_t k) {
    Watch& watch = plan.watches[k];
    const FittedWatch fitted =
        fit_watch(watch, readings[watch.first], readings[watch.second], tuning, context);
    rehearsal.add(k, fitted);
    is_serial[k] = fitted.is_serial;
    if (!watch.is_pair())
      watch.weight /= 1 + memory_error(plan.sensors[watch.first].memory(), plan.window, rows);
  };
  parallel_for(context, plan.watches.size(), fit_one, "fitting");

  // A real stream differs from the reference by the errors of its means, which add span / rows to
  // an average's variance, and of its covariances, as in the quantiles of Hotelling's T². That
  // holds the mean rate of alarms; by simulation, nine tenths of it holds the mean time between
  // them.
  const double allowance = 1 + 0.9 * (2 * plan.window - 1 + tuning.rarity) / rows;
  const double threshold =
      allowance * std::max(rehearsal.threshold(plan.false_alarm_time, context), 1e-3);
  for (Watch& watch : plan.watches) watch.weight /= threshold;
  add_warnings(table, is_serial, plan);
  return Monitor(std::move(plan));
}

}  // namespace causant::monitor
