// A host with a BLAS and FFTW plans of its own, all in the global scope and on several threads.
// Usage: own_libraries BLAS SET_THREADS GET_THREADS
#include <dlfcn.h>
#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

enum { kThreads = 3, kOrder = 200, kLength = 64 };

static void* symbol(const char* name) {
  void* found = dlsym(RTLD_DEFAULT, name);
  require(found, "the host has no %s", name);
  return found;
}

static void check_product(void) {
  static double ones[kOrder * kOrder], product[kOrder * kOrder];
  void (*dgemm)(const char*, const char*, const int*, const int*, const int*, const double*,
                const double*, const int*, const double*, const int*, const double*, double*,
                const int*) = symbol("dgemm_");
  const int n = kOrder;
  const double one = 1, zero = 0;
  for (int i = 0; i < n * n; ++i) ones[i] = 1, product[i] = 0;
  dgemm("N", "N", &n, &n, &n, &one, ones, &n, ones, &n, &zero, product, &n);
  for (int i = 0; i < n * n; ++i) require(product[i] == n, "the host's product is wrong");
}

// The transform of an impulse is flat.
static void check_plan(fftw_plan plan, double* values) {
  for (int i = 0; i < kLength; ++i) values[i] = i == 0;
  fftw_execute(plan);
  for (int k = 0; k < kLength; ++k) {
    require(fabs(values[k] - (k <= kLength / 2)) < 1e-12, "the host's transform is wrong");
  }
}

int main(int count, char** arguments) {
  require(count == 4 && dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL), "cannot load the BLAS");
  void (*set_threads)(long) = symbol(arguments[2]);
  int (*get_threads)(void) = symbol(arguments[3]);
  set_threads(kThreads);
  check_product();

  static double values[kLength];
  fftw_init_threads();
  fftw_plan_with_nthreads(kThreads);
  fftw_plan plan = fftw_plan_r2r_1d(kLength, values, values, FFTW_R2HC, FFTW_MEASURE);
  char* wisdom = fftw_export_wisdom_to_string();

  open_guest(2);
  check_all_steps();
  for (int loaded = 1; loaded >= 0; --loaded) {
    if (!loaded) unload_guest();
    require(get_threads() == kThreads, "the BLAS has %d threads", get_threads());
    require(fftw_planner_nthreads() == kThreads, "FFTW has %d threads", fftw_planner_nthreads());
    char* now = fftw_export_wisdom_to_string();
    require(!strcmp(now, wisdom), "FFTW's wisdom has changed");
    free(now);
    check_product();
    check_plan(plan, values);
  }
  free(wisdom);
  printf("%s and FFTW are as they were\n", arguments[1]);
}
