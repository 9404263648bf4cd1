#include "density/multivariate/row_math.hpp"

#include <cmath>

#include "numeric/batch/batch.hpp"
#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "density/multivariate/row_math.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::density::HWY_NAMESPACE {

using namespace causant::HWY_NAMESPACE;

// Enough packs at once to hide the latency of their sums.
constexpr std::size_t kAbreast = 4;

// Calls step(i, count) for each pack of `size` elements. Whole packs get a constant count.
template <class Step>
HWY_INLINE void each_pack(std::size_t size, const Step& step) {
  std::size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) step(i, kLanes);
  if (i < size) step(i, size - i);
}

void distances_from(ConstView rows, std::span<const double> point, double scale,
                    std::span<double> out) {
  each_pack(rows.rows, [=](std::size_t i, std::size_t count) HWY_ATTR {
    Pack squares = splat(0);
    for (std::size_t j = 0; j < rows.columns; ++j) {
      const Pack gap = load_some(&rows(i, j), count) - splat(point[j]);
      squares = hn::MulAdd(gap, gap, squares);
    }
    store_some(squares * splat(scale), &out[i], count);
  });
}

void take_nearer(std::span<const double> distances, double label, std::span<double> least,
                 std::span<double> labels) {
  each_pack(least.size(), [=](std::size_t i, std::size_t count) HWY_ATTR {
    const Pack offered = load_some(&distances[i], count);
    const Pack held = load_some(&least[i], count);
    store_some(hn::IfThenElse(offered < held, splat(label), load_some(&labels[i], count)),
               &labels[i], count);
    store_some(hn::Min(offered, held), &least[i], count);
  });
}

// `centred` has room for kPacks packs of each column.
template <std::size_t kPacks>
HWY_INLINE void whitened_tile(ConstView rows, const double* mean, ConstView whitener,
                              bool is_diagonal, double shift, double* centred, double* out,
                              std::size_t count) {
  Pack squares[kPacks];
  for (Pack& square : squares) square = splat(0);
  for (std::size_t k = 0; k < rows.columns; ++k) {
    Pack white[kPacks];
#pragma GCC unroll 4
    for (std::size_t p = 0; p < kPacks; ++p) {
      const Pack gap = load_some(&rows(p * kLanes, k), count) - splat(mean[k]);
      store(gap, centred + (k * kPacks + p) * kLanes);
      white[p] = gap * splat(whitener(k, k));
    }
    for (std::size_t j = is_diagonal ? k : 0; j < k; ++j) {
      const Pack weight = splat(whitener(j, k));
#pragma GCC unroll 4
      for (std::size_t p = 0; p < kPacks; ++p)
        white[p] = hn::MulAdd(load(centred + (j * kPacks + p) * kLanes), weight, white[p]);
    }
#pragma GCC unroll 4
    for (std::size_t p = 0; p < kPacks; ++p)
      squares[p] = hn::MulAdd(white[p], white[p], squares[p]);
  }
  for (std::size_t p = 0; p < kPacks; ++p)
    store_some(hn::MulAdd(squares[p], splat(-0.5), splat(shift)), out + p * kLanes, count);
}

void whitened(ConstView rows, std::span<const double> mean, ConstView whitener, bool is_diagonal,
              double shift, std::span<double> out) {
  const std::size_t n = rows.rows;
  Array<double> centred(rows.columns * kAbreast * kLanes);
  std::size_t i = 0;
  for (; i + kAbreast * kLanes <= n; i += kAbreast * kLanes) {
    whitened_tile<kAbreast>(rows.row_range(i, n), mean.data(), whitener, is_diagonal, shift,
                            centred.data(), &out[i], kLanes);
  }
  for (; i < n; i += kLanes) {
    whitened_tile<1>(rows.row_range(i, n), mean.data(), whitener, is_diagonal, shift,
                     centred.data(), &out[i], n - i);
  }
}

