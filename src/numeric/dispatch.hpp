// Chooses among the Highway kernels of each instruction set. HWY_DYNAMIC_DISPATCH would need
// Highway's shared library, whose loading times the clock for several milliseconds.
#pragma once

#include <type_traits>

namespace causant {

// A kernel that was not compiled is null.
template <class Kernel>
Kernel* fastest_of(Kernel* portable, [[maybe_unused]] std::type_identity_t<Kernel>* avx2,
                   [[maybe_unused]] std::type_identity_t<Kernel>* avx512) {
#ifdef __x86_64__
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (avx512 && has_avx2 && has_avx512) return avx512;
  if (avx2 && has_avx2) return avx2;
#endif
  return portable;
}

}  // namespace causant

#define CAUSANT_DISPATCH(kernel)                                               \
  ::causant::fastest_of(&HWY_STATIC_DISPATCH(kernel), HWY_CHOOSE_AVX2(kernel), \
                        HWY_CHOOSE_AVX3(kernel))
