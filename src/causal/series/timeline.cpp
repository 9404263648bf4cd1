#include "causal/series/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "base/csv/cells.hpp"
#include "base/error.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

// Steps within this ratio of the usual one count as one step, as months and years must.
constexpr double kStepRatio = 1.45;

ColumnPtr named_column(const Table& table, const Settings& settings, std::string_view key) {
  return settings.has(key) ? table.columns()[table.position(settings.text(key), key)] : nullptr;
}

// Labels have no order of their own, so each must spell a number or a date.
ColumnPtr as_times(ColumnPtr column) {
  if (!column || !column->is_categorical()) return column;
  std::vector<std::optional<double>> time_of;
  for (const std::string& label : column->labels) {
    const csv::DateReadings date = csv::parse_date(label);
    time_of.push_back(date && date.day_first == date.month_first ? date.day_first
                                                                 : parse_real(label));
  }
  Array<double> times = column->values;
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (!std::isfinite(times[row])) continue;
    const auto code = static_cast<std::size_t>(times[row]);
    const std::optional<double> time = time_of[code];
    if (!time) {
      fail(Status::bad_data, "time: ", column->place(row), ", column ", in_quotes(column->name),
           " is ", in_quotes(column->labels[code]),
           "; times must be numbers, dates such as 2024-03-31, or the labels of an ordinal column");
    }
    times[row] = *time;
  }
  return numeric_column(column->name, std::move(times), Kind::continuous, column->lines);
}

// The places where one row follows another of its group, judged by the times.
class Steps {
 public:
  Steps(const Column& time, std::span<const Row> rows, std::span<const Run> groups,
        bool has_group) {
    for (const Run& group : groups) {
      for (std::size_t k = group.begin + 1; k < group.end; ++k) {
        sizes_.push_back(time.values[rows[k]] - time.values[rows[k - 1]]);
        if (sizes_.back() > 0) continue;
        fail(Status::bad_data, "time: ", time.place(std::min(rows[k - 1], rows[k])), " and ",
             time.place(std::max(rows[k - 1], rows[k])), " have the same ", in_quotes(time.name),
             has_group ? " in one group; keep one of them"
                       : "; if the table holds several series, the option group names the column "
                         "that tells them apart");
      }
    }
    sort_values(sizes_);
    if (!sizes_.empty()) usual_ = sizes_[(sizes_.size() - 1) / 2];
  }

  bool is_gap(double size) const { return size > usual_ * kStepRatio; }

  void warn(std::string_view name, std::vector<std::string>& warnings) const {
    const auto say = [&](std::ptrdiff_t count, std::string_view what) {
      if (count == 0) return;
      warnings.push_back(concat("column ", in_quotes(name), " usually advances by ",
                                rounded_text(usual_), ", but ", count, " of its ", sizes_.size(),
                                " steps ", count == 1 ? "is " : "are ", what));
    };
    say(std::ranges::count_if(sizes_, [&](double size) { return is_gap(size); }),
        "longer; no lag crosses such a gap, unless gaps=ignore");
    say(std::ranges::count_if(sizes_, [&](double size) { return size * kStepRatio < usual_; }),
        "shorter; lags count rows, so they span unequal times");
  }

 private:
  Array<double> sizes_;
  double usual_ = 0;
};

// Cuts each run before every row k for which starts_anew(k).
template <class Test>
std::vector<Run> cut(std::span<const Run> runs, const Test& starts_anew) {
  std::vector<Run> pieces;
  for (const Run& run : runs) {
    for (std::size_t k = run.begin; k < run.end; ++k) {
      if (k == run.begin || starts_anew(k)) pieces.push_back({k, k});
      ++pieces.back().end;
    }
  }
  return pieces;
}

