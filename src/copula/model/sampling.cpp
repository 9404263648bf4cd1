#include "copula/model/sampling.hpp"

#include <numeric>

#include "copula/model/option_text.hpp"

namespace causant::copula {
namespace {

// Weighted draws of the weighing steps, from which each row takes one by its weight. They do not
// depend on how many rows are wanted, or which.
class Pool {
 public:
  Pool(const Conditioned& conditioned, std::size_t size, const Context& context)
      : conditioned_(conditioned),
        importance_(conditioned, context),
        weights_(importance_.run(size, conditioned.lead())) {
    std::partial_sum(weights_.shares.begin(), weights_.shares.end(), weights_.shares.begin());
  }

  double effective_size() const { return weights_.effective_size; }

  void take(const Batch& choice, std::span<Batch> by_step) const {
    const Array<double>& cumulative = weights_.shares;
    RowNumbers chosen;
    for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
      chosen[lane] = std::ranges::lower_bound(cumulative, choice[lane] * cumulative.back()) -
                     cumulative.begin();
    }
    std::vector<Batch> drawn(conditioned_.lead());
    importance_.uniforms(chosen, drawn);
    for (const std::size_t step : conditioned_.weighing_steps()) by_step[step] = drawn[step];
  }

 private:
  const Conditioned& conditioned_;
  Importance importance_;
  Weights weights_;
};

}  // namespace

OptionSpecs sample_options() {
  return condition_options() + OptionSpecs{
                                   {"first_row", OptionType::integer, "0",
                                    "The number of the first row: batches of one seed join into "
                                    "exactly the sample of one call.",
                                    0, 1e18},
                                   {"quasi", OptionType::flag, "false",
                                    "Whether to draw from Sobol's sequence, randomly shifted."},
                                   {"draws", OptionType::integer, "100000",
                                    "Where the conditions cannot be met exactly, the weighted "
                                    "draws that rows are taken from.",
                                    100, 1e9},
                               };
}

Result sample(const Model& model, const Options& options, const Output& output) {
  const Settings settings(options, sample_options(), "sampling");
  const Context context(options);
  Result result;
  const Conditioned conditioned(model, conditions_of(model, settings, result));
  std::optional<Pool> pool;
  if (!conditioned.is_exact()) pool.emplace(conditioned, settings.integer("draws"), context);
  const std::size_t width = model.columns.size();
  const std::uint64_t first = settings.integer("first_row");
  const bool is_quasi = settings.flag("quasi");
  BeyondData beyond(model);
  for_each_batch(context, output.rows, &conditioned.route(), [&](Walk* walk, std::size_t begin) {
    std::vector<Batch> uniforms(width + pool.has_value());
    std::vector<Batch> levels(width);
    if (is_quasi) {
      sobol_uniforms(context.seed(), first + begin, uniforms);
    } else {
      random_uniforms(context.seed(), "sample", rows_from(first + begin), uniforms);
    }
    if (pool) pool->take(uniforms.back(), uniforms);
    conditioned.draw(*walk, std::span(uniforms).first(width), levels, nullptr);
    for (std::size_t j = 0; j < width; ++j) {
      output.write(j, begin, conditioned.value_at(j, levels[j]));
      beyond.add(j, levels[j], output.rows - begin);
    }
  });
  // Any large sample reaches a little beyond the data: only conditions that push it there are news.
  beyond.warn(result, [&](const ModelColumn& column) {
    const Bounds informed = column.margin->informed();
    return 5 + output.rows * (0.01 + 2 * (1 - informed.high + informed.low));
  });
  result.set("exact", !pool);
  result.set("effective_sample_size",
             pool ? pool->effective_size() : static_cast<double>(output.rows));
  if (pool) {
    result.warn(
        concat("the structure cannot meet these conditions exactly, so rows are taken from "
               "weighted draws with an effective sample size of ",
               std::llround(pool->effective_size())));
    check_effective_size(pool->effective_size(), result);
  }
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::copula
