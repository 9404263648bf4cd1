// A code for "missing" is a column's lowest or highest value, occurs more than once, and stands
// apart from the others. The more it looks like a code, the smaller the gap that it needs.
#include <algorithm>
#include <cmath>

#include "jobs/checks/checks.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

// With fewer values than this, 0 and -1 are ordinary levels.
constexpr std::size_t kManyValues = 11;
// The gap is compared with the mean of the next few.
constexpr std::size_t kSpacings = 5;
constexpr double kWideGap = 4;
constexpr double kHugeGap = 10;  // In ranges of the other values.

struct Level {
  double value;
  std::size_t count;
};

bool is_nines(double value) {
  const std::string digits = to_text(std::abs(value));
  return digits.front() == '9' && digits.find_first_not_of("9.") == std::string::npos;
}

// The levels start with the suspect, and move away from it.
bool starts_with_code(std::span<const Level> levels) {
  if (levels.size() < 4 || levels[0].count < 2) return false;
  const double code = levels[0].value;
  const double next = levels[1].value;
  const std::size_t spacings = std::min(kSpacings, levels.size() - 2);
  const double gap = std::abs(next - code);
  const bool is_apart = gap * spacings >= kWideGap * std::abs(levels[1 + spacings].value - next);
  const bool has_many = levels.size() >= kManyValues;
  if (has_many && gap > kHugeGap * std::abs(levels.back().value - next)) return true;
  if (has_many && code < 0 && next >= 0 && (code == -1 || is_nines(code))) return true;
  // Where the next values pile up higher still, a pile at zero is nothing odd.
  const bool is_spike = levels[0].count > std::max<std::size_t>(levels[1].count, 2);
  return is_apart && (is_nines(code) || (has_many && code == 0 && is_spike));
}

std::string spike_message(const std::string& name, std::span<const Level> levels) {
  const auto [code, count] = levels.front();
  const std::string declaration = concat(name, "=", code);
  const bool suits_a_shell = name.find_first_of(" ()[]#%$&") == std::string::npos;
  return concat("column ", in_quotes(name), " has a spike at ", code, " (", count,
                " rows; the nearest other value is ", levels[1].value, "); if that means missing",
                code == 0 ? " and not a true zero" : "",
                ", say na=", suits_a_shell ? declaration : in_quotes(declaration));
}

}  // namespace

Findings check_missing_codes(const Table& table, const Context& context) {
  Findings findings;
  for (const ColumnPtr& column : table.columns()) {
    context.check_cancel();
    if (!column->labels.empty()) continue;
    Array<double> values = column->values;
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    sort_values(values);
    std::vector<Level> levels;
    for_each_run(values, [&](std::size_t begin, std::size_t end) {
      levels.push_back({values[begin] + 0.0, end - begin});
    });
    for (int side = 0; side < 2; ++side, std::reverse(levels.begin(), levels.end())) {
      if (!starts_with_code(levels)) continue;
      findings.push_back({"missing_code", column->name, spike_message(column->name, levels)});
    }
  }
  return findings;
}

}  // namespace causant
