#include "jobs/monitor/calls.hpp"

#include "base/context.hpp"
#include "base/known_columns.hpp"
#include "base/model/cbor.hpp"
#include "base/records.hpp"
#include "base/settings.hpp"

namespace causant::monitor {
namespace {

struct Change {
  std::int64_t row;
  std::int64_t line;
  const Watch* watch;
  double score;
};

std::vector<std::string> names_of(const Plan& plan) {
  std::vector<std::string> names(plan.sensors.size());
  std::ranges::transform(plan.sensors, names.begin(), &Sensor::name);
  return names;
}

// By name, or by position if the table has no names of its own.
Table watched_columns(const Plan& plan, const Table& data) {
  const std::vector<std::string> names = names_of(plan);
  const auto is_absent = [given = data.names()](const std::string& name) {
    return std::ranges::count(given, name) == 0;
  };
  if (are_unnamed(data.names()) && (are_unnamed(names) || std::ranges::any_of(names, is_absent))) {
    if (data.width() == names.size()) return data;
    fail(Status::bad_data, "data has ", data.width(), " columns, but the monitor has ",
         names.size());
  }
  std::vector<std::size_t> positions(names.size());
  for (std::size_t j = 0; j < names.size(); ++j) positions[j] = data.position(names[j], "data");
  return data.select(positions);
}

std::vector<Array<double>> columns_for(const Plan& plan, const Table& table) {
  std::vector<Array<double>> columns;
  for (std::size_t position = 0; position < table.width(); ++position) {
    const Sensor& sensor = plan.sensors[position];
    const Array<double>& values =
        columns.emplace_back(known_values(table[position], sensor.labels()));
    if (sensor.labels().empty() || sensor.is_categorical()) continue;
    const auto unknown = std::ranges::find(values, static_cast<double>(sensor.labels().size()));
    if (unknown == values.end()) continue;
    fail(Status::bad_data, table[position].place(unknown - values.begin()), ", column ",
         in_quotes(sensor.name()),
         " holds none of its ordered labels: ", join(sensor.labels(), ", "));
  }
  return columns;
}

Result change_fields(const Plan& plan, const std::vector<Change>& changes) {
  Result fields;
  set_field(fields, "row", changes, [](Change each) { return each.row; });
  set_field(fields, "line", changes, [](Change each) { return each.line; });
  set_field(fields, "x", changes,
            [&](Change each) { return plan.sensors[each.watch->first].name(); });
  set_field(fields, "y", changes, [&](Change each) {
    return each.watch->is_pair() ? plan.sensors[each.watch->second].name() : std::string();
  });
  set_field(fields, "score", changes, [](Change each) { return each.score; });
  return fields;
}

// Of the settings, and of what the reference says of each column. Rows that are fed leave it alone.
std::string fingerprint_of(const Plan& plan) {
  CborWriter bytes;
  for (const Sensor& sensor : plan.sensors) bytes.write(sensor.saved());
  bytes.write(concat(plan.method, " ", plan.false_alarm_time, " ", plan.window, " ",
                     plan.reference_rows, " ", plan.seed));
  return std::to_string(std::hash<std::string>()(bytes.take()));
}

void set_counts(const State& state, Result& result) {
  result.set("rows", state.rows);
  result.set("skipped", state.skipped);
  result.set("alarm_count", state.alarms);
}

}  // namespace

Result feed_table(Monitor& monitor, const Table& data, const Options& options) {
  const Settings settings(options, {}, "feeding a monitor");
  const Context context(options);
  const Plan& plan = monitor.plan();
  const Table table = watched_columns(plan, data);
  const std::size_t rows = table.rows();
  context.require_memory(8.0 * rows * (plan.sensors.size() + 1), concat("feeding ", rows, " rows"),
                         "feed them in batches");
  const std::vector<Array<double>> columns = columns_for(plan, table);
  if (options.values.contains("missing") && !context.drops_missing()) table.refuse_missing("data");

  Monitor next = monitor;
  std::vector<double> row(columns.size());
  std::vector<double> scores(rows);
  std::vector<std::int64_t> alarms;
  std::vector<Change> changes;
  const std::size_t between_reports = 1 + 100000 / plan.watches.size();
  for (std::size_t i = 0; i < rows; ++i) {
    if ((i + 1) % between_reports == 0) context.report("watching", 1.0 * i / rows);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = columns[j][i];
    const std::int64_t skipped = next.state().skipped;
    const bool is_alarm = next.feed(row.data());
    scores[i] = next.state().skipped == skipped ? next.score() : NAN;
    if (!is_alarm) continue;
    alarms.push_back(next.state().rows - 1);
    for (const std::size_t k : next.changes()) {
      changes.push_back({alarms.back(), table[0].lines ? (*table[0].lines)[i] : 0, &plan.watches[k],
                         next.state().scores[k]});
    }
  }
  Result result;
  set_counts(next.state(), result);
  result.set("alarms", std::move(alarms));
  result.set_records("changes", change_fields(plan, changes));
  result.set("scores", std::move(scores));
  monitor = std::move(next);
  return result;
}

Result describe(const Monitor& monitor) {
  const Plan& plan = monitor.plan();
  Result result;
  result.set("method", plan.method);
  result.set("names", names_of(plan));
  result.set("n", plan.reference_rows);
  result.set("false_alarm_time", plan.false_alarm_time);
  result.set("window", static_cast<std::int64_t>(std::min(plan.window, 1e18)));
  result.set("seed", plan.seed);
  result.set("fingerprint", fingerprint_of(plan));
  result.set("pairs", plan.watches.size() - plan.sensors.size());
  set_counts(monitor.state(), result);
  result.set("score", monitor.score());
  Result columns;
  set_field(columns, "name", plan.sensors, [](const Sensor& each) { return each.name(); });
  set_field(columns, "kind", plan.sensors, [](const Sensor& each) {
    const Kind ordered = each.labels().empty() ? Kind::continuous : Kind::ordinal;
    return std::string(kind_name(each.is_categorical() ? Kind::categorical : ordered));
  });
  set_field(columns, "lags", plan.sensors, [](const Sensor& each) {
    return static_cast<std::int64_t>(each.memory().coefficients.size());
  });
  set_field(columns, "persistence", plan.sensors,
            [](const Sensor& each) { return each.memory().persistence(); });
  result.set_records("columns", std::move(columns));
  for (const std::string& warning : plan.warnings) result.warn(warning);
  return result;
}

}  // namespace causant::monitor
