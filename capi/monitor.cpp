#include "causant/monitor.h"

#include "base/whole_file.hpp"
#include "jobs/monitor/calls.hpp"
#include "model_handle.hpp"

using namespace causant;
using namespace causant::capi;

struct causant_monitor {
  causant::monitor::Monitor held;
};

namespace {

const monitor::Sensor* sensor_at(const causant_monitor* monitor, int64_t column) {
  const bool exists = is_index(column, causant_monitor_column_count(monitor));
  return exists ? &monitor->held.plan().sensors[column] : nullptr;
}

std::string bytes_of(const causant_monitor* monitor) {
  return encode_model(saved(non_null(monitor, "monitor")->held));
}

}  // namespace

int32_t causant_monitor_fit(const causant_data* reference, const char* method,
                            const causant_options* options, causant_monitor** monitor,
                            causant_error** error) {
  return guard_new(monitor, error, [&] {
    return monitor::fit(non_null(reference, "reference")->table, method_of(method),
                        options_of(options));
  });
}

int32_t causant_monitor_feed(causant_monitor* monitor, const double* row, int64_t count,
                             int64_t stride, int32_t* alarm, causant_error** error) {
  return guard(error, [&] {
    *non_null(alarm, "alarm") = 0;
    const int64_t columns = causant_monitor_column_count(non_null(monitor, "monitor"));
    if (count != columns)
      fail(Status::invalid_argument, "the row has ", count, " numbers, but there are ", columns,
           " columns");
    *alarm = monitor->held.feed(non_null(row, "row"), stride);
  });
}

int32_t causant_monitor_feed_data(causant_monitor* monitor, const causant_data* data,
                                  const causant_options* options, causant_result** result,
                                  causant_error** error) {
  return guard(error, [&] {
    *non_null(result, "the pointer that receives the handle") = nullptr;
    // Allocated first, so that nothing can fail once the rows are fed.
    const auto fed = std::make_shared<Result>();
    auto handle = std::make_unique<causant_result>(causant_result{fed});
    *fed = feed_table(non_null(monitor, "monitor")->held, non_null(data, "data")->table,
                      options_of(options));
    *result = handle.release();
  });
}

void causant_monitor_reset(causant_monitor* monitor) {
  if (monitor) monitor->held.reset();
}

double causant_monitor_score(const causant_monitor* monitor) {
  return monitor ? monitor->held.score() : 0;
}

int64_t causant_monitor_change_count(const causant_monitor* monitor) {
  return monitor ? monitor->held.changes().size() : 0;
}

int32_t causant_monitor_change(const causant_monitor* monitor, int64_t change, int64_t* x,
                               int64_t* y, double* score, causant_error** error) {
  return guard(error, [&] {
    const std::span<const std::size_t> changes = non_null(monitor, "monitor")->held.changes();
    const std::size_t index = changes[checked_index(change, changes.size(), "change")];
    const monitor::Watch& watch = monitor->held.plan().watches[index];
    if (x) *x = watch.first;
    if (y) *y = watch.is_pair() ? static_cast<int64_t>(watch.second) : -1;
    if (score) *score = monitor->held.state().alarm_scores[index];
  });
}

int64_t causant_monitor_row_count(const causant_monitor* monitor) {
  return monitor ? monitor->held.state().rows : 0;
}

int64_t causant_monitor_skipped_count(const causant_monitor* monitor) {
  return monitor ? monitor->held.state().skipped : 0;
}

int64_t causant_monitor_alarm_count(const causant_monitor* monitor) {
  return monitor ? monitor->held.state().alarms : 0;
}

int64_t causant_monitor_column_count(const causant_monitor* monitor) {
  return monitor ? monitor->held.plan().sensors.size() : 0;
}

const char* causant_monitor_column_name(const causant_monitor* monitor, int64_t column) {
  const monitor::Sensor* sensor = sensor_at(monitor, column);
  return sensor ? sensor->name().c_str() : nullptr;
}

int64_t causant_monitor_label_count(const causant_monitor* monitor, int64_t column) {
  const monitor::Sensor* sensor = sensor_at(monitor, column);
  return sensor ? sensor->labels().size() : 0;
}

const char* causant_monitor_label(const causant_monitor* monitor, int64_t column, int64_t code) {
  if (!is_index(code, causant_monitor_label_count(monitor, column))) return nullptr;
  return sensor_at(monitor, column)->labels()[code].c_str();
}

int32_t causant_monitor_describe(const causant_monitor* monitor, causant_result** result,
                                 causant_error** error) {
  return guard_result(result, error, [&] { return describe(non_null(monitor, "monitor")->held); });
}

int32_t causant_monitor_save(const causant_monitor* monitor, const char* path,
                             causant_error** error) {
  return guard(error, [&] { replace_whole_file(non_null(path, "path"), bytes_of(monitor)); });
}

int32_t causant_monitor_to_bytes(const causant_monitor* monitor, causant_buffer** bytes,
                                 causant_error** error) {
  return guard_new(bytes, error, [&] { return bytes_of(monitor); });
}

int32_t causant_model_monitor(const causant_model* model, causant_monitor** monitor,
                              causant_error** error) {
  return guard_new(monitor, error, [&] { return *model_as<monitor::Monitor>(model); });
}

void causant_monitor_free(causant_monitor* monitor) { delete monitor; }
