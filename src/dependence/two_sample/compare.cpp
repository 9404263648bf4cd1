#include "dependence/two_sample/compare.hpp"

#include "dependence/arguments.hpp"
#include "dependence/two_sample/verdict.hpp"

namespace causant {

using namespace two_samples;

OptionSpecs two_sample_options() { return verdict_options() + sample_options(); }

Result two_sample(std::span<const Table> tables, std::string_view method, const Options& options) {
  const Method& row = method_named(methods(), method.empty() ? "mmd" : method, "two-sample test");
  const Settings settings(options, row.options + two_sample_options(), row.name);
  const Context context(options);
  const Judge judge(settings);
  const GivenSamples given(tables, settings, context);
  const Samples samples(given, context);

  Result result;
  for (const ColumnPtr& column : samples.rows.columns()) {
    if (!column->constant) continue;
    result.warn(concat("column ", in_quotes(column->name),
                       " is constant over all samples, so it carries no information"));
  }
  const std::unique_ptr<Contrast> contrast =
      row.make(samples, settings, judge.always_permutes(), context);
  const Verdict verdict =
      contrast ? judge.verdict(*contrast, samples.size(), result, context) : Verdict();
  result.set("method", row.name);
  result.set("statistic", contrast ? contrast->value() : 0.0);
  result.set("p_value", verdict.tail.p);
  result.set("log_p_value", verdict.tail.log_p);
  result.set("n", samples.size());
  result.set("samples", given.names);
  result.set("sizes", std::vector<std::int64_t>(samples.sizes.begin(), samples.sizes.end()));
  result.set("null", std::string(verdict.null));
  result.set("permutations", verdict.permutations);
  if (contrast) contrast->describe(result);
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant
