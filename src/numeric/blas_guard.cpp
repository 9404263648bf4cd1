#include "numeric/blas_guard.hpp"

#include <cblas.h>
#include <sys/mman.h>

#include <atomic>
#include <cstring>
#include <new>

#ifndef CAUSANT_SYSTEM_BLAS
extern "C" int blas_cpu_number;
extern "C" int blas_num_threads;

// Runs before OpenBLAS's own constructor, which then starts no thread pool.
__attribute__((constructor(101))) static void keep_private_blas_on_one_thread() {
  blas_cpu_number = 1;
  blas_num_threads = 1;
}

// OpenBLAS picks kernels by model number, and slow ones on processors newer than itself. The linker
// sends its getenv calls here, so it is told by the processor's features, and the host's
// environment stays as it is.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap fixes these names.
extern "C" const char* __real_getenv(const char* name);
extern "C" const char* __wrap_getenv(const char* name) {
  const char* value = __real_getenv(name);
#ifdef __x86_64__
  if (!value && std::strcmp(name, "OPENBLAS_CORETYPE") == 0) {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) return "SkylakeX";
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return "Haswell";
  }
#endif
  return value;
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

namespace causant {
namespace {

std::atomic<int> callers = 0;
// OpenBLAS keeps its buffers, so only a new peak of concurrent callers maps another.
std::atomic<int> most_callers = 0;

bool has_room_for_buffer() {
  constexpr std::size_t kBuffer = std::size_t{130} << 20;
  void* room = mmap(nullptr, kBuffer, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room != MAP_FAILED && munmap(room, kBuffer) == 0;
}

}  // namespace

BlasCall::BlasCall() {
  const int now = ++callers;
  if (now <= most_callers) return;
  if (!has_room_for_buffer()) {
    --callers;
    throw std::bad_alloc();
  }
  most_callers = now;
}

BlasCall::~BlasCall() { --callers; }

std::string blas_description() {
  return std::string(OPENBLAS_VERSION).substr(1) + "(" + openblas_get_corename() + " kernels)";
}

}  // namespace causant
