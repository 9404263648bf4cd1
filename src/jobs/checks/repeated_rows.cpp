// Few-valued tables repeat rows by chance, more so when their columns are dependent. But where
// chance makes a row twice it also makes rows that differ from it in one cell; copying does not.
#include <algorithm>
#include <cmath>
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

}  // namespace

Findings check_repeated_rows(const Table& table, const Context& context) {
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

}  // namespace causant