void deviations(ConstView rows, std::span<const double> centre, std::span<const double> weights,
                View out) {
  each_pack(rows.rows, [=](std::size_t i, std::size_t count) HWY_ATTR {
    const Pack root = hn::Sqrt(load_some(&weights[i], count));
    store_some(root, &out(i, 0), count);
    for (std::size_t j = 0; j < rows.columns; ++j)
      store_some((load_some(&rows(i, j), count) - splat(centre[j])) * root, &out(i, j + 1), count);
  });
}

// Each row's log total is its peak plus the log of its sum.
void share_rows(View logs, std::span<double> peaks, std::span<double> sums) {
  each_pack(logs.rows, [=](std::size_t i, std::size_t count) HWY_ATTR {
    Pack peak = load_some(&logs(i, 0), count);
    for (std::size_t k = 1; k < logs.columns; ++k)
      peak = hn::Max(peak, load_some(&logs(i, k), count));
    Pack so_far = splat(0);
    for (std::size_t k = 0; k < logs.columns; ++k) {
      const Pack term = exp_of_negative(load_some(&logs(i, k), count) - peak);
      store_some(term, &logs(i, k), count);
      so_far = so_far + term;
    }
    const Pack inverse = splat(1) / so_far;
    for (std::size_t k = 0; k < logs.columns; ++k)
      store_some(load_some(&logs(i, k), count) * inverse, &logs(i, k), count);
    store_some(peak, &peaks[i], count);
    store_some(so_far, &sums[i], count);
  });
}

// Leaves exp(logs - peak), and gives the peak.
double exponentiate(std::span<double> logs) {
  Pack peaks = splat(-HUGE_VAL);
  std::size_t whole = 0;
  for (; whole + kLanes <= logs.size(); whole += kLanes) peaks = hn::Max(peaks, load(&logs[whole]));
  double peak = hn::GetLane(hn::MaxOfLanes(kDoubles, peaks));
  for (const double value : logs.subspan(whole)) peak = std::max(peak, value);
  each_pack(logs.size(), [=](std::size_t i, std::size_t count) HWY_ATTR {
    store_some(exp_of_negative(load_some(&logs[i], count) - splat(peak)), &logs[i], count);
  });
  return peak;
}

}  // namespace causant::density::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant::density {

void squared_distances(ConstView rows, std::span<const double> point, double scale,
                       std::span<double> out) {
  CAUSANT_DISPATCH(distances_from)(rows, point, scale, out);
}

void keep_nearer(std::span<const double> distances, double label, std::span<double> least,
                 std::span<double> labels) {
  CAUSANT_DISPATCH(take_nearer)(distances, label, least, labels);
}

void whitened_log_kernels(ConstView rows, std::span<const double> mean, ConstView whitener,
                          bool is_diagonal, double shift, std::span<double> out) {
  CAUSANT_DISPATCH(whitened)(rows, mean, whitener, is_diagonal, shift, out);
}

void weighted_deviations(ConstView rows, std::span<const double> centre,
                         std::span<const double> weights, View out) {
  CAUSANT_DISPATCH(deviations)(rows, centre, weights, out);
}

void logs_to_shares(View logs, std::span<double> log_totals) {
  Array<double> sums(logs.rows);
  CAUSANT_DISPATCH(share_rows)(logs, log_totals, sums);
  take_logs(sums);
  add_scaled(sums, 1, log_totals);
}

double logs_to_shares(std::span<double> logs) {
  const double peak = CAUSANT_DISPATCH(exponentiate)(logs);
  const double total = sum(logs);
  if (total > 0) shift_and_scale(logs, 0, 1 / total);
  return peak + std::log(total);
}

double log_sum_of_exponentials(std::span<double> logs) {
  const double peak = CAUSANT_DISPATCH(exponentiate)(logs);
  return peak + std::log(sum(logs));
}

void take_logs(std::span<double> values) {
  for (std::size_t begin = 0; begin < values.size(); begin += Batch::kSize)
    log(Batch(values, begin)).write(values, begin);
}

}  // namespace causant::density
#endif
