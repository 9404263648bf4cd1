#include "numeric/convolution.hpp"

#include <algorithm>

#ifdef CAUSANT_WITH_FFTW
#include <fftw3.h>

#include <bit>
#include <mutex>
#endif

namespace causant {

Array<double> convolve_directly(std::span<const double> signal, std::span<const double> kernel) {
  Array<double> out(signal.size(), 0.0);
  for (std::size_t j = 0; j < signal.size(); ++j) {
    if (signal[j] == 0) continue;
    const std::size_t end = std::min(signal.size(), j + kernel.size());
    for (std::size_t i = j + 1 - std::min(j + 1, kernel.size()); i < end; ++i) {
      out[i] += signal[j] * kernel[i < j ? j - i : i - j];
    }
  }
  return out;
}

#ifdef CAUSANT_WITH_FFTW
namespace {

// FFTW's planner is global, and not safe for threads.
class Planner {
 public:
#ifdef CAUSANT_SYSTEM_FFTW
  Planner() { fftw_make_planner_thread_safe(); }
#else
  ~Planner() { fftw_cleanup(); }
#endif

  // In place, in FFTW's half-complex order.
  void transform(Array<double>& x, fftw_r2r_kind kind) {
    std::unique_lock lock(mutex_);
    fftw_plan plan =
        fftw_plan_r2r_1d(static_cast<int>(x.size()), x.data(), x.data(), kind, FFTW_ESTIMATE);
    lock.unlock();
    fftw_execute(plan);
    lock.lock();
    fftw_destroy_plan(plan);
  }

 private:
  std::mutex mutex_;
};

}  // namespace

Array<double> convolve(std::span<const double> signal, std::span<const double> kernel) {
  static Planner planner;
  const std::size_t reach = std::min(kernel.size(), signal.size());
  const std::size_t size = std::bit_ceil(signal.size() + reach);
  Array<double> padded(size, 0.0);
  Array<double> gains(size, 0.0);
  std::ranges::copy(signal, padded.begin());
  for (std::size_t k = 0; k < reach; ++k) gains[k] = gains[(size - k) % size] = kernel[k] / size;
  planner.transform(padded, FFTW_R2HC);
  planner.transform(gains, FFTW_R2HC);
  // A symmetric kernel has a real transform.
  for (std::size_t k = 0; k < size; ++k) padded[k] *= gains[std::min(k, size - k)];
  planner.transform(padded, FFTW_HC2R);
  padded.resize(signal.size());
  return padded;
}
#else
Array<double> convolve(std::span<const double> signal, std::span<const double> kernel) {
  return convolve_directly(signal, kernel);
}
#endif

}  // namespace causant
