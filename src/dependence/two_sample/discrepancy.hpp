// The squared distance between the samples' mean embeddings, from all pairs of rows. For more than
// two samples it is the mean over their pairs, weighted by n_g n_h.
#pragma once

#include "dependence/two_sample/contrast.hpp"
#include "dependence/two_sample/pooled_kernel.hpp"

namespace causant::two_samples {

// Each variable knows its diagonal and, for an analytic null, its spectrum. With several kernels
// the score is the largest of their standardised statistics, and there is no analytic null.
std::unique_ptr<Contrast> discrepancy(const Samples& samples, std::vector<PooledKernel> kernels,
                                      bool is_unbiased, const Context& context);

}  // namespace causant::two_samples
