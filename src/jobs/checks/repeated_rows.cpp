// Few-valued tables repeat rows by chance, more so when their columns are dependent. But where
// chance makes a row twice it also makes rows that differ from it in one cell; copying does not.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "jobs/checks/checks.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

// Below this share of the rows, repeats hardly move a p-value.
constexpr double kLeastShare = 0.01;
// This many counts are not all even by chance.
constexpr std::size_t kRowsForCommonFactor = 12;
// Fewer columns than this are often one quantity and what is computed from it.
constexpr std::size_t kFewestSharedColumns = 4;
constexpr std::size_t kPartsTried = 3;
constexpr std::size_t kColumnsNamed = 8;

struct DistinctRow {
  std::uint64_t hash;
  Row first;
  std::size_t copies;
};

// SplitMix64's finaliser. A row's hash is the sum over its cells, so one cell can be taken out.
std::uint64_t cell_hash(std::size_t column, std::uint32_t id) {
  std::uint64_t bits = ((column << 32) + id + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

struct Census {
  std::vector<DistinctRow> rows;
  // That two rows are equal, if the columns were independent.
  double match_probability = 1;
};

Census take_census(const Table& table, const Context& context) {
  Census census;
  std::vector<std::pair<std::uint64_t, Row>> hashes(table.rows());
  for (Row row = 0; row < table.rows(); ++row) hashes[row].second = row;
  for (std::size_t j = 0; j < table.width(); ++j) {
    context.check_cancel();
    const Grouping groups = group_by_value(table[j].values);
    for (auto& [hash, row] : hashes) hash += cell_hash(j, groups.ids[row]);
    census.match_probability *= groups.match_probability();
  }
  std::sort(hashes.begin(), hashes.end());
  for (const auto& [hash, row] : hashes) {
    if (census.rows.empty() || census.rows.back().hash != hash)
      census.rows.push_back({hash, row, 0});
    ++census.rows.back().copies;
  }
  return census;
}

// Whether most of the rows that repeat have no other row one cell away.
bool are_repeats_isolated(const Table& table, std::span<const DistinctRow> rows,
                          const Context& context) {
  std::vector<bool> has_near_miss(rows.size());
  std::vector<std::pair<std::uint64_t, std::size_t>> rest(rows.size());
  for (std::size_t j = 0; j < table.width(); ++j) {
    context.check_cancel();
    const Grouping groups = group_by_value(table[j].values);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      rest[k] = {rows[k].hash - cell_hash(j, groups.ids[rows[k].first]), k};
    }
    std::sort(rest.begin(), rest.end());
    for (std::size_t k = 1; k < rest.size(); ++k) {
      if (rest[k].first != rest[k - 1].first) continue;
      has_near_miss[rest[k].second] = has_near_miss[rest[k - 1].second] = true;
    }
  }
  std::int64_t majority = 0;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (rows[k].copies > 1) majority += has_near_miss[k] ? -1 : 1;
  }
  return majority > 0;
}

Findings find_copied_rows(const Table& table, const Context& context) {
  const Census census = take_census(table, context);
  const double n = table.rows();
  const std::size_t repeats = table.rows() - census.rows.size();
  if (repeats < std::max(2.0, kLeastShare * n)) return {};

  std::size_t common_factor = 0;
  for (const DistinctRow& row : census.rows) common_factor = std::gcd(common_factor, row.copies);
  const bool is_stacked = common_factor > 1 && census.rows.size() >= kRowsForCommonFactor;
  // n draws from 1 / match equally likely rows leave this many distinct.
  const double match = std::max(census.match_probability, 1e-30);
  const double chance_repeats = n + std::expm1(n * std::log1p(-match)) / match;
  if (!is_stacked &&
      (repeats <= 2 * chance_repeats + 1 || !are_repeats_isolated(table, census.rows, context))) {
    return {};
  }
  return {{"repeated_rows", "",
           concat(repeats, " of the ", table.rows(),
                  " rows repeat an earlier row, more than chance explains; if they are copies, the "
                  "p-values are too small")}};
}