// By group and time, without the rows that lack either.
Array<Row> placed_rows(const Table& keys, std::size_t count) {
  Array<Row> rows(count);
  for (std::size_t row = 0; row < count; ++row) rows[row] = row;
  if (keys.has_missing()) rows = keys.complete_rows();
  const auto is_before = [&](Row a, Row b) {
    for (const ColumnPtr& key : keys.columns()) {
      if (key->values[a] != key->values[b]) return key->values[a] < key->values[b];
    }
    return a < b;
  };
  if (!std::ranges::is_sorted(rows, is_before)) std::ranges::sort(rows, is_before);
  return rows;
}

}  // namespace

OptionSpecs timeline_options() {
  return {{"time", OptionType::text, "",
           "The column of numbers or dates that orders the rows. Unset, their own order does."},
          {"group", OptionType::text, "",
           "The column that tells separate series apart, such as a subject. No lag crosses a "
           "group."},
          choice_option("gaps", {"break", "ignore"},
                        "Whether an unusually long step of the time starts a new run, or counts "
                        "as one step, as a weekend does between trading days.")};
}

bool Timeline::is_asked_for(const Settings& settings) {
  return settings.has("time") || settings.has("group") || settings.text("gaps") != "break";
}

Timeline::Timeline(const Table& table, const Settings& settings, const Context& context) {
  const ColumnPtr group = named_column(table, settings, "group");
  const ColumnPtr given_time = named_column(table, settings, "time");
  if (group && group == given_time) {
    fail(Status::invalid_argument, "time and group both name the column ", in_quotes(group->name));
  }
  const bool heeds_gaps = settings.text("gaps") == "break";
  if (!heeds_gaps && !given_time) {
    fail(Status::invalid_argument, "gaps=ignore has no use without the option time");
  }
  const ColumnPtr time = as_times(given_time);
  Table keys;
  for (const auto& [name, key] : {std::pair("group", group), std::pair("time", time)}) {
    if (!key) continue;
    if (!context.drops_missing()) Table({key}).refuse_missing(name);
    keys = side_by_side(keys, Table({key}));
  }
  source_rows_ = placed_rows(keys, table.rows());
  const std::span<const Row> rows = source_rows_;
  if (const std::size_t lost = table.rows() - rows.size()) {
    warnings_.push_back(concat(lost, lost == 1 ? " row has" : " rows have", " no ",
                               join(keys.names(), " or no "), ", and went unused"));
  }

  runs_ = cut(std::vector<Run>{{0, rows.size()}}, [&](std::size_t k) {
    return group && group->values[rows[k]] != group->values[rows[k - 1]];
  });
  groups_ = runs_;
  if (time) {
    const Steps steps(*time, rows, runs_, group != nullptr);
    if (heeds_gaps) {
      steps.warn(time->name, warnings_);
      runs_ = cut(runs_, [&](std::size_t k) {
        return steps.is_gap(time->values[rows[k]] - time->values[rows[k - 1]]);
      });
    }
  } else if (keys.has_missing()) {
    // A row of no known group may belong between any two that it lies between.
    Array<Row> lost_before(table.rows() + 1, 0);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      lost_before[row + 1] = lost_before[row] + !std::isfinite(group->values[row]);
    }
    runs_ =
        cut(runs_, [&](std::size_t k) { return lost_before[rows[k]] != lost_before[rows[k - 1]]; });
  }

  for (std::size_t j = 0; j < table.width(); ++j) {
    const bool is_key = (group && j == table.position(group->name, "group")) ||
                        (time && j == table.position(time->name, "time"));
    if (!is_key) source_columns_.push_back(j);
  }
  table_ = table.select(source_columns_);
  if (rows.size() < table.rows() || !std::ranges::is_sorted(rows)) table_ = table_.take_rows(rows);
}

Array<Row> Timeline::rows_with_past(std::size_t lags) const {
  Array<Row> rows;
  for (const Run& run : runs_) {
    for (std::size_t row = run.begin + lags; row < run.end; ++row) rows.push_back(row);
  }
  return rows;
}

void Timeline::warn(Result& result) const {
  for (const std::string& warning : warnings_) result.warn(warning);
}

}  // namespace causant
