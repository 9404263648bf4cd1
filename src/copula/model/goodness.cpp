#include "copula/model/goodness.hpp"

#include "copula/model/creation.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/option_text.hpp"
#include "copula/model/output.hpp"
#include "copula/pair/estimate.hpp"
#include "copula/pair/kendall.hpp"
#include "copula/vine/vine.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

using Sample = std::array<Array<double>, 2>;

struct Distance {
  NamedPtr copula;
  double value;
};

// Ranks over n + 1: the mean of a tie's, or its highest.
Array<double> scaled_ranks(const Ranking& ranking, bool takes_highest) {
  Array<double> ranks(ranking.order.size());
  for (std::size_t row = 0; row < ranks.size(); ++row) {
    const Row position = ranking.positions[row];
    const auto [begin, end] =
        ranking.runs.empty() ? Ranking::Run{position, position + 1} : ranking.runs[position];
    ranks[row] = (takes_highest ? end : (begin + end + 1.0) / 2) / (ranks.size() + 1.0);
  }
  return ranks;
}

Distance distance_of(const Sample& sample, const FamilyPtr& family, int rotation,
                     const FitRules& rules, const Context& context) {
  const RankedColumn x(sample[0], {});
  const RankedColumn y(sample[1], {});
  const Levels u = levels_of(scaled_ranks(x.ranking, false));
  const Levels v = levels_of(scaled_ranks(y.ranking, false));
  const RowWeights weights(sample[0].size(), {});
  Distance distance = {
      estimate(family, rotation, {u, v, weights, kendall_tau(x, y, {})}, rules, context).copula, 0};
  const Array<double> shares = dominated_shares(x, y);
  const Sample highest = {scaled_ranks(x.ranking, true), scaled_ranks(y.ranking, true)};
  for (std::size_t begin = 0; begin < weights.rows; begin += Batch::kSize) {
    Batch cdf;
    distance.copula->evaluate(Batch(highest[0], begin), Batch(highest[1], begin), {.cdf = &cdf});
    const Batch gap = cdf - Batch(shares, begin);
    distance.value += dot(gap * gap, weights.batches[begin / Batch::kSize]);
  }
  return distance;
}

// A draw whose columns take the data's own values in order, and so their ties (Kojadinovic 2017).
Sample draw_like(const Sample& sorted, const PairCopula& copula, std::size_t replicate,
                 const Context& context) {
  const std::size_t rows = sorted[0].size();
  Sample drawn = sorted;
  std::array<Batch, 2> uniforms;
  for (std::size_t begin = 0; begin < rows; begin += Batch::kSize) {
    random_uniforms(context.seed(), "bootstrap", rows_from(replicate * rows + begin), uniforms);
    uniforms[0].write(drawn[0], begin);
    copula.invert(Given::first, uniforms[0], uniforms[1]).write(drawn[1], begin);
  }
  for (std::size_t j = 0; j < 2; ++j) {
    const Array<Row> order = sort_column(drawn[j]).order;
    for (std::size_t k = 0; k < rows; ++k) drawn[j][order[k]] = sorted[j][k];
  }
  return drawn;
}

Sample complete_sample(const Model& model, const Link& link, const Table& data,
                       const Context& context) {
  const Observed observed(model, data);
  if (!context.drops_missing()) observed.used().refuse_missing("data");
  Sample sample;
  for (const Row row : observed.used().complete_rows()) {
    for (std::size_t j = 0; j < 2; ++j) {
      const ObservedColumn& column = observed.columns[j ? link.second : link.first];
      if (!column.censored.empty() && column.censored[row] == 1)
        fail(Status::bad_data, "the test of fit does not take censored values");
      sample[j].push_back(column.values[row]);
    }
  }
  if (sample[0].size() < 4)
    fail(Status::bad_data, "the test of fit needs at least 4 rows, but has ", sample[0].size());
  return sample;
}

}  // namespace

OptionSpecs goodness_options() {
  return {{"resamples", OptionType::integer, "199",
           "Samples drawn from the fitted copula, each fitted anew.", 1, 1e7},
          choice_option("estimator", {"likelihood", "tau"}, "How each is fitted.")};
}

Result test_fit(const Model& model, const Table& data, const Options& options) {
  const Settings settings(options, goodness_options(), "the test of fit");
  const Context context(options);
  const Vine& vine = vine_of(model, "the test of fit");
  if (vine.dimension() != 2 || vine.pairs().empty() ||
      vine.pairs()[0].copula->name() == "nonparametric") {
    fail(Status::invalid_argument, "the test of fit needs a parametric copula of two columns");
  }
  const FamilyPtr family = family_named(vine.pairs()[0].copula->name());
  const int rotation = vine.pairs()[0].copula->rotation();
  const Options wanted = {{{"families", family->name}, {"estimator", settings.text("estimator")}}};
  const FitRules rules(Settings(wanted, pair_fit_options("", false), "the test of fit"),
                       Conditioning::ignored);
  Sample sample = complete_sample(model, vine.structure().links()[0], data, context);
  const Distance observed = distance_of(sample, family, rotation, rules, context);
  for (Array<double>& column : sample) sort_values(column);
  const std::size_t resamples = settings.integer("resamples");
  std::atomic<std::size_t> as_far = 1;
  parallel_for(
      context, resamples,
      [&](std::size_t replicate) {
        as_far += distance_of(draw_like(sample, *observed.copula, replicate, context), family,
                              rotation, rules, context)
                      .value >= observed.value;
      },
      "bootstrap");
  Result result;
  result.set("statistic", observed.value);
  result.set("p_value", static_cast<double>(as_far) / (resamples + 1));
  result.set("n", sample[0].size());
  result.set("family", family->name);
  result.set("parameters", std::vector(observed.copula->parameters().begin(),
                                       observed.copula->parameters().end()));
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::copula
