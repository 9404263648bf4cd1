/* Options, callbacks, errors and results. */
#include <string.h>

#include "steps.h"

static int32_t test_with(Run* run, const char* method, const causant_options* options) {
  return causant_dependence_test(DATA(kX), DATA(kY), NULL, method, options, &run->result,
                                 &run->error);
}

int32_t shared_options(Run* run) {
  TRY(causant_kernel_features(run->shared->kernel[0], DATA(kXY), 6, NULL, run->values, 6, 1,
                              &run->error));
  note_values(run, 60);
  return note_result(run, test_with(run, "hsic", run->shared->options[0]));
}

static int32_t count_report(void* reports, const char* stage, double fraction) {
  (void)stage;
  (void)fraction;
  ++*(int*)reports;
  return 0;
}

static int32_t smaller_of(void* user, const double* a, int64_t a_rows, const double* b,
                          int64_t b_rows, int64_t columns, double* tile) {
  int64_t i, j;
  (void)user;
  (void)columns;
  for (j = 0; j < b_rows; ++j) {
    for (i = 0; i < a_rows; ++i) tile[i + j * a_rows] = a[i] < b[j] ? a[i] : b[j];
  }
  return 0;
}

int32_t callbacks(Run* run) {
  int reports = 0;
  TRY(causant_kernel_from_callback(smaller_of, NULL, NULL, run->own.kernel, &run->error));
  TRY(causant_options_set_kernel(run->options, "kernel", run->own.kernel[0], &run->error));
  TRY(causant_options_set_progress(run->options, count_report, &reports, NULL, &run->error));
  TRY(note_result(run, test_with(run, "hsic", run->options)));
  return reports > 0 ? CAUSANT_OK : CAUSANT_INTERNAL;
}

int32_t refusals(Run* run) {
  static const char json[] = "{\"nodes\": [\"a\"], \"edges\": [{\"from\": 1.5}], \"more\": [[{}]]";
  const causant_buffer* bytes = run->shared->buffer[0];
  causant_error** error = &run->error;
  TRY(note_refusal(run, test_with(run, "pearsen", NULL), CAUSANT_INVALID_ARGUMENT));
  TRY(causant_options_set_real(run->options, "bandwidth", -0.125, error));
  TRY(note_refusal(run, test_with(run, "hsic", run->options), CAUSANT_INVALID_ARGUMENT));
  TRY(note_refusal(run, causant_model_load("absent", run->own.model, error), CAUSANT_IO));
  TRY(note_refusal(run, causant_graph_parse(json, sizeof json - 1, run->own.graph, error),
                   CAUSANT_BAD_DATA));
  TRY(note_refusal(run,
                   causant_model_from_bytes(causant_buffer_data(bytes), 99, run->own.model, error),
                   CAUSANT_BAD_DATA));
  TRY(causant_cancel_create(run->own.cancel, error));
  TRY(causant_options_set_cancel(run->options, run->own.cancel[0], error));
  causant_cancel_set(run->own.cancel[0]);
  TRY(causant_options_set_real(run->options, "bandwidth", 0.125, error));
  return note_refusal(run, test_with(run, "hsic", run->options), CAUSANT_CANCELLED);
}

int32_t read_result(Run* run) {
  const causant_result* screened = run->shared->result[0];
  const double* values;
  int64_t count;
  TRY(causant_library_describe(run->own.result, &run->error));
  TRY(causant_result_reals(screened, "value", &values, &count, &run->error));
  memcpy(run->values, values, count * sizeof *values);
  note_values(run, count);
  return note_result(run, causant_result_inner(screened, "pairs", &run->result, &run->error));
}

int32_t reach_dependencies(Run* run, int64_t rows) {
  Handles* own = &run->own;
  causant_error** error = &run->error;
  TRY(causant_sem_parse("x = normal(0, 1)", own->sem, error));
  TRY(causant_sem_sample(own->sem[0], rows, NULL, own->data, error));
  TRY(parse_options(run, "lags=2 threads=3", &own->options[0]));
  TRY(note_result(run, causant_series_test(own->data[0], own->data[0], NULL, "linear",
                                           own->options[0], &run->result, error)));
  TRY(parse_options(run, "kernel=gaussian bandwidth=1 features=30 components=2 threads=3",
                    &own->options[1]));
  TRY(causant_transform_fit(own->data[0], NULL, "pca", own->options[1], own->transform, error));
  return note_result(run, causant_transform_describe(own->transform[0], &run->result, error));
}
