#include "dependence/two_sample/mmd.hpp"

#include <cmath>

#include "dependence/two_sample/discrepancy.hpp"
#include "dependence/two_sample/linear_discrepancy.hpp"

namespace causant::two_samples {
namespace {

OptionSpec estimator_option() {
  return choice_option("estimator", {"biased", "unbiased", "linear"},
                       "biased takes all pairs of rows. unbiased leaves out each row's pair with "
                       "itself, and may be negative. linear uses each row once: it is unbiased and "
                       "fast, but has much less power.");
}

// From twice the bandwidth downwards, by halves: the median misses fine structure, not coarse.
std::vector<PooledKernel> halving_kernels(const Samples& samples, PooledKernelChoice choice,
                                          int count, const Context& context) {
  const Result notes = choice.gram(samples.rows, context).notes;
  if (!notes.find("bandwidth")) {
    fail(Status::invalid_argument,
         "option 'aggregate' needs a kernel with one bandwidth, and a numeric column");
  }
  std::vector<PooledKernel> kernels;
  for (int k = 0; k < count; ++k) {
    choice.fix_bandwidth(notes, std::ldexp(2.0, -k));
    kernels.push_back(choice.centred(samples.rows, Detail::diagonal, context));
  }
  return kernels;
}

template <bool kIsEnergy>
std::unique_ptr<Contrast> make(const Samples& samples, const Settings& settings, bool permutes,
                               const Context& context) {
  const PooledKernelChoice choice(settings, kIsEnergy);
  const std::string& estimator = settings.text("estimator");
  for (const char* key : {"features", "aggregate"}) {
    if (estimator != "linear" || !settings.has(key)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(key), " has no use with estimator=linear");
  }
  if (samples.rows.is_constant()) return nullptr;
  if (estimator == "linear") {
    ScaledGram scaled = choice.gram(samples.rows, context);
    return linear_discrepancy(samples, scaled.gram, scaled.exponent, std::move(scaled.notes),
                              context);
  }
  std::vector<PooledKernel> kernels;
  if (settings.has("aggregate")) {
    kernels = halving_kernels(samples, choice, settings.integer("aggregate"), context);
  } else {
    const Detail detail = permutes ? Detail::diagonal : Detail::spectrum;
    kernels.push_back(choice.centred(samples.rows, detail, context));
  }
  return discrepancy(samples, std::move(kernels), estimator == "unbiased", context);
}

}  // namespace

Method mmd_method() {
  const OptionSpecs own = {
      estimator_option(),
      {"aggregate", OptionType::integer, "",
       "Tests at this many bandwidths at once: twice the usual one, then each half the last. The "
       "permutations allow for taking the best.",
       2, 32}};
  return {{"mmd", "The squared maximum mean discrepancy: any difference, through a kernel.",
           own + pooled_kernel_options()},
          make<false>};
}

Method energy_method() {
  return {{"energy",
           "Székely and Rizzo's energy distance: any difference, with nothing to tune.",
           {estimator_option()}},
          make<true>};
}

}  // namespace causant::two_samples
