#include "causal/sem/basis.hpp"

#include <numeric>

#include "base/model/checks.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sem {
namespace {

constexpr std::size_t kBasisBlockRows = 520;
constexpr std::size_t kMostSurfaceBumps = 150;

}  // namespace

Basis::Basis(const Table& table) : inputs_(table, Scaling::standardise) { set_prior(); }

Basis::Basis(const Table& table, std::size_t straight, std::size_t most, const Context& context)
    : inputs_(table, Scaling::standardise) {
  const std::span<const InputColumn> columns = std::span(inputs_.columns()).subspan(straight);
  std::vector<std::pair<std::size_t, Array<double>>> curves;
  for (std::size_t j = straight; j < table.width(); ++j) {
    const InputColumn& column = inputs_.columns()[j];
    if (column.is_categorical()) continue;
    Array<double> sorted = table[j].values;
    shift_and_scale(sorted, -column.centre, column.scale);
    sort_values(sorted);
    if (*std::ranges::upper_bound(sorted.begin(), sorted.end() - 1, sorted.front()) < sorted.back())
      curves.emplace_back(column.first, std::move(sorted));
  }
  const auto room = [&] { return most - std::min(most, size()); };
  const auto add_curves = [&](std::size_t count) {
    for (const auto& [number, sorted] : curves) add_curve(number, sorted, count);
  };
  add_curves(5);
  add_products(columns, room() / 2);
  if (12 * curves.size() <= room()) add_curves(12);
  if (columns.size() > 1 && room() >= 10)
    add_surface(table, straight, std::min(room(), kMostSurfaceBumps), context);
  if (30 * curves.size() <= room()) add_curves(30);
  set_prior();
}

// The centres lie midway between equal steps and equal counts, so that neither a clump nor a long
// tail goes without.
void Basis::add_curve(std::size_t number, std::span<const double> sorted, std::size_t count) {
  const std::size_t outliers = sorted.size() / 200;
  std::span<const double> bulk = sorted.subspan(outliers, sorted.size() - 2 * outliers);
  if (bulk.front() == bulk.back()) bulk = sorted;
  Bumps& bumps = bumps_.emplace_back(Bumps{{static_cast<std::int32_t>(number)}});
  for (std::size_t k = 0; k < count; ++k) {
    bumps.centres.push_back(0.5 * bulk[k * (bulk.size() - 1) / (count - 1)] +
                            0.5 * std::lerp(bulk.front(), bulk.back(), k / (count - 1.0)));
  }
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t low = k - (k > 0);
    const std::size_t high = k + (k + 1 < count);
    bumps.widths.push_back(
        std::max((bumps.centres[high] - bumps.centres[low]) / (high - low), 1e-9));
  }
}

// All products if there is room, and otherwise the squares.
void Basis::add_products(std::span<const InputColumn> columns, std::size_t room) {
  std::size_t numbers = 0;
  for (const InputColumn& column : columns) numbers += column.width();
  const bool has_room = numbers * (numbers + 1) / 2 <= room;
  for (const InputColumn& left : columns) {
    for (const InputColumn& right : columns) {
      if (&left == &right ? left.is_categorical() : &left > &right || !has_room) continue;
      for (std::size_t k = 0; k < left.width() * right.width(); ++k) {
        products_.push_back(left.first + k / right.width());
        products_.push_back(right.first + k % right.width());
      }
    }
  }
}

void Basis::add_surface(const Table& table, std::size_t straight, std::size_t count,
                        const Context& context) {
  const Table centres =
      table.take_rows(RandomStream(context.seed(), "sem centres").subset(table.rows(), count));
  const Matrix numbers = inputs_.numbers(centres, context);
  Bumps& bumps = bumps_.emplace_back();
  bumps.numbers.resize(inputs_.width() - inputs_.columns()[straight].first);
  std::iota(bumps.numbers.begin(), bumps.numbers.end(), inputs_.columns()[straight].first);
  for (std::size_t i = 0; i < numbers.rows(); ++i) {
    for (const std::int32_t number : bumps.numbers) bumps.centres.push_back(numbers(i, number));
  }
  bumps.widths.assign(numbers.rows(), 0.65 * std::sqrt(table.width() - straight));
}

