#include "dependence/two_sample/mmd.hpp"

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
std::vector<double> halving_scales(std::size_t count) {
  std::vector<double> scales = {2};
  while (scales.size() < count) scales.push_back(scales.back() / 2);
  return scales;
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
    ScaledGram scaled = choice.gram(samples, context);
    return linear_discrepancy(samples, scaled.gram, scaled.exponent, std::move(scaled.notes),
                              context);
  }
  std::vector<PooledKernel> kernels;
  if (settings.has("aggregate")) {
    kernels = choice.centred(samples, halving_scales(settings.integer("aggregate")), context);
  } else {
    const Detail detail = permutes ? Detail::diagonal : Detail::spectrum;
    kernels.push_back(choice.centred(samples, detail, context));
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
       2, 32},
      choice_option("engine", {"auto", "tiles"},
                    "auto is the cheapest exact engine; tiles always visits every pair of rows.")};
  return {{"mmd", "The squared maximum mean discrepancy: any difference, through a kernel.",
           own + kernel_options() + feature_options()},
          make<false>};
}

Method energy_method() {
  return {{"energy",
           "Székely and Rizzo's energy distance: any difference, with nothing to tune.",
           {estimator_option()}},
          make<true>};
}

}  // namespace causant::two_samples
