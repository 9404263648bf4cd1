#include "dependence/two_sample/witness.hpp"

#include <cmath>

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "dependence/arguments.hpp"
#include "dependence/two_sample/contrast.hpp"
#include "dependence/two_sample/pooled_kernel.hpp"
#include "numeric/blas.hpp"

namespace causant {

using namespace two_samples;

namespace {

// The columns of `at` that stand for those of `model`, declared as they were.
Table as_declared(const Table& at, const Table& model, const Settings& settings,
                  const std::vector<std::string>& sample_names) {
  const Table matched = matched_columns(at, "at", model, "each sample");
  const Declarations declarations(sample_names, settings);
  std::vector<ColumnPtr> columns;
  for (std::size_t j = 0; j < model.width(); ++j) {
    const std::size_t position =
        std::ranges::find(sample_names, model[j].name) - sample_names.begin();
    columns.push_back(declarations.applied(position, matched.columns()[j]));
  }
  return Table(std::move(columns));
}

// At each row of `gram` after the samples' own.
std::vector<double> embedding_gaps(const Samples& samples, const Gram& gram,
                                   const Context& context) {
  constexpr std::size_t kSide = 128;
  const std::size_t pooled = samples.size();
  Array<double> weights(pooled);
  for (std::size_t row = 0; row < pooled; ++row)
    weights[row] = (samples.labels[row] == 0 ? 1.0 : -1.0) / samples.sizes[samples.labels[row]];
  std::vector<double> gaps(gram.size() - pooled);
  const auto evaluate = [&](std::size_t begin, std::size_t end) {
    Matrix tile(end - begin, kSide);
    for (std::size_t column = 0; column < pooled; column += kSide) {
      context.check_cancel();
      const View part = tile.view().column_range(0, std::min(kSide, pooled - column));
      gram.fill(pooled + begin, gram, column, part);
      multiply_vector(part, Op::plain, {&weights[column], part.columns}, {&gaps[begin], part.rows},
                      1, 1);
    }
  };
  parallel_blocks(context, gaps.size(), kSide, evaluate, "evaluating the witness");
  return gaps;
}

}  // namespace

Result witness(std::span<const Table> tables, const Table* at, std::string_view method,
               const Options& options) {
  if (method.empty()) method = "mmd";
  const bool is_energy = method == "energy";
  if (method != "mmd" && !is_energy)
    fail(Status::invalid_argument, "method: mmd and energy have a witness, not ",
         in_quotes(method));
  const Settings settings(options,
                          (is_energy ? OptionSpecs() : kernel_options()) + sample_options(),
                          concat("the witness of ", method));
  const Context context(options);
  const PooledKernelChoice choice(settings, is_energy);
  const GivenSamples given(tables, settings, context);
  const Samples samples(given, context);
  samples.require_two("the witness");
  const Table asked =
      at ? as_declared(*at, samples.rows, settings, tables[0].names()) : stacked(given.arguments);
  if (!context.drops_missing()) asked.refuse_missing("at");
  const Array<Row> complete = asked.complete_rows();

  Result notes;
  std::vector<double> values(asked.rows(), NAN);
  if (samples.rows.is_constant()) {
    notes.warn("all rows of both samples are equal, so the witness is 0");
    for (const Row row : complete) values[row] = 0;
  } else {
    context.require_memory((samples.size() + asked.rows()) * (96.0 + 40.0 * asked.width()),
                           "the witness", "ask at fewer rows");
    const ScaledGram scaled = choice.gram_with(samples, asked.take_rows(complete), context);
    notes = scaled.notes;
    const std::vector<double> gaps = embedding_gaps(samples, scaled.gram, context);
    for (std::size_t k = 0; k < gaps.size(); ++k)
      values[complete[k]] = std::ldexp(gaps[k], scaled.exponent);
  }
  Result result = std::move(notes);
  result.set("method", std::string(method));
  result.set("samples", given.names);
  result.set("witness", std::move(values));
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant
