/* The work that every host does: a step for each method that the library lists, and steps for its
 * other calls. It is C89, does no floating-point arithmetic, and prints no real number as a
 * decimal, so any difference between hosts is the library's. */
#ifndef GUEST_WORKLOAD_H
#define GUEST_WORKLOAD_H

#include <stddef.h>
#include <stdint.h>

/* The list of steps, and one handle of each type, which all steps share. */
typedef struct Workload Workload;

/* What a step found or, if it failed, the message. */
typedef struct {
  size_t size;
  char text[1 << 20];
  /* Room for what calls write. */
  double values[1 << 14];
} Answer;

typedef struct {
  /* Writes its table to the current folder. It exits if it fails. */
  Workload* (*open)(int threads);
  int (*step_count)(const Workload* workload);
  const char* (*step_name)(const Workload* workload, int step);
  /* Returns the status of the first call that failed. The step may write to `path`. */
  int32_t (*run)(const Workload* workload, int step, const char* path, Answer* answer);
  void (*close)(Workload* workload);
  /* Needs no workload: one use of FFTW, of BLAS and LAPACK, and of workers, on so many rows. */
  int32_t (*run_alone)(int64_t rows, Answer* answer);
} WorkloadFunctions;

extern const WorkloadFunctions workload_functions;

#endif
