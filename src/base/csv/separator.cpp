#include <algorithm>
#include <array>
#include <map>

#include "base/csv/cells.hpp"
#include "base/csv/layout.hpp"
#include "base/limits.hpp"

namespace causant::csv {
namespace {

constexpr std::array kSeparators = {'\t', ';', ',', '|', ' '};

std::span<const Record> later_half(std::span<const Record> records) {
  return records.subspan(records.size() / 2);
}

double share_of_width(std::span<const Record> records, std::size_t width) {
  const auto fits = [&](const Record& record) { return record.cells.size() == width; };
  return std::count_if(records.begin(), records.end(), fits) / static_cast<double>(records.size());
}

// A wrong separator cuts through values, or leaves them joined.
double share_of_values(std::span<const Record> records) {
  double values = 0;
  double cells = 0;
  for (const Record& record : records) {
    for (const std::string& cell : record.cells) {
      cells += !is_missing_word(cell);
      values += is_value(cell);
    }
  }
  return values / std::max(cells, 1.0);
}

struct Fit {
  char separator = ',';
  std::size_t width = 0;
  double values = 0;
  double score = 0;
};

Fit fit_of(std::span<const Line> head, char separator) {
  const std::vector<Record> records = sample_records(head, separator);
  const std::size_t width = usual_width(records);
  if (width < 2) return {};
  const double values = share_of_values(later_half(records));
  const double regular = share_of_width(records, width);
  // Spaces also occur within labels, as in "Room 12".
  return {separator, width, values,
          separator == ' ' && values <= 0.5 ? regular / 2 : regular + values};
}

}  // namespace

std::size_t usual_width(std::span<const Record> records) {
  std::map<std::size_t, std::size_t> counts;
  for (const Record& record : later_half(records)) ++counts[record.cells.size()];
  std::size_t usual = 0;
  std::size_t most = 0;
  for (const auto& [width, count] : counts) {
    // Between equals, the first record decides, and otherwise the wider.
    const std::size_t score = 2 * count + (records.front().cells.size() == width && width > 1);
    if (score >= most) std::tie(usual, most) = std::pair(width, score);
  }
  return usual;
}

char find_separator(std::span<const Line> head) {
  Fit best;
  for (const char separator : kSeparators) {
    const Fit fit = fit_of(head, separator);
    // Spaces that give the same cells can have won only by the words of a title.
    if (separator == ' ' && fit.width == best.width && fit.values <= best.values) continue;
    if (fit.score > best.score) best = fit;
  }
  if (best.score > 0 || head.empty() || head[0].text.size() < limits::kColumns.most)
    return best.separator;
  // So long a line has passed a limit. Its likeliest separator lets the reader say which.
  return std::ranges::max(
      kSeparators, {}, [&](char separator) { return std::ranges::count(head[0].text, separator); });
}

}  // namespace causant::csv
