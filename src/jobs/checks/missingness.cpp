// Fisher's exact test of "missing" against each category, and each range of deciles, of every other
// column. Being exact, it holds its level however few cells are missing.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "jobs/checks/checks.hpp"
#include "numeric/grouping.hpp"

namespace causant {
namespace {

constexpr double kFalseAlarmRate = 0.01;
constexpr std::size_t kBins = 10;

struct Counts {
  double rows = 0;
  double missing = 0;
};

// A column's rows that are not missing, in bins or categories.
struct Bins {
  Array<Row> rows;
  Grouping groups;
  std::vector<double> lowest, highest;
};

struct Contrast {
  double log_p = 0;  // Allowing for the ranges tried.
  std::size_t column = 0;
  double lowest = 0, highest = 0;
  Counts inside, all;
};

Bins bins_of(const Table& table, std::size_t column) {
  const Table alone = table.select({&column, 1});
  Bins bins{alone.complete_rows()};
  const ColumnPtr present = take_rows(alone[0], bins.rows);
  bins.groups = group_by_value(present->values);
  if (!present->is_categorical() && bins.groups.count > kBins) {
    bins.groups = group_by_quantile(bins.groups, kBins);
  }
  bins.lowest.assign(bins.groups.count, HUGE_VAL);
  bins.highest.assign(bins.groups.count, -HUGE_VAL);
  for (std::size_t i = 0; i < bins.rows.size(); ++i) {
    const std::uint32_t bin = bins.groups.ids[i];
    bins.lowest[bin] = std::min(bins.lowest[bin], present->values[i]);
    bins.highest[bin] = std::max(bins.highest[bin], present->values[i]);
  }
  return bins;
}

double log_choose(double n, double k) {
  int sign = 0;  // The plain lgamma would write this to a global.
  return lgamma_r(n + 1, &sign) - lgamma_r(k + 1, &sign) - lgamma_r(n - k + 1, &sign);
}

// The hypergeometric tail on the side where the count lies.
double log_tail(Counts inside, const Counts& all) {
  if (inside.missing * all.rows < all.missing * inside.rows) {
    inside = {all.rows - inside.rows, all.missing - inside.missing};
  }
  const double present = all.rows - all.missing;
  double total = 1;
  double term = 1;
  for (std::size_t step = 0; term > 1e-9 * total; ++step) {
    const double k = inside.missing + step;
    term *= (all.missing - k) * (inside.rows - k) / ((k + 1) * (present - inside.rows + k + 1));
    total += term;
  }
  return log_choose(all.missing, inside.missing) +
         log_choose(present, inside.rows - inside.missing) - log_choose(all.rows, inside.rows) +
         std::log(total);
}

Contrast sharpest_contrast(const Column& incomplete, const Bins& bins, bool is_ordered) {
  const std::size_t count = bins.groups.count;
  std::vector<Counts> of_bin(count);
  Contrast best;
  for (std::size_t i = 0; i < bins.rows.size(); ++i) {
    const bool is_missing = !std::isfinite(incomplete.values[bins.rows[i]]);
    for (Counts* counts : {&of_bin[bins.groups.ids[i]], &best.all}) {
      counts->rows += 1;
      counts->missing += is_missing;
    }
  }
  const double log_tries = std::log(2.0 * (is_ordered ? count * (count + 1) / 2 : count));
  for (std::size_t first = 0; first < count; ++first) {
    Counts inside;
    for (std::size_t last = first; last < (is_ordered ? count : first + 1); ++last) {
      inside = {inside.rows + of_bin[last].rows, inside.missing + of_bin[last].missing};
      const double log_p = log_tail(inside, best.all) + log_tries;
      if (log_p < best.log_p) {
        best = {log_p, 0, bins.lowest[first], bins.highest[last], inside, best.all};
      }
    }
  }
  return best;
}

std::string message_of(const Column& incomplete, const Column& other, const Contrast& contrast) {
  const auto value_text = [&](double value) {
    return other.labels.empty() ? rounded_text(value, 6)
                                : in_quotes(other.labels[static_cast<std::size_t>(value)]);
  };
  const auto percent = [](double part, double whole) {
    return concat(rounded_text(100 * part / whole), "%");
  };
  const auto& [log_p, column, lowest, highest, inside, all] = contrast;
  return concat("whether ", in_quotes(incomplete.name), " is missing depends on ",
                in_quotes(other.name), ": it is missing in ", percent(inside.missing, inside.rows),
                " of the rows where that is ", value_text(lowest),
                lowest == highest ? "" : " to " + value_text(highest), " and in ",
                percent(all.missing - inside.missing, all.rows - inside.rows),
                " of the others, so dropping those rows can bias its tests");
}

}  // namespace

Findings check_missingness(const Table& table, const Context& context) {
  std::vector<std::size_t> incomplete;
  for (std::size_t j = 0; j < table.width(); ++j) {
    if (table[j].missing > 0) incomplete.push_back(j);
  }
  if (incomplete.empty()) return {};
  std::vector<Contrast> sharpest(incomplete.size());
  for (std::size_t other = 0; other < table.width(); ++other) {
    const Bins bins = bins_of(table, other);
    parallel_for(context, incomplete.size(), [&](std::size_t k) {
      if (incomplete[k] == other) return;
      Contrast contrast =
          sharpest_contrast(table[incomplete[k]], bins, !table[other].is_categorical());
      contrast.column = other;
      if (contrast.log_p < sharpest[k].log_p) sharpest[k] = contrast;
    });
  }
  const double log_level = std::log(kFalseAlarmRate / (incomplete.size() * (table.width() - 1.0)));
  Findings findings;
  for (std::size_t k = 0; k < incomplete.size(); ++k) {
    if (sharpest[k].log_p >= std::min(log_level, 0.0)) continue;
    const Column& column = table[incomplete[k]];
    findings.push_back(
        {"missingness", column.name, message_of(column, table[sharpest[k].column], sharpest[k])});
  }
  return findings;
}

}  // namespace causant
