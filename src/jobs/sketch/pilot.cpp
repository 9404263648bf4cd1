#include "jobs/sketch/pilot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace causant::sketches {
namespace {

constexpr std::size_t kCounters = std::size_t{1} << 22;
// So many occurrences of a row stand or fall together.
constexpr std::uint32_t kAlike = 16;
constexpr std::size_t kMostParts = 16;

std::uint64_t text_hash(std::string_view text) {
  std::uint64_t hash = text.size();
  for (const unsigned char byte : text) hash = mixed(hash + byte + 1);
  return hash;
}

// Without the labels that do not occur, of which identifiers would pile up.
ColumnPtr with_used_labels(const ColumnPtr& column) {
  if (!column->is_categorical()) return column;
  std::vector<std::optional<std::string_view>> cells(column->values.size());
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const double code = column->values[row];
    if (std::isfinite(code)) cells[row] = column->labels[static_cast<std::size_t>(code)];
  }
  return text_column(column->name, cells);
}

Table compactly_taken(const Table& table, std::span<const Row> rows) {
  std::vector<ColumnPtr> columns = table.take_rows(rows).columns();
  for (ColumnPtr& column : columns) column = with_used_labels(column);
  return Table(std::move(columns));
}

// A reader cannot tell a column's kind until it has seen a value.
Table joined(std::vector<Table> parts) {
  for (std::size_t j = 0; j < parts[0].width(); ++j) {
    const auto shown = std::ranges::find_if(
        parts, [&](const Table& part) { return part[j].missing < part.rows(); });
    if (shown == parts.end()) continue;
    const ColumnPtr model = shown->columns()[j];
    for (Table& part : parts) {
      if (part[j].kind == model->kind || part[j].missing < part.rows()) continue;
      std::vector<ColumnPtr> columns = part.columns();
      columns[j] = finish_column({model->name, model->kind, part[j].values, model->labels, {}});
      part = Table(std::move(columns));
    }
  }
  return stacked(parts);
}

}  // namespace

Array<std::uint64_t> row_hashes(const Table& table) {
  Array<std::uint64_t> hashes(table.rows(), 0);
  for (const ColumnPtr& column : table.columns()) {
    const std::uint64_t salt = text_hash(column->name);
    std::vector<std::uint64_t> of_label(column->labels.size());
    std::ranges::transform(column->labels, of_label.begin(), text_hash);
    for (std::size_t row = 0; row < hashes.size(); ++row) {
      const double value = column->values[row];
      if (!std::isfinite(value)) continue;
      hashes[row] += mixed(salt + (of_label.empty() ? std::bit_cast<std::uint64_t>(value + 0.0)
                                                    : of_label[static_cast<std::size_t>(value)]));
    }
  }
  return hashes;
}

void Pilot::add(const Table& batch) {
  if (occurrences_.empty()) {
    parts_.push_back(batch);
    held_ += batch.rows();
    if (held_ <= most_rows_) return;
    occurrences_.resize(kCounters);
    held_ = 0;
    for (const Table& part : std::exchange(parts_, {})) admit(part);
  } else {
    admit(batch);
  }
}

void Pilot::admit(const Table& batch) {
  const std::uint64_t salt = mixed(seed_ + 1);
  Array<std::uint64_t> keys = row_hashes(batch);
  for (std::uint64_t& key : keys) {
    const std::uint32_t occurrence = occurrences_[key % kCounters]++;
    key = mixed(mixed(key + salt) + (occurrence < kAlike ? 0 : occurrence));
  }
  if (keys.size() > most_rows_) {
    Array<std::uint64_t> ranked = keys;
    std::ranges::nth_element(ranked, ranked.begin() + most_rows_);
    highest_key_ = std::min(highest_key_, ranked[most_rows_]);
  }
  Array<Row> rows;
  for (std::size_t row = 0; row < keys.size(); ++row) {
    if (keys[row] > highest_key_) continue;
    rows.push_back(row);
    keys_.push_back(keys[row]);
  }
  if (!rows.empty()) parts_.push_back(compactly_taken(batch, rows));
  held_ += rows.size();
  if (held_ > most_rows_ + most_rows_ / 2) thin();
  // Late batches give a few rows each, and such small parts would pile up and fragment the heap.
  if (parts_.size() > kMostParts) parts_ = {joined(std::move(parts_))};
}

void Pilot::thin() {
  Array<Row> rows(held_);
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, {}, [&](Row row) { return keys_[row]; });
  rows.resize(most_rows_);
  std::vector<std::uint64_t> keys(most_rows_);
  for (std::size_t k = 0; k < most_rows_; ++k) keys[k] = keys_[rows[k]];
  keys_ = std::move(keys);
  highest_key_ = keys_.back();
  held_ = most_rows_;
  parts_ = {compactly_taken(joined(std::move(parts_)), rows)};
}

Table Pilot::rows() {
  if (held_ > most_rows_) thin();
  if (parts_.empty()) return {};
  return parts_.size() == 1 ? parts_[0] : joined(parts_);
}

}  // namespace causant::sketches
