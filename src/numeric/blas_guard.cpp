#include "numeric/blas_guard.hpp"

#include <cblas.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <new>

#include "base/error.hpp"
#include "base/room.hpp"

extern "C" void* blas_memory_alloc(int position);
extern "C" void blas_memory_free(void* buffer);

#ifndef CAUSANT_SYSTEM_BLAS
extern "C" int blas_cpu_number;
extern "C" int blas_num_threads;

// Runs before OpenBLAS's own constructor, which then starts no thread pool.
__attribute__((constructor(101))) static void keep_private_blas_on_one_thread() {
  blas_cpu_number = 1;
  blas_num_threads = 1;
}

// All that our part of LAPACK calls in libgfortran. Loading that would bring in libquadmath, which
// hooks into the host's printf and leaks each time.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void _gfortran_concat_string(std::size_t size, char* joined, std::size_t first_size,
                                        const char* first, std::size_t second_size,
                                        const char* second) {
  std::fill_n(joined, size, ' ');
  const std::size_t used = std::string_view(first, first_size).copy(joined, size);
  std::string_view(second, second_size).copy(joined + used, size - used);
}
#endif

namespace causant {
namespace {

// Virtual machines often show QEMU's generic processor. OpenBLAS takes it for an Opteron, and would
// die on the 3DNow! instructions that it lacks.
void require_usable_kernels() {
#ifdef __x86_64__
  unsigned unused = 0;
  unsigned features = 0;
  __get_cpuid(0x80000001, &unused, &unused, &unused, &features);
  if (std::string_view(openblas_get_corename()).starts_with("Opteron") && !(features >> 31)) {
    fail(Status::internal,
         "OpenBLAS has chosen kernels that this processor cannot run; start the program with "
         "OPENBLAS_CORETYPE=Prescott in its environment");
  }
#endif
}

// OpenBLAS lends each caller a buffer, maps one if none is free, and keeps them all. This lets in
// no more callers than there are buffers known to be mapped.
class BlasBuffers {
 public:
  void enter() {
    std::unique_lock lock(mutex_);
    if (count_ == 0) require_usable_kernels();
    while (callers_ == count_ && !add_one()) {
      if (count_ == 0) throw std::bad_alloc();
      left_.wait(lock);
    }
    ++callers_;
  }

  void leave() {
    const std::lock_guard lock(mutex_);
    --callers_;
    left_.notify_one();
  }

 private:
  // OpenBLAS has a fixed number of places for buffers, and prints past it.
  static constexpr std::size_t kMost = 64;
  static constexpr std::size_t kBytes = std::size_t{130} << 20;

  // Borrows buffers until one is new. Each caller inside may find none free meanwhile, and map one.
  bool add_one() {
    if (count_ == kMost || !has_room_for((callers_ + 1) * kBytes)) return false;
    std::array<void*, kMost> borrowed{};
    std::size_t held = 0;
    do {
      borrowed[held] = blas_memory_alloc(0);
    } while (std::count(known_.begin(), known_.begin() + count_, borrowed[held++]) > 0);
    known_[count_++] = borrowed[held - 1];
    std::for_each_n(borrowed.begin(), held, blas_memory_free);
    return true;
  }

  std::mutex mutex_;
  std::condition_variable left_;
  std::array<void*, kMost> known_{};
  std::size_t count_ = 0;
  std::size_t callers_ = 0;
};

BlasBuffers blas_buffers;

}  // namespace

BlasCall::BlasCall() { blas_buffers.enter(); }

BlasCall::~BlasCall() { blas_buffers.leave(); }

std::string blas_description() {
  return std::string(OPENBLAS_VERSION).substr(1) + "(" + openblas_get_corename() + " kernels)";
}

}  // namespace causant
