#include "numeric/convolution.hpp"

#include <algorithm>

#ifdef CAUSANT_WITH_FFTW
#include <fftw3.h>

#include <bit>
#include <climits>
#include <mutex>

#include "base/error.hpp"
#else
#include "numeric/vector_math.hpp"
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

  static std::unique_lock<std::mutex> lock() {
    static Planner planner;
    return std::unique_lock(planner.mutex_);
  }

 private:
  std::mutex mutex_;
};

struct DestroyPlan {
  void operator()(fftw_plan plan) const {
    const auto lock = Planner::lock();
    fftw_destroy_plan(plan);
  }
};
using Plan = std::unique_ptr<fftw_plan_s, DestroyPlan>;

// FFTW aborts if it cannot allocate, which it does both in planning and in transforming. Its
// planner takes 165 KB, and its tables and scratch a few numbers for each value.
void require_room_for_fftw(std::size_t size) {
  // Through the heap, whose free blocks count as room. Being volatile, the request is really made.
  void* volatile room = ::operator new((std::size_t{1} << 20) + 4 * sizeof(double) * size);
  ::operator delete(room);
}

template <class Make, class... Arguments>
Plan planned(Make make, std::size_t size, Arguments... arguments) {
  if (size > INT_MAX) fail(Status::bad_data, "a transform of ", size, " values is too long");
  const auto lock = Planner::lock();
  require_room_for_fftw(size);
  return Plan(make(static_cast<int>(size), arguments..., FFTW_ESTIMATE));
}

// In place, in FFTW's half-complex order.
void transform(Array<double>& x, fftw_r2r_kind kind) {
  fftw_execute(planned(fftw_plan_r2r_1d, x.size(), x.data(), x.data(), kind).get());
}

// The least even size from `least` that is 1, 3 or 5 times a power of two.
std::size_t fast_size(std::size_t least) {
  const auto with_factor = [&](std::size_t odd) {
    return 2 * odd * std::bit_ceil((least + 2 * odd - 1) / (2 * odd));
  };
  return std::min({with_factor(1), with_factor(3), with_factor(5)});
}

fftw_complex* as_complex(Array<double>& pairs) {
  return reinterpret_cast<fftw_complex*>(pairs.data());
}

}  // namespace

// Padded to twice the length, so that no product wraps round.
struct CrossCorrelator::Transforms {
  explicit Transforms(ConstView fixed) : size(fast_size(2 * fixed.rows)) {
    Array<double> values(size);
    Array<double> spectrum(size + 2);
    forward = planned(fftw_plan_dft_r2c_1d, size, values.data(), as_complex(spectrum));
    backward = planned(fftw_plan_dft_c2r_1d, size, as_complex(spectrum), values.data());
    // Moved on by n - 1, so that the negative lags come first.
    for (std::size_t j = 0; j < fixed.columns; ++j) {
      spectra.push_back(spectrum_of(fixed.column(j), fixed.rows - 1, 1.0 / size));
    }
  }

  Array<double> spectrum_of(std::span<const double> series, std::size_t start, double scale) const {
    Array<double> values(size, 0.0);
    for (std::size_t t = 0; t < series.size(); ++t) values[start + t] = series[t] * scale;
    Array<double> spectrum(size + 2);
    require_room_for_fftw(size);
    fftw_execute_dft_r2c(forward.get(), values.data(), as_complex(spectrum));
    return spectrum;
  }

  std::size_t size;
  Plan forward;
  Plan backward;
  std::vector<Array<double>> spectra;
};

void CrossCorrelator::correlate(std::span<const double> x, const Visit& visit) const {
  const Array<double> of_x = transforms_->spectrum_of(x, 0, 1);
  Array<double> product(of_x.size());
  Array<double> sums(transforms_->size);
  for (const Array<double>& of_y : transforms_->spectra) {
    for (std::size_t k = 0; k < product.size(); k += 2) {
      product[k] = of_x[k] * of_y[k] + of_x[k + 1] * of_y[k + 1];
      product[k + 1] = of_x[k] * of_y[k + 1] - of_x[k + 1] * of_y[k];
    }
    require_room_for_fftw(transforms_->size);
    fftw_execute_dft_c2r(transforms_->backward.get(), as_complex(product), sums.data());
    visit(std::span(sums).first(2 * fixed_.rows - 1));
  }
}

Array<double> convolve(std::span<const double> signal, std::span<const double> kernel) {
  const std::size_t reach = std::min(kernel.size(), signal.size());
  const std::size_t size = std::bit_ceil(signal.size() + reach);
  Array<double> padded(size, 0.0);
  Array<double> gains(size, 0.0);
  std::ranges::copy(signal, padded.begin());
  for (std::size_t k = 0; k < reach; ++k) gains[k] = gains[(size - k) % size] = kernel[k] / size;
  transform(padded, FFTW_R2HC);
  transform(gains, FFTW_R2HC);
  // A symmetric kernel has a real transform.
  for (std::size_t k = 0; k < size; ++k) padded[k] *= gains[std::min(k, size - k)];
  transform(padded, FFTW_HC2R);
  padded.resize(signal.size());
  return padded;
}
#else
Array<double> convolve(std::span<const double> signal, std::span<const double> kernel) {
  return convolve_directly(signal, kernel);
}

struct CrossCorrelator::Transforms {
  explicit Transforms(ConstView /*fixed*/) {}
};

void CrossCorrelator::correlate(std::span<const double> x, const Visit& visit) const {
  const std::size_t n = fixed_.rows;
  Array<double> sums(2 * n - 1);
  for (std::size_t j = 0; j < fixed_.columns; ++j) {
    const std::span<const double> y = fixed_.column(j);
    for (std::size_t k = 0; k < n; ++k) {
      sums[n - 1 + k] = dot(x.first(n - k), y.subspan(k));
      sums[n - 1 - k] = dot(x.subspan(k), y.first(n - k));
    }
    visit(sums);
  }
}
#endif

CrossCorrelator::CrossCorrelator(ConstView fixed)
    : fixed_(fixed), transforms_(std::make_unique<const Transforms>(fixed)) {}

CrossCorrelator::~CrossCorrelator() = default;

}  // namespace causant
