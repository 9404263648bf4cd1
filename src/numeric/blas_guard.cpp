#include "numeric/blas_guard.hpp"

#include <cblas.h>
#include <sys/mman.h>

#include <atomic>
#include <new>

#ifndef CAUSANT_SYSTEM_BLAS
extern "C" int blas_cpu_number;
extern "C" int blas_num_threads;

// Runs before OpenBLAS's own constructor, which then starts no thread pool.
__attribute__((constructor(101))) static void keep_private_blas_on_one_thread() {
  blas_cpu_number = 1;
  blas_num_threads = 1;
}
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