void Basis::set_prior() {
  std::vector<std::size_t> owners;
  for (const InputColumn& column : inputs_.columns()) {
    for (std::size_t k = 0; k < column.width(); ++k) prior_.add(10, k == 0);
    owners.resize(prior_.size(), column.first);
  }
  for (std::size_t k = 0; k < products_.size(); k += 2) {
    prior_.add(0.1, k == 0 || owners[products_[k]] != owners[products_[k - 2]] ||
                        owners[products_[k + 1]] != owners[products_[k - 1]]);
  }
  for (const Bumps& bumps : bumps_) {
    for (std::size_t k = 0; k < bumps.widths.size(); ++k) prior_.add(0.3, k == 0);
  }
}

std::size_t Basis::size() const {
  std::size_t count = inputs_.width() + products_.size() / 2;
  for (const Bumps& bumps : bumps_) count += bumps.widths.size();
  return count;
}

void Basis::fill(const Table& table, std::size_t begin, View block) const {
  std::size_t next = inputs_.width();
  inputs_.fill(table, begin, block.column_range(0, next));
  for (std::size_t k = 0; k < products_.size(); k += 2)
    multiply_elements(block.column(products_[k]), block.column(products_[k + 1]),
                      block.column(next++));
  for (const Bumps& bumps : bumps_) {
    const double* centre = bumps.centres.data();
    for (const double width : bumps.widths) {
      const std::span<double> term = block.column(next++);
      std::ranges::fill(term, 0.0);
      for (const std::int32_t number : bumps.numbers) {
        const double* values = block.column(number).data();
        const double middle = *centre++;
        for (std::size_t i = 0; i < term.size(); ++i)
          term[i] += (values[i] - middle) * (values[i] - middle);
      }
      shift_and_scale(term, 0, -0.5 / (width * width));
      exp_of_negatives(term);
    }
  }
}

Matrix Basis::project(const Table& table, ConstView weights, const Context& context) const {
  Matrix sums(table.rows(), weights.columns, 0.0);
  parallel_blocks(context, table.rows(), kBasisBlockRows, [&](std::size_t begin, std::size_t end) {
    Matrix terms(end - begin, size());
    fill(table, begin, terms);
    for (std::size_t k = 0; k < weights.columns; ++k) {
      for (std::size_t j = 0; j < weights.rows; ++j)
        add_scaled(terms.column(j), weights(j, k), sums.view().row_range(begin, end).column(k));
    }
  });
  return sums;
}

Fields Basis::save() const {
  std::vector<Fields> parts;
  for (const Bumps& bumps : bumps_) {
    Fields& part = parts.emplace_back();
    part.set("numbers", bumps.numbers);
    part.set("centres", bumps.centres);
    part.set("widths", bumps.widths);
  }
  Fields saved;
  saved.set("inputs", std::vector{inputs_.save()});
  saved.set("products", products_);
  saved.set("bumps", std::move(parts));
  return saved;
}

Basis::Basis(const Fields& saved) : inputs_(saved.part("inputs")) {
  const auto numbers_in = [&](const Fields& fields, std::string_view key) {
    const auto& numbers = fields.get<std::vector<std::int32_t>>(key);
    if (std::ranges::any_of(numbers, [&](std::size_t number) { return number >= inputs_.width(); }))
      fail_damaged(in_quotes(key), " names an input that does not exist");
    return numbers;
  };
  products_ = numbers_in(saved, "products");
  if (products_.size() % 2 != 0) fail_damaged("a product lacks a factor");
  for (const Fields& part : saved.parts("bumps")) {
    Bumps& bumps = bumps_.emplace_back(Bumps{numbers_in(part, "numbers")});
    bumps.widths = part.numbers<double>("widths");
    require_between(bumps.widths, 1e-100, 1e100, "widths");
    bumps.centres = part.numbers<double>("centres", bumps.widths.size() * bumps.numbers.size());
  }
}

Table in_value_order(const Table& table) {
  return table.take_rows(row_order(sorted_by_name(table)));
}

}  // namespace causant::sem
