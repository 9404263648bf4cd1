/* Counts the allocations, locks and threads of the whole process while a monitor is fed. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include <causant/causant.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static volatile long allocations, locks, threads;

/* These take the place of the C library's functions, count the call and pass it on. */
#define COUNTED(count, type, name, parameters, arguments) \
  type name parameters {                                  \
    static __typeof__(name)* next;                        \
    if (!next) next = dlsym(RTLD_NEXT, #name);            \
    ++(count);                                            \
    return next arguments;                                \
  }
COUNTED(allocations, void*, malloc, (size_t size), (size))
COUNTED(allocations, void*, realloc, (void* old, size_t size), (old, size))
COUNTED(allocations, void*, aligned_alloc, (size_t step, size_t size), (step, size))
COUNTED(allocations, int, posix_memalign, (void** out, size_t step, size_t size), (out, step, size))
COUNTED(locks, int, pthread_mutex_lock, (pthread_mutex_t * mutex), (mutex))
COUNTED(threads, int, pthread_create,
        (pthread_t * thread, const pthread_attr_t* attributes, void* (*run)(void*), void* data),
        (thread, attributes, run, data))

enum { kColumns = 4, kRows = 2000 };

/* Two columns with memory, a plain one and a code. */
static void next_row(double* row, double shift) {
  static double state;
  state = 0.9 * state + drand48();
  row[0] = state;
  row[1] = state + drand48();
  row[2] = drand48() + shift;
  row[3] = floor(3 * drand48());
}

static void feed(causant_monitor* monitor) {
  double row[kColumns];
  int32_t alarm = 0;
  for (int i = 0; i < 20000; ++i) {
    next_row(row, i > 10000);
    if (i % 100 == 0) row[1] = NAN;
    if (causant_monitor_feed(monitor, row, kColumns, 1, &alarm, NULL)) abort();
    for (int64_t k = 0, x = 0; alarm && k < causant_monitor_change_count(monitor); ++k) {
      if (causant_monitor_change(monitor, k, &x, NULL, NULL, NULL)) abort();
      if (!causant_monitor_column_name(monitor, x) || causant_monitor_score(monitor) <= 1) abort();
    }
  }
  causant_monitor_reset(monitor);
}

int main(void) {
  static double rows[kRows][kColumns];
  causant_data* data = NULL;
  causant_options* options = NULL;
  causant_monitor *fitted = NULL, *resumed = NULL;
  causant_buffer* bytes = NULL;
  causant_model* model = NULL;
  for (int i = 0; i < kRows; ++i) next_row(rows[i], 0);
  if (causant_data_create(&data, NULL) ||
      causant_data_append_f64(data, NULL, rows[0], kRows, kColumns, kColumns, 1, 0, NULL) ||
      causant_options_create(&options, NULL) ||
      causant_options_parse(options, "threads=2 categorical=3", NULL) ||
      causant_monitor_fit(data, NULL, options, &fitted, NULL) ||
      causant_monitor_to_bytes(fitted, &bytes, NULL) ||
      causant_model_from_bytes(causant_buffer_data(bytes), causant_buffer_size(bytes), &model,
                               NULL) ||
      causant_model_monitor(model, &resumed, NULL)) {
    return 1;
  }
  const int counters_work = allocations > 0 && locks > 0 && threads > 0;
  allocations = locks = threads = 0;
  feed(fitted);
  feed(resumed);
  const long calls = allocations + locks + threads;
  printf("counters work: %d; calls while feeding: %ld\n", counters_work, calls);
  return !counters_work || calls > 0 || causant_monitor_alarm_count(resumed) < 100 ||
         causant_monitor_skipped_count(resumed) != 200;
}