struct Variety {
  std::size_t column;
  double match_probability;
  bool is_many_valued;
  std::map<std::size_t, double> values_by_count;  // How many values occur once, twice and so on.
};

// The expected number of distinct pairs of values in n rows, were the two columns independent.
double distinct_pairs_by_chance(const Variety& a, const Variety& b, double n) {
  double distinct = 0;
  for (const auto& [a_count, a_values] : a.values_by_count) {
    for (const auto& [b_count, b_values] : b.values_by_count) {
      distinct -= a_values * b_values * std::expm1(n * std::log1p(-(a_count / n) * (b_count / n)));
    }
  }
  return distinct;
}

// The columns that are left when the most varied have gone.
struct Part {
  std::size_t width;
  std::size_t distinct_rows;
  std::size_t split_by_next;  // The distinct rows that one more column would add.
};

std::vector<Variety> least_varied_first(const Table& table, const Context& context) {
  std::vector<Variety> columns;
  for (std::size_t j = 0; j < table.width(); ++j) {
    context.check_cancel();
    const Grouping groups = group_by_value(table[j].values);
    columns.push_back({j, groups.match_probability(), is_many_valued(table[j], groups)});
    for (const std::size_t count : groups.sizes()) ++columns.back().values_by_count[count];
  }
  std::ranges::stable_sort(columns, std::greater(), &Variety::match_probability);
  return columns;
}

// Those that repeat far more than their two most varied columns would by chance. The rest cannot
// count towards chance, since they may be computed from those two.
std::vector<Part> suspect_parts(const Table& table, std::span<const Variety> columns,
                                const Context& context) {
  const double n = table.rows();
  std::vector<Part> parts;
  Grouping rows{Array<std::uint32_t>(table.rows(), 0), 1};
  std::size_t many_valued = 0;
  for (std::size_t k = 0; k < columns.size() && rows.count < (1 - kLeastShare) * n; ++k) {
    context.check_cancel();
    const std::size_t distinct = rows.count;
    refine(rows, group_by_value(table[columns[k].column].values));
    compact(rows);
    if (many_valued >= kFewestSharedColumns) {
      const double by_chance = distinct_pairs_by_chance(columns[k - 1], columns[k - 2], n);
      if (n - distinct > 2 * (n - by_chance) + 1 || 2 * distinct < by_chance) {
        parts.push_back({k, distinct, rows.count - distinct});
      }
    }
    many_valued += columns[k].is_many_valued;
  }
  return parts;
}

// Copies under new identifiers, or rows that were each given the readings of their town or station.
Findings find_copied_parts(const Table& table, const Context& context) {
  const std::vector<Variety> columns = least_varied_first(table, context);
  std::vector<Part> parts = suspect_parts(table, columns, context);
  std::ranges::stable_sort(parts, std::greater(), &Part::split_by_next);
  parts.resize(std::min(parts.size(), kPartsTried));
  for (const Part& part : parts) {
    if (part.split_by_next < std::max(2.0, kLeastShare * table.rows())) break;
    std::vector<std::size_t> chosen;
    for (std::size_t k = part.width; k-- > 0;) chosen.push_back(columns[k].column);
    const Table shared = table.select(chosen);
    if (!are_repeats_isolated(shared, take_census(shared, context).rows, context)) continue;
    return {{"repeated_rows", "",
             concat("in ", named_briefly(shared.names(), kColumnsNamed), ", ",
                    table.rows() - part.distinct_rows, " of the ", table.rows(),
                    " rows repeat an earlier row, more than chance explains; if they share one "
                    "reading, the p-values of those columns are too small")}};
  }
  return {};
}

}  // namespace

Findings check_repeated_rows(const Table& table, const Context& context) {
  const Findings whole = find_copied_rows(table, context);
  return whole.empty() ? find_copied_parts(table, context) : whole;
}

}  // namespace causant
