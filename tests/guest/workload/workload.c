#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plan.h"
#include "steps.h"

enum { kMostSteps = 500 };

struct Workload {
  Handles shared;
  int threads;
  int count;
  Row rows[kMostSteps];
  char names[kMostSteps][64];
};

static void add_step(Workload* workload, const Row* row, const char* method) {
  if (workload->count == kMostSteps) abort();
  workload->rows[workload->count] = *row;
  workload->rows[workload->count].method = method;
  sprintf(workload->names[workload->count++], "%.30s/%.30s", row->family, method);
}

static int32_t list_steps(Workload* workload, Run* run) {
  causant_result** lists = &run->own.result[1];
  const Row* row;
  int64_t count, i;
  TRY(causant_library_methods(&lists[0], &run->error));
  TRY(causant_result_inner(lists[0], "methods", &lists[1], &run->error));
  TRY(causant_result_shape(lists[0], "methods", &count, NULL, &run->error));
  for (i = 0; i < count; ++i) {
    const char *family, *method;
    TRY(causant_result_text_at(lists[1], "family", i, &family, &run->error));
    TRY(causant_result_text_at(lists[1], "name", i, &method, &run->error));
    /* That family only lists options. */
    if (!strcmp(family, "call")) continue;
    row = row_of_method(family, method);
    if (!row) {
      fprintf(stderr, "plan.c has no row for the family %s\n", family);
      exit(1);
    }
    add_step(workload, row, method);
  }
  for (row = other_calls; row->step; ++row) add_step(workload, row, row->method);
  return CAUSANT_OK;
}

static Workload* open_workload(int threads) {
  Workload* workload = calloc(1, sizeof *workload);
  Run run = {0};
  run.shared = &run.own;
  if (!workload || make_shared(&run) || list_steps(workload, &run)) {
    fprintf(stderr, "cannot open the workload: %s\n", causant_error_message(run.error));
    exit(1);
  }
  workload->shared = run.own;
  workload->threads = threads;
  return workload;
}

static int step_count(const Workload* workload) { return workload->count; }

static const char* step_name(const Workload* workload, int step) { return workload->names[step]; }

static int32_t run_row(const Row* row, int threads, Run* run) {
  TRY(causant_options_create(&run->options, &run->error));
  TRY(causant_options_set_integer(run->options, "threads", threads, &run->error));
  TRY(parse_options(run, row->options, &run->options));
  return row->step(run);
}

static Run begin_run(Answer* answer) {
  Run run = {0};
  run.answer = answer;
  run.values = answer->values;
  answer->size = 0;
  return run;
}

static int32_t end_run(Run* run, int32_t status) {
  if (status) {
    run->answer->size = 0;
    note_text(run, causant_error_message(run->error));
  }
  causant_error_free(run->error);
  causant_result_free(run->result);
  causant_options_free(run->options);
  free_handles(&run->own);
  return status;
}

static int32_t run_step(const Workload* workload, int step, const char* path, Answer* answer) {
  Run run = begin_run(answer);
  run.shared = &workload->shared;
  run.method = workload->rows[step].method;
  run.path = path;
  return end_run(&run, run_row(&workload->rows[step], workload->threads, &run));
}

static int32_t run_alone(int64_t rows, Answer* answer) {
  Run run = begin_run(answer);
  return end_run(&run, reach_dependencies(&run, rows));
}

static void close_workload(Workload* workload) {
  free_handles(&workload->shared);
  free(workload);
}

const WorkloadFunctions workload_functions = {open_workload, step_count,     step_name,
                                              run_step,      close_workload, run_alone};
