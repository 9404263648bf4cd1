#include "dependence/two_sample/contrast.hpp"

#include "base/parallel.hpp"

namespace causant::two_samples {

std::vector<double> LabelContrast::null_scores(std::size_t first, std::size_t count,
                                               const Context& context) const {
  std::vector<double> scores(count);
  const std::size_t block = std::max<std::size_t>(1, 50000 / samples_.size());
  parallel_blocks(context, count, block, [&](std::size_t begin, std::size_t end) {
    Array<Label> labels(samples_.size());
    for (std::size_t k = begin; k < end; ++k) {
      samples_.relabel(context.seed(), first + k, labels);
      scores[k] = score_of(labels);
    }
  });
  return scores;
}

void warn_of_broken_ties(const Samples& samples, Result& result) {
  if (!samples.has_ties()) return;
  result.warn(concat(samples.size() - samples.run_ends.size(),
                     " rows repeat another, and were put in a random order: the result depends on "
                     "the seed"));
}

}  // namespace causant::two_samples
