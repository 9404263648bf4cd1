/* Tables, readers, sketches and monitors. */
#include "steps.h"

int32_t append_columns(Run* run) {
  static const float floats[] = {0.1f, 2.5f, 1e-40f};
  static const int32_t codes[] = {1, -1, 0};
  static const int64_t integers[] = {7, 16777217, -2};
  static const char* const texts[] = {"IRIS", "gr\303\274n", NULL};
  causant_data** data = run->own.data;
  causant_error** error = &run->error;
  TRY(causant_data_create(data, error));
  TRY_TWICE(
      causant_data_append_f32(*data, NULL, floats, 3, 1, 1, 3, CAUSANT_KIND_CONTINUOUS, error));
  TRY_TWICE(
      causant_data_append_i64(*data, NULL, integers, 3, 1, 1, 3, CAUSANT_KIND_CATEGORICAL, error));
  TRY_TWICE(causant_data_append_labels(*data, "codes", codes, 3, 1, texts, 2, CAUSANT_KIND_ORDINAL,
                                       error));
  TRY_TWICE(causant_data_append_text(*data, "texts", texts, 3, error));
  return note_data(run, causant_data_declare(*data, run->options, &data[1], error), &data[1]);
}

int32_t read_table(Run* run) {
  causant_data** data = run->own.data;
  causant_error** error = &run->error;
  TRY(causant_reader_open(TABLE_PATH, run->options, run->own.reader, error));
  TRY(note_data(run, causant_reader_next(run->own.reader[0], 5, data, error), data));
  return note_data(run, causant_data_read(TABLE_PATH, run->options, &data[1], error), &data[1]);
}

int32_t sketch_file(Run* run) {
  causant_sketch** sketch = run->own.sketch;
  causant_error** error = &run->error;
  TRY(parse_options(run, "columns=x,y,label", run->own.options));
  TRY(causant_reader_open(TABLE_PATH, run->own.options[0], run->own.reader, error));
  TRY(causant_sketch_read(run->own.reader[0], NULL, run->options, sketch, error));
  TRY(load_saved(run, causant_sketch_save(sketch[0], run->path, error)));
  TRY(causant_model_sketch(run->own.model[0], &sketch[1], error));
  TRY_TWICE(causant_sketch_merge(sketch[1], sketch[0], error));
  TRY(note_result(run, causant_sketch_describe(sketch[1], &run->result, error)));
  return note_result(run, causant_sketch_analyze(sketch[0], NULL, &run->result, error));
}

#define SKETCH run->shared->sketch[0]
static const char* const names[] = {"x", "y", "z"};

int32_t sketch_measure(Run* run) {
  TRY(note_result(run, causant_sketch_screen(SKETCH, METHOD_AND_RESULT)));
  return note_result(
      run, causant_sketch_measure(SKETCH, names, 1, names + 1, 1, NULL, 0, METHOD_AND_RESULT));
}

int32_t sketch_test(Run* run) {
  return note_result(
      run, causant_sketch_test(SKETCH, names, 1, names + 2, 1, names + 1, 1, METHOD_AND_RESULT));
}

int32_t sketch_two_sample(Run* run) {
  causant_sketch** other = run->own.sketch;
  TRY(causant_sketch_empty(SKETCH, other, &run->error));
  TRY_TWICE(causant_sketch_add(*other, DATA(kLong), run->options, &run->error));
  return note_result(run, causant_sketch_two_sample(SKETCH, *other, METHOD_AND_RESULT));
}

int32_t sketch_search(Run* run) {
  causant_graph** graph = run->own.graph;
  return note_graph(
      run, causant_sketch_discover(SKETCH, run->method, run->options, graph, &run->error), graph);
}

int32_t sketch_transform(Run* run) {
  causant_transform** fitted = run->own.transform;
  TRY(causant_sketch_transform(SKETCH, run->method, run->options, fitted, &run->error));
  return note_result(run, causant_transform_describe(*fitted, &run->result, &run->error));
}

int32_t sketch_predictor(Run* run) {
  causant_predictor** fitted = run->own.predictor;
  TRY(causant_sketch_predictor(SKETCH, run->method, run->options, fitted, &run->error));
  return note_result(run, causant_predictor_describe(*fitted, &run->result, &run->error));
}

static int32_t feed(Run* run, causant_monitor* monitor, const causant_data* data) {
  static const double row[] = {0.5, 0.25, 0.125};
  int32_t alarm;
  TRY_TWICE(causant_monitor_feed_data(monitor, data, NULL, &run->result, &run->error));
  TRY(note_result(run, CAUSANT_OK));
  TRY(causant_monitor_feed(monitor, row, causant_data_column_count(data), 1, &alarm, &run->error));
  run->values[0] = causant_monitor_score(monitor);
  note_values(run, 1);
  causant_monitor_reset(monitor);
  return note_result(run, causant_monitor_describe(monitor, &run->result, &run->error));
}

int32_t fit_monitor(Run* run) {
  causant_monitor** monitor = run->own.monitor;
  TRY(causant_monitor_fit(DATA(kXY), run->method, run->options, monitor, &run->error));
  TRY(load_saved(run, causant_monitor_save(*monitor, run->path, &run->error)));
  return feed(run, *monitor, DATA(kXY));
}

int32_t use_monitor(Run* run) {
  TRY(causant_model_monitor(run->shared->model[0], run->own.monitor, &run->error));
  return feed(run, run->own.monitor[0], DATA(kXYZ));
}
