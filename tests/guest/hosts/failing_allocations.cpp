// Makes allocations fail in turn. The step must then be out of memory or give its usual answer, and
// in the end nothing may be left. Usage: failing_allocations [all|places [START_OF_STEP_NAMES]]
#include <causant/error.h>

#include <climits>
#include <cstdio>
#include <string_view>

#include "failing_heap.hpp"

extern "C" {
#include "host.h"
}

namespace {

Answer answer;

// Successive failures are of the two kinds of shortage by turns.
long sweep(std::string_view only, unsigned most_visits, Shortage even, Shortage odd) {
  open_guest(1);
  forget_failures(most_visits);
  long failures = 0;
  for (int step = 0; step < step_count(); ++step) {
    bool failed = std::string_view(step_name(step)).starts_with(only);
    for (; failed; failures += failed) {
      start_failing(failures % 2 ? odd : even);
      const int32_t status = run_step(step, "saved", &answer);
      failed = stop_failing();
      if (!failed || status != CAUSANT_OUT_OF_MEMORY) check_answer(step, status, &answer);
    }
  }
  unload_guest();
  return failures;
}

}  // namespace

int main(int count, char** arguments) {
  using enum Shortage;
  const std::string_view only = count > 2 ? arguments[2] : "";
  // The loader keeps its own tables from the first loads.
  sweep("", 0, passing, passing);
  for (int load = 0; load < 2; ++load) sweep("long", 0, passing, passing);
  const long blocks = live_blocks();
  const int descriptors = entries_in("/proc/self/fd");
  const int files = entries_in(".");

  const long failures =
      is_exhaustive(count, arguments)
          ? sweep(only, 1, lasting, lasting) + sweep(only, UINT_MAX, passing, passing)
          : sweep(only, 1, passing, lasting);
  require(live_blocks() == blocks, "%ld blocks have leaked", live_blocks() - blocks);
  require(entries_in("/proc/self/fd") == descriptors, "a file is still open");
  require(entries_in(".") == files, "a partial file is left");
  std::printf("%ld allocations failed in turn\n", failures);
  return failures == 0;
}
