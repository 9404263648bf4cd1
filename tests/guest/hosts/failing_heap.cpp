#include "failing_heap.hpp"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <string_view>

// NOLINTBEGIN(bugprone-reserved-identifier): the C library's own allocator
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* old, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace {

struct Place {
  std::uintptr_t key;
  std::uint32_t era, run, visits, failures;
};

std::atomic<long> live;
std::atomic<bool> armed;
std::mutex mutex;
std::array<Place, 1 << 19> places;
std::uint32_t era, run, most_failures;
Shortage shortage;
bool failed;

Place& place_of(void* caller) {
  const std::uintptr_t depth =
      pthread_self() - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const std::uintptr_t key = (reinterpret_cast<std::uintptr_t>(caller) ^ depth << 40);
  for (std::size_t slot = key * 0x9e3779b97f4a7c15 >> 45;; ++slot) {
    Place& place = places[slot % places.size()];
    if (place.era != era) place = {key, era};
    if (place.key == key) return place;
  }
}

bool refuses(void* caller) {
  if (!armed) return false;
  const std::lock_guard lock(mutex);
  if (failed) return shortage == Shortage::lasting;
  Place& place = place_of(caller);
  if (place.run != run) place.visits = 0;
  place.run = run;
  failed = ++place.visits > place.failures && place.failures < most_failures;
  place.failures += failed;
  return failed;
}

// The library's own code calls only new, so a malloc from inside it is FFTW's or OpenBLAS's. Those
// two and the loader cannot survive a refusal: tight_memory.c tries them.
bool refuses_malloc(void* caller) {
  dl_find_object found{};
  if (!armed || _dl_find_object(caller, &found) != 0) return false;
  const std::string_view file = found.dlfo_link_map->l_name;
  const bool spared = file.find("libcausant") != file.npos || file.find("/ld-") != file.npos;
  if (spared || !refuses(caller)) return false;
  errno = ENOMEM;
  return true;
}

void* counted(void* block) {
  live += block != nullptr;
  return block;
}

void* allocated_by_new(void* caller, std::size_t size, std::size_t alignment) {
  void* block = refuses(caller) ? nullptr : counted(__libc_memalign(alignment, size));
  if (!block) throw std::bad_alloc();
  return block;
}

}  // namespace

void start_failing(Shortage kind) {
  shortage = kind;
  failed = false;
  ++run;
  armed = true;
}

bool stop_failing() {
  armed = false;
  return failed;
}

void forget_failures(unsigned most_visits) {
  most_failures = most_visits;
  ++era;
}

long live_blocks() { return live; }

#define CALLER __builtin_return_address(0)
#pragma GCC visibility push(default)

// The C++ library's delete calls free.
void* operator new(std::size_t size) { return allocated_by_new(CALLER, size, 1); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocated_by_new(CALLER, size, static_cast<std::size_t>(alignment));
}

extern "C" {
void* malloc(std::size_t size) {
  return refuses_malloc(CALLER) ? nullptr : counted(__libc_malloc(size));
}
void* calloc(std::size_t count, std::size_t size) {
  return refuses_malloc(CALLER) ? nullptr : counted(__libc_calloc(count, size));
}
void* realloc(void* old, std::size_t size) {
  if (refuses_malloc(CALLER)) return nullptr;
  return old ? __libc_realloc(old, size) : counted(__libc_malloc(size));
}
void* memalign(std::size_t alignment, std::size_t size) {
  return refuses_malloc(CALLER) ? nullptr : counted(__libc_memalign(alignment, size));
}
int posix_memalign(void** block, std::size_t alignment, std::size_t size) {
  *block = refuses_malloc(CALLER) ? nullptr : counted(__libc_memalign(alignment, size));
  return *block ? 0 : ENOMEM;
}
void free(void* block) {
  live -= block != nullptr;
  __libc_free(block);
}
}

#pragma GCC visibility pop
