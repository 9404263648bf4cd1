// The drift monitor (monitor.h).
#pragma once

#include "causant/cpp/model.hpp"

namespace causant {
inline namespace cpp17 {

class Monitor : public detail::Saveable<Monitor, causant_monitor, causant_monitor_free,
                                        causant_monitor_describe, causant_monitor_save,
                                        causant_monitor_to_bytes, causant_model_monitor> {
 public:
  // Positions of columns; `y` is -1 unless a pair has changed.
  struct Change {
    std::int64_t x = 0, y = 0;
    double score = 0;
  };

  using Saveable::Saveable;
  static Monitor fit(const Data& reference, const std::string& method = {},
                     const Options& options = {}) {
    return detail::make<Monitor>(causant_monitor_fit, reference, detail::or_null(method), options);
  }

  // Whether the row raises an alarm. It allocates nothing unless it throws.
  bool feed(const double* row, std::int64_t count, std::int64_t stride = 1) {
    return detail::value_of<std::int32_t>(causant_monitor_feed, get(), row, count, stride) != 0;
  }
  bool feed(const std::vector<double>& row) {
    return feed(row.data(), static_cast<std::int64_t>(row.size()));
  }
  Result feed_data(const Data& data, const Options& options = {}) {
    return detail::make<Result>(causant_monitor_feed_data, get(), data, options);
  }
  void reset() noexcept { causant_monitor_reset(get()); }

  double score() const noexcept { return causant_monitor_score(get()); }
  // What the last alarm named.
  std::vector<Change> changes() const {
    std::vector<Change> changes(static_cast<std::size_t>(causant_monitor_change_count(get())));
    std::int64_t index = 0;
    for (Change& change : changes)
      detail::call(causant_monitor_change, *this, index++, &change.x, &change.y, &change.score);
    return changes;
  }
  std::int64_t row_count() const noexcept { return causant_monitor_row_count(get()); }
  std::int64_t skipped_count() const noexcept { return causant_monitor_skipped_count(get()); }
  std::int64_t alarm_count() const noexcept { return causant_monitor_alarm_count(get()); }
  std::int64_t column_count() const noexcept { return causant_monitor_column_count(get()); }
  Texts names() const {
    return detail::texts_of(column_count(), causant_monitor_column_name, get());
  }
  Texts labels(std::int64_t column) const {
    return detail::texts_of(causant_monitor_label_count(get(), column), causant_monitor_label,
                            get(), column);
  }
};

}  // namespace cpp17
}  // namespace causant
