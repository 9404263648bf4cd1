#include "density/multivariate/network_inference.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "density/multivariate/row_math.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

// The factors that bear on some wanted nodes once others are known.
class Weighting {
 public:
  Weighting(std::span<const Factor> factors, Positions known, const Positions& wanted)
      : known_(std::move(known)), is_known_(factors.size()), is_needed_(factors.size()) {
    for (const std::size_t node : known_) is_known_[node] = is_needed_[node] = true;
    for (const std::size_t node : wanted) is_needed_[node] = true;
    for (auto factor = factors.rbegin(); factor != factors.rend(); ++factor) {
      for (const std::size_t parent : factor->parents())
        is_needed_[parent] = is_needed_[parent] || is_needed_[factor->node()];
    }
    for (const Factor& factor : factors) {
      const auto is_free = [&](std::size_t node) { return !is_known_[node]; };
      if (is_free(factor.node())) {
        (is_needed_[factor.node()] ? drawn_ : later_).push_back(&factor);
      } else if (std::ranges::any_of(factor.parents(), is_free)) {
        weighing_.push_back(&factor);
      }
    }
  }

  // The free ancestors of the known and wanted nodes, and the other free nodes.
  const std::vector<const Factor*>& drawn() const { return drawn_; }
  const std::vector<const Factor*>& later() const { return later_; }

  void fix(View rows, ConstView values, std::size_t i) const {
    for (std::size_t k = 0; k < known_.size(); ++k)
      std::ranges::fill(rows.column(known_[k]), values(i, k));
  }
  // Draws a node from each column of uniforms, and writes each row's log weight.
  void run(View rows, ConstView uniforms, std::span<double> log_weights) const {
    for (std::size_t k = 0; k < drawn_.size(); ++k) drawn_[k]->draw(rows, uniforms.column(k));
    std::ranges::fill(log_weights, 0.0);
    for (const Factor* factor : weighing_) factor->add_log_densities(rows, log_weights);
  }

 private:
  Positions known_;
  std::vector<bool> is_known_, is_needed_;
  std::vector<const Factor*> drawn_, later_, weighing_;
};

// One uniform in each of `rows` equal strata, for each column.
Matrix latin_hypercube(std::size_t rows, const Weighting& weighting, std::size_t width,
                       const Context& context) {
  context.require_memory(8.0 * rows * (2 * width + 4), "weighted draws",
                         "lower the option 'draws'");
  Matrix uniforms(rows, weighting.drawn().size());
  Array<Row> strata(rows);
  for (std::size_t k = 0; k < uniforms.columns(); ++k) {
    context.check_cancel();
    RandomStream random(context.seed(), "strata", weighting.drawn()[k]->node());
    std::iota(strata.begin(), strata.end(), 0);
    random.shuffle(strata);
    for (std::size_t i = 0; i < rows; ++i) uniforms(i, k) = (strata[i] + random.uniform()) / rows;
  }
  return uniforms;
}

struct WeightedRows {
  Matrix rows;
  Array<double> shares;
  double effective_size = 0;

  // Given row i of the known values.
  WeightedRows(const Weighting& weighting, ConstView uniforms, std::size_t width, ConstView known,
               std::size_t i, const Context& context)
      : rows(uniforms.rows, width), shares(uniforms.rows) {
    weighting.fix(rows, known, i);
    parallel_blocks(context, rows.rows(), 4 * kRowsAtOnce, [&](std::size_t begin, std::size_t end) {
      weighting.run(rows.view().row_range(begin, end), uniforms.row_range(begin, end),
                    std::span(shares).subspan(begin, end - begin));
    });
    if (logs_to_shares(shares) > -HUGE_VAL) effective_size = 1 / dot(shares, shares);
  }
};

void summarise(std::span<double> values, std::span<const double> shares,
               std::span<const double> levels, View answers, std::size_t i) {
  if (!levels.empty()) {
    const SortedColumn sorted = sort_column(values);
    Array<double> ordered(values.size());
    for (std::size_t k = 0; k < values.size(); ++k) ordered[k] = shares[sorted.order[k]];
    const Lottery lottery(std::move(ordered));
    for (std::size_t k = 0; k < levels.size(); ++k)
      answers(i, 2 + k) = sorted.values[lottery.winner(levels[k])];
  }
  answers(i, 0) = dot(values, shares);
  shift_and_scale(values, -answers(i, 0), 1);
  multiply_elements(values, values, values);
  answers(i, 1) = std::sqrt(dot(values, shares));
}

}  // namespace

Sampler network_sampler(std::span<const Factor> factors, const Evidence& evidence,
                        std::size_t draws, const Context& context) {
  const Weighting weighting(factors, evidence.known, {});
  std::shared_ptr<const WeightedRows> pool;
  if (!weighting.drawn().empty()) {
    pool = std::make_shared<WeightedRows>(
        weighting, latin_hypercube(draws, weighting, factors.size(), context), factors.size(),
        evidence.row(), 0, context);
    if (pool->effective_size == 0)
      fail(Status::invalid_argument, "option 'given': no draw gives these values any probability");
  }
  const Lottery lottery(pool ? pool->shares : Array<double>());
  const auto draw = [=](std::span<RandomStream> streams, View rows) {
    weighting.fix(rows, evidence.row(), 0);
    for (std::size_t i = 0; pool && i < rows.rows; ++i) {
      const std::size_t taken = lottery.winner(streams[i].uniform());
      for (const Factor* factor : weighting.drawn())
        rows(i, factor->node()) = pool->rows(taken, factor->node());
    }
    Array<double> uniforms(rows.rows);
    for (const Factor* factor : weighting.later()) {
      for (std::size_t i = 0; i < rows.rows; ++i) uniforms[i] = streams[i].uniform();
      factor->draw(rows, uniforms);
    }
  };
  return {draw, pool ? pool->effective_size : NAN};
}

Forecast network_forecast(std::span<const Factor> factors, const Variable& target,
                          const Question& question, const Context& context) {
  const Weighting weighting(factors, question.known, {question.target});
  const std::size_t width = factors.size();
  return [=, &context, uniforms = latin_hypercube(question.draws, weighting, width, context)](
             ConstView known, View answers) {
    for (std::size_t i = 0; i < known.rows; ++i) {
      WeightedRows drawn(weighting, uniforms, width, known, i, context);
      const std::span<double> values = drawn.rows.column(question.target);
      for (std::size_t k = 0; k < answers.columns; ++k) answers(i, k) = 0;
      answers(i, answers.columns - 1) = drawn.effective_size;
      for (std::size_t k = 0; target.is_discrete() && k < values.size(); ++k) {
        if (!target.labels.empty()) answers(i, static_cast<Row>(values[k])) += drawn.shares[k];
        values[k] = target.in_units(values[k]);
      }
      if (target.labels.empty()) summarise(values, drawn.shares, question.levels, answers, i);
    }
  };
}

}  // namespace causant::density
