// Loads and runs the library under traps, in each other rounding mode, and flushing to zero.
#include <fenv.h>
#include <pmmintrin.h>
#include <stdio.h>

#include "host.h"

typedef struct {
  int rounding, traps, flags, vector_state;
} State;

static State state(void) {
  return (State){fegetround(), fegetexcept(), fetestexcept(FE_ALL_EXCEPT), _mm_getcsr()};
}

static void require_state(State hosts, const char* after) {
  const State now = state();
  require(now.rounding == hosts.rounding && now.traps == hosts.traps && now.flags == hosts.flags &&
              now.vector_state == hosts.vector_state,
          "after %s, the rounding is %#x, the traps %#x, the flags %#x and MXCSR %#x, not %#x",
          after, now.rounding, now.traps, now.flags, now.vector_state, hosts.vector_state);
}

static void run_under(int rounding, int traps, int flags, int flush) {
  fesetenv(FE_DFL_ENV);
  fesetround(rounding);
  feraiseexcept(flags);
  _mm_setcsr(_mm_getcsr() | flush);
  // Boost's initialisers round a few numbers.
  feenableexcept(traps & ~FE_INEXACT);
  const State unloaded = state();
  open_guest(2);
  feclearexcept(FE_INEXACT);
  require_state(unloaded, "loading");
  feenableexcept(traps);
  const State hosts = state();
  for (int step = 0; step < step_count(); ++step) {
    check_step(step);
    require_state(hosts, step_name(step));
  }
  unload_guest();
  require_state(hosts, "unloading");
}

int main(void) {
  run_under(FE_UPWARD, FE_ALL_EXCEPT, 0, 0);
  run_under(FE_DOWNWARD, 0, 0, _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  run_under(FE_TOWARDZERO, FE_INVALID | FE_OVERFLOW, FE_DIVBYZERO, 0);
  puts("the answers and the host's state are the same under traps, rounding and flushing");
}
