#include "dependence/all_pairs.hpp"

#include <array>

#include "base/parallel.hpp"
#include "dependence/relate.hpp"
#include "dependence/within_groups.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kPanelWidth = 512;
constexpr std::size_t kBlockRows = 384;

struct Prepared {
  std::size_t column;
  Table table;
  std::unique_ptr<Variable> variable;  // Null for a constant or incomplete column.
  Table groups = {};                   // On the same rows.

  std::size_t width() const {
    return variable && variable->features() ? variable->features()->columns() : 0;
  }
};

// Neighbouring columns whose features enter one matrix product.
struct Panel {
  std::span<const Prepared> members;
  std::size_t width = 0;

  void stack(std::size_t begin, View block) const {
    std::size_t start = 0;
    for (const Prepared& member : members) {
      if (member.width() == 0) continue;
      copy(member.variable->features()->view().row_range(begin, begin + block.rows),
           block.column_range(start, start + member.width()));
      start += member.width();
    }
  }
};

std::vector<Panel> panels_of(std::span<const Prepared> group) {
  std::vector<Panel> panels;
  for (const Prepared& member : group) {
    if (panels.empty() || panels.back().width + member.width() > kPanelWidth)
      panels.push_back({{&member, 0}});
    Panel& panel = panels.back();
    panel.members = {panel.members.data(), panel.members.size() + 1};
    panel.width += member.width();
  }
  return panels;
}

class PairTester {
 public:
  PairTester(const Table& table, const Table& groups, const Measure& measure,
             const NullChoice& null, const PairSink& sink, const Context& context)
      : table_(table),
        groups_(groups),
        measure_(measure),
        null_(null),
        sink_(sink),
        context_(context) {}

  // Prepares columns from the front of `columns`, as many as a third of the memory holds.
  std::vector<Prepared> take_group(Columns& columns) const {
    const double budget = context_.memory_budget() / 3;
    const auto wave =
        static_cast<std::size_t>(std::clamp(budget / 2048 / table_.rows(), 1.0, 64.0));
    std::vector<Prepared> group;
    for (double bytes = 0; !columns.empty() && bytes < budget;) {
      const std::size_t first = group.size();
      group.resize(first + std::min(wave, columns.size()));
      parallel_for(context_, group.size() - first,
                   [&](std::size_t k) { group[first + k] = prepare(columns[k]); });
      for (const Prepared& made : std::span(group).subspan(first)) {
        if (!made.variable) continue;
        bytes += made.variable->bytes();
        sink_.column(made.column, *made.variable);
      }
      columns = columns.subspan(group.size() - first);
    }
    return group;
  }

