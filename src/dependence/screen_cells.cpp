#include "dependence/screen_cells.hpp"

#include <algorithm>

#include "base/records.hpp"
#include "dependence/corrections.hpp"

namespace causant {

ScreenCells::ScreenCells(std::vector<std::string> names, std::optional<std::size_t> target,
                         bool is_symmetric)
    : names_(std::move(names)), target_(target), directions_(is_symmetric ? 1 : 2) {
  cells_.resize(directions_ * (target ? names_.size() : names_.size() * (names_.size() + 1) / 2));
}

void ScreenCells::set(std::uint32_t x, std::uint32_t y, std::int64_t rows, const Outcome* outcome) {
  const bool is_reversed = target_ ? y == *target_ : x > y;
  const std::size_t first = is_reversed ? y : x;
  const std::size_t second = is_reversed ? x : y;
  const std::size_t pair = target_ ? second : second * (second + 1) / 2 + first;
  Cell& cell = cells_[directions_ * pair + is_reversed];
  cell = {x, y, rows};
  if (!outcome) return;
  cell.value = outcome->statistic;
  cell.effect = outcome->effect;
  if (x == y) return;
  cell.p = outcome->tail.p;
  cell.log_p = outcome->tail.log_p;
  cell.null = outcome->null;
  cell.standardised = outcome->standardised;
}

void ScreenCells::correct(std::string_view correction) {
  std::vector<double> p_values;
  p_values.reserve(cells_.size());
  for (const Cell& cell : cells_) p_values.push_back(cell.p);
  const std::vector<double> adjusted = adjusted_p_values(p_values, correction);
  for (std::size_t k = 0; k < cells_.size(); ++k) cells_[k].q = adjusted[k];
}

void ScreenCells::correct(const FamilyMaximum& maximum) {
  for (Cell& cell : cells_) {
    if (cell.null) cell.q = std::max(cell.p, maximum.adjusted_p_value(cell.standardised));
  }
}

template <class T>
Grid<T> ScreenCells::grid(T Cell::*field) const {
  const std::size_t width = names_.size();
  Grid<T> grid{std::vector<T>(target_ ? width : width * width, Cell().*field), target_ ? 0 : width};
  for (const Cell& cell : cells_) {
    if (cell.rows == 0) continue;
    const auto fill = [&](std::size_t x, std::size_t y) {
      if (!target_ || y == *target_) grid.cells[target_ ? x : x * width + y] = cell.*field;
    };
    fill(cell.x, cell.y);
    if (directions_ == 1) fill(cell.y, cell.x);
  }
  return grid;
}

void ScreenCells::write_pairs(Result& result) const {
  std::vector<const Cell*> ranked;
  for (const Cell& cell : cells_) {
    if (cell.null) ranked.push_back(&cell);
  }
  std::ranges::sort(ranked, {},
                    [](const Cell* cell) { return std::tuple(-cell->effect, cell->log_p, cell); });
  Result pairs;
  const auto list = [&](std::string_view key, const auto& field) {
    std::vector<std::decay_t<decltype(field(Cell()))>> values;
    values.reserve(ranked.size());
    for (const Cell* cell : ranked) values.push_back(field(*cell));
    pairs.set(key, std::move(values));
  };
  const auto list_and_grid = [&](std::string_view key, auto field) {
    list(key, [&](const Cell& cell) { return cell.*field; });
    result.set(key, grid(field));
  };
  list("x", [&](const Cell& cell) { return names_[cell.x]; });
  list("y", [&](const Cell& cell) { return names_[cell.y]; });
  list_and_grid("value", &Cell::value);
  list_and_grid("effect", &Cell::effect);
  list_and_grid("p_value", &Cell::p);
  list_and_grid("log_p_value", &Cell::log_p);
  list_and_grid("q_value", &Cell::q);
  list_and_grid("n", &Cell::rows);
  list("null", [](const Cell& cell) { return std::string(cell.null); });
  result.set_records("pairs", std::move(pairs));
}

void ScreenCells::write(std::span<const Result> columns, Result& result) const {
  for (const Result& column : columns) {
    for (const std::string& warning : column.warnings()) result.warn(warning);
  }
  result.set("names", names_);
  write_pairs(result);
  Result fields;
  fields.set("name", names_);
  const Result details = fields_of(columns);
  for (const auto& [key, value] : details.entries()) fields.set(key, value);
  result.set_records("columns", std::move(fields));
}

}  // namespace causant
