#include "shared.h"

#include <stdio.h>
#include <stdlib.h>

/* From 1 to 999,999. */
static long next_number(unsigned long* state) {
  *state = (*state * 1664525 + 1013904223) & 0xffffffff;
  return (long)(*state >> 8) % 999999 + 1;
}

static int32_t write_table(void) {
  const char* wanted = getenv("GUEST_ROWS");
  long rows = wanted ? strtol(wanted, NULL, 10) : 100;
  unsigned long state = 1;
  FILE* file = fopen(TABLE_PATH, "w");
  if (!file) return CAUSANT_IO;
  fputs("x,y,z,u,v,count,label\n", file);
  while (rows-- > 0) {
    const long x = next_number(&state);
    const long y = (x / 1000 * (x / 1000) * 2 + next_number(&state)) / 3;
    const long z = (y + next_number(&state)) / 2;
    const long v = (x + next_number(&state) / 3) % 999999 + 1;
    fprintf(file, "0.%06ld,0.%06ld,0.%06ld,0.%06ld,0.%06ld,%ld,%s\n", x, y, z, x, v,
            y / 1000 * (z / 1000) / 50000, z > 450000 ? "high" : "low");
  }
  return fclose(file) ? CAUSANT_IO : CAUSANT_OK;
}

static int32_t select_columns(Run* run, int from, int64_t first, int64_t count, int slot) {
  static const int64_t positions[] = {0, 1, 2, 3, 4, 5, 6};
  causant_data** data = run->own.data;
  return causant_data_select(data[from], positions + first, count, &data[slot], &run->error);
}

static int32_t make_tables(Run* run) {
  Handles* own = &run->own;
  TRY(write_table());
  TRY(causant_data_read(TABLE_PATH, NULL, &own->data[kFile], &run->error));
  TRY(select_columns(run, kFile, 0, 1, kX));
  TRY(select_columns(run, kFile, 1, 1, kY));
  TRY(select_columns(run, kFile, 2, 1, kZ));
  TRY(select_columns(run, kFile, 0, 2, kXY));
  TRY(select_columns(run, kFile, 0, 3, kXYZ));
  TRY(select_columns(run, kFile, 3, 2, kUniforms));
  TRY(select_columns(run, kFile, 4, 1, kShare));
  TRY(select_columns(run, kFile, 5, 1, kCount));
  TRY(select_columns(run, kFile, 6, 1, kLabel));
  TRY(causant_sem_parse("x = normal(0, 1.5); y = sin(x) + uniform(-0.5, 0.5); z = y + normal(0, 1)",
                        own->sem, &run->error));
  TRY(causant_sem_sample(own->sem[0], kLongRows, NULL, &own->data[kLong], &run->error));
  TRY(select_columns(run, kLong, 0, 1, kLongX));
  return select_columns(run, kLong, 1, 1, kLongY);
}

static int32_t fit_density(Run* run, int table, const char* method, const char* text, int slot) {
  causant_options** options = &run->own.options[1 + slot];
  TRY(parse_options(run, text, options));
  return causant_density_fit(DATA(table), method, *options, &run->own.density[slot], &run->error);
}

static int32_t make_models(Run* run) {
  Handles* own = &run->own;
  causant_error** error = &run->error;
  TRY(fit_density(run, kXYZ, "joint", "families=clayton,frank", kVine));
  TRY(fit_density(run, kUniforms, "pair", "families=student", kPair));
  TRY(fit_density(run, kXYZ, "gaussian_mixture", "components=2 starts=1", kMixture));
  TRY(fit_density(run, kXYZ, "gaussianization", "layers=2", kGaussianized));
  TRY(causant_transform_fit(DATA(kXY), NULL, "pca", NULL, &own->transform[kComponents], error));
  TRY(causant_transform_fit(DATA(kXY), DATA(kZ), "cca", NULL, &own->transform[kCorrelates], error));
  TRY(causant_predictor_fit(DATA(kXY), DATA(kZ), "gaussian_process", NULL,
                            &own->predictor[kProcess], error));
  TRY(causant_predictor_fit(DATA(kXY), DATA(kLabel), "logistic", NULL, &own->predictor[kClasses],
                            error));
  TRY(causant_classifier_pretrained("ncc", own->classifier, error));
  TRY(parse_options(run, "features=4 row_features=8 target=z", &own->options[5]));
  TRY(causant_sketch_plan(DATA(kXYZ), own->options[5], own->sketch, error));
  TRY(causant_sketch_add(own->sketch[0], DATA(kXYZ), NULL, error));
  TRY(parse_options(run, "false_alarm_time=100", &own->options[6]));
  TRY(causant_monitor_fit(DATA(kLong), NULL, own->options[6], own->monitor, error));
  TRY(causant_monitor_to_bytes(own->monitor[0], own->buffer, error));
  return causant_model_from_bytes(causant_buffer_data(own->buffer[0]),
                                  causant_buffer_size(own->buffer[0]), own->model, error);
}

int32_t make_shared(Run* run) {
  Handles* own = &run->own;
  causant_error** error = &run->error;
  TRY(make_tables(run));
  TRY(make_models(run));
  TRY(causant_sem_graph(own->sem[0], own->graph, error));
  TRY(causant_knowledge_create(own->knowledge, error));
  TRY(causant_knowledge_forbid(own->knowledge[0], "y", "x", error));
  TRY(causant_kernel_create("gaussian(bandwidth=0.25)+0.5*linear", NULL, own->kernel, error));
  TRY(causant_cancel_create(own->cancel, error));
  TRY(parse_options(run, "permutations=19 threads=2", own->options));
  TRY(causant_options_set_kernel(own->options[0], "kernel", own->kernel[0], error));
  TRY(causant_options_set_cancel(own->options[0], own->cancel[0], error));
  return causant_dependence_screen(DATA(kXYZ), "pearson", NULL, own->result, error);
}
