/* Measures, tests and kernels. */
#include "steps.h"

int32_t measure(Run* run) {
  return note_result(run, causant_dependence_test(DATA(kX), DATA(kZ), NULL, METHOD_AND_RESULT));
}

int32_t long_test(Run* run) {
  return note_result(run,
                     causant_dependence_test(DATA(kLongX), DATA(kLongY), NULL, METHOD_AND_RESULT));
}

int32_t conditional_test(Run* run) {
  return note_result(run, causant_dependence_test(DATA(kX), DATA(kZ), DATA(kY), METHOD_AND_RESULT));
}

/* The shared tables from x on are the samples, or the variables. */
#define X_AND_Y (const causant_data* const*)&DATA(kX), 2

int32_t two_sample_test(Run* run) {
  return note_result(run, causant_samples_test(X_AND_Y, METHOD_AND_RESULT));
}

int32_t witness(Run* run) {
  return note_result(run, causant_samples_witness(X_AND_Y, NULL, METHOD_AND_RESULT));
}

int32_t joint_test(Run* run) {
  return note_result(run, causant_dependence_joint(X_AND_Y, METHOD_AND_RESULT));
}

int32_t screen(Run* run) {
  return note_result(run, causant_dependence_screen(DATA(kLong), METHOD_AND_RESULT));
}

int32_t interval(Run* run) {
  return note_result(run, causant_dependence_interval(DATA(kX), DATA(kY), NULL, METHOD_AND_RESULT));
}

int32_t select_features(Run* run) {
  return note_result(run, causant_dependence_select(DATA(kXYZ), METHOD_AND_RESULT));
}

int32_t granger_test(Run* run) {
  return note_result(run,
                     causant_series_granger(DATA(kX), DATA(kY), NULL, NULL, METHOD_AND_RESULT));
}

int32_t series_test(Run* run) {
  return note_result(run, causant_series_test(DATA(kX), DATA(kY), NULL, METHOD_AND_RESULT));
}

static int32_t use_kernel(Run* run, const causant_data* x) {
  causant_kernel** kernel = run->own.kernel;
  TRY(causant_kernel_create(run->method, NULL, kernel, &run->error));
  TRY(causant_kernel_fit(kernel[0], x, run->options, &kernel[1], &run->error));
  TRY(causant_kernel_embedding(kernel[1], x, x, run->options, run->values, 1, &run->error));
  note_values(run, causant_data_row_count(x));
  return note_result(run, causant_kernel_describe(kernel[1], &run->result, &run->error));
}

int32_t kernel_of_numbers(Run* run) { return use_kernel(run, DATA(kXY)); }

int32_t kernel_of_texts(Run* run) { return use_kernel(run, DATA(kLabel)); }

int32_t precomputed_kernel(Run* run) {
  static const double gram[] = {2, 1, 0, 0.5, 1, 2, 1, 0, 0, 1, 2, 1, 0.5, 0, 1, 2};
  causant_data** x = run->own.data;
  TRY(causant_data_create(x, &run->error));
  TRY(causant_data_append_f64(*x, NULL, gram, 4, 4, 4, 1, CAUSANT_KIND_CONTINUOUS, &run->error));
  return note_result(run, causant_dependence_measure(*x, *x, NULL, "hsic", run->options,
                                                     &run->result, &run->error));
}

int32_t one_call_forms(Run* run) {
  const int64_t n = causant_data_row_count(DATA(kX));
  double *out = run->values, *x = out + 8, *y = x + n;
  char message[200];
  TRY(causant_data_values(DATA(kX), 0, x, 1, &run->error));
  TRY(causant_data_values(DATA(kY), 0, y, 1, &run->error));
  TRY(causant_arrays_measure(x, 1, y, 1, NULL, 0, n, "hsic", "bandwidth=0.25", out, message, 200));
  TRY(causant_arrays_test(x, 1, y, 1, NULL, 0, n, "dcor", NULL, out + 1, out + 2, message, 200));
  TRY(causant_arrays_two_sample(x, n, y, n, 1, "ks", NULL, out + 3, out + 4, message, 200));
  TRY(causant_arrays_direction(x, y, n, "igci", NULL, out + 5, NULL, message, 200));
  note_values(run, 6);
  note_text(run, message);
  return CAUSANT_OK;
}