  // Each of `left` with each of `right`, or every two of them if they are one group. What a
  // matrix product does not settle is left to a second loop, which shares it out more evenly.
  void test_groups(std::span<const Prepared> left, std::span<const Prepared> right) const {
    const std::vector<Panel> rows = panels_of(left);
    const std::vector<Panel> columns = panels_of(right);
    std::vector<std::array<const Panel*, 2>> tasks;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = left.data() == right.data() ? i : 0; j < columns.size(); ++j)
        tasks.push_back({&rows[i], &columns[j]});
    }
    std::vector<Pending> left_over(tasks.size());
    parallel_for(
        context_, tasks.size(),
        [&](std::size_t k) { left_over[k] = test_panels(*tasks[k][0], *tasks[k][1]); },
        "screening");
    Pending pending;
    for (const Pending& part : left_over) pending.insert(pending.end(), part.begin(), part.end());
    parallel_for(
        context_, pending.size(),
        [&](std::size_t k) { test_alone(*pending[k][0], *pending[k][1]); }, "screening");
  }

 private:
  using Pending = std::vector<std::array<const Prepared*, 2>>;

  Prepared prepare(std::size_t column) const {
    Prepared prepared{column, table_.select({&column, 1}), nullptr, groups_};
    if (table_[column].missing > 0) return prepared;
    prepared.table = centred_within(groups_, prepared.table);
    if (!prepared.table.is_constant())
      prepared.variable = measure_.prepare(prepared.table, Side::either, Purpose::test, context_);
    return prepared;
  }

  Matrix panel_product(const Panel& left, const Panel& right) const {
    const bool is_same = left.members.data() == right.members.data();
    Matrix total(left.width, right.width, 0.0);
    Matrix left_block(kBlockRows, left.width);
    Matrix right_block(kBlockRows, is_same ? 0 : right.width);
    for (std::size_t begin = 0; !total.cells().empty() && begin < table_.rows();
         begin += kBlockRows) {
      context_.check_cancel();
      const std::size_t count = std::min(kBlockRows, table_.rows() - begin);
      const View a = left_block.view().row_range(0, count);
      left.stack(begin, a);
      if (is_same) {
        add_scaled(cross_product(a).cells(), 1, total.cells());
      } else {
        const View b = right_block.view().row_range(0, count);
        right.stack(begin, b);
        multiply(a, Op::transposed, b, Op::plain, total, 1, 1);
      }
    }
    return total;
  }

  Pending test_panels(const Panel& left, const Panel& right) const {
    const Matrix products = panel_product(left, right);
    const bool is_same = left.members.data() == right.members.data();
    Pending pending;
    std::size_t top = 0;
    for (const Prepared& x : left.members) {
      context_.check_cancel();
      const ConstView strip = products.view().row_range(top, top + x.width());
      top += x.width();
      std::size_t start = 0;
      for (const Prepared& y : right.members) {
        const ConstView cross = strip.column_range(start, start + y.width());
        start += y.width();
        if (is_same && &y < &x) continue;
        if (x.width() > 0 && y.width() > 0) {
          const auto pair = measure_.pair(*x.variable, *y.variable, &cross, context_);
          if (&x == &y || !null_.permutes(*pair, table_.rows())) {
            report(x, y, *pair);
            continue;
          }
        }
        pending.push_back({&x, &y});
      }
    }
    return pending;
  }

  void test_alone(const Prepared& x, const Prepared& y) const {
    if (x.variable && y.variable)
      return report(x, y, *measure_.pair(*x.variable, *y.variable, nullptr, context_));
    const Array<Row> rows = side_by_side(x.table, y.table).complete_rows();
    if (rows.size() < fewest_test_rows(measure_)) return report_fixed(x, y, rows.size(), nullptr);
    const Table groups = groups_.take_rows(rows);
    const auto on_rows = [&](std::size_t column) {
      return Prepared{column, centred_within(groups, table_.select({&column, 1}).take_rows(rows)),
                      nullptr, groups};
    };
    std::array<Prepared, 2> cut = {on_rows(x.column), on_rows(y.column)};
    if (cut[0].table.is_constant() || cut[1].table.is_constant()) {
      const Outcome nothing;
      return report_fixed(x, y, rows.size(), &nothing);
    }
    for (Prepared& each : cut)
      each.variable = measure_.prepare(each.table, Side::either, Purpose::test, context_);
    report(cut[0], cut[1], *measure_.pair(*cut[0].variable, *cut[1].variable, nullptr, context_));
  }

  bool has_reverse(const Prepared& x, const Prepared& y) const {
    return !measure_.is_symmetric() && x.column != y.column;
  }

  // An outcome that holds in both directions.
  void report_fixed(const Prepared& x, const Prepared& y, std::size_t rows,
                    const Outcome* outcome) const {
    sink_.pair(x.column, y.column, rows, outcome);
    if (has_reverse(x, y)) sink_.pair(y.column, x.column, rows, outcome);
  }

  void report(const Prepared& x, const Prepared& y, const Pair& pair) const {
    report_direction(x, y, pair);
    if (has_reverse(x, y))
      report_direction(y, x, *measure_.pair(*y.variable, *x.variable, nullptr, context_));
  }

  void report_direction(const Prepared& x, const Prepared& y, const Pair& pair) const {
    const Outcome outcome = x.column == y.column
                                ? Outcome{null_.statistic(pair), pair.effect()}
                                : null_.judge(pair, x.table, y.table, context_, x.groups);
    sink_.pair(x.column, y.column, x.table.rows(), &outcome);
  }

  const Table& table_;
  const Table& groups_;
  const Measure& measure_;
  const NullChoice& null_;
  const PairSink& sink_;
  const Context& context_;
};

}  // namespace

std::size_t fewest_test_rows(const Measure& measure) {
  return std::max(kFewestTestRows, measure.fewest_rows());
}

void test_all_pairs(const Table& table, const Table& groups, Columns columns,
                    std::optional<std::size_t> target, const Measure& measure,
                    const NullChoice& null, const PairSink& sink, const Context& context) {
  const PairTester tester(table, groups, measure, null, sink, context);
  for (Columns firsts = target ? Columns(&*target, 1) : columns; !firsts.empty();) {
    const std::vector<Prepared> group = tester.take_group(firsts);
    if (!target) tester.test_groups(group, group);
    for (Columns rest = target ? columns : firsts; !rest.empty();)
      tester.test_groups(group, tester.take_group(rest));
  }
}

}  // namespace causant
