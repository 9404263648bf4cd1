/* Watches three sensors, of which two stop agreeing at row 3000: monitor [CHECKPOINT] */
#include <causant/causant.h>
#include <stdio.h>

#define COLUMNS 3
#define REFERENCE_ROWS 5000

static double noise(void) {
  static uint32_t state = 1;
  double sum = 0;
  int i;
  for (i = 0; i < 12; ++i) {
    state = state * 1664525U + 1013904223U;
    sum += state / 4294967296.0;
  }
  return sum - 6;
}

/* The fault leaves each sensor's own distribution as it was. */
static void read_sensors(int is_faulty, double* row) {
  row[0] = noise();
  row[1] = 0.7 * (is_faulty ? noise() : row[0]) + 0.714 * noise();
  row[2] = 20 + noise();
}

static int32_t fit(causant_monitor** monitor, causant_error** error) {
  static const char* const names[COLUMNS] = {"pressure", "flow", "temperature"};
  static double rows[REFERENCE_ROWS * COLUMNS];
  causant_data* reference = NULL;
  causant_options* options = NULL;
  int32_t failed;
  int i;
  for (i = 0; i < REFERENCE_ROWS; ++i) read_sensors(0, rows + i * COLUMNS);
  failed = causant_data_create(&reference, error) ||
           causant_data_append_f64(reference, names, rows, REFERENCE_ROWS, COLUMNS, COLUMNS, 1,
                                   CAUSANT_KIND_CONTINUOUS, error) ||
           causant_options_create(&options, error) ||
           causant_options_set_real(options, "false_alarm_time", 1e6, error) ||
           causant_monitor_fit(reference, NULL, options, monitor, error);
  causant_options_free(options);
  causant_data_free(reference);
  return failed;
}

static int32_t print_changes(const causant_monitor* monitor, causant_error** error) {
  int64_t x, y, i;
  for (i = 0; i < causant_monitor_change_count(monitor); ++i) {
    if (causant_monitor_change(monitor, i, &x, &y, NULL, error)) return 1;
    printf("row %ld: %s", (long)causant_monitor_row_count(monitor) - 1,
           causant_monitor_column_name(monitor, x));
    if (y >= 0) printf(" with %s", causant_monitor_column_name(monitor, y));
    printf(" has changed\n");
  }
  return 0;
}

int main(int argc, char** argv) {
  causant_error* error = NULL;
  causant_monitor* monitor = NULL;
  double row[COLUMNS];
  int32_t alarm = 0;
  int32_t failed = fit(&monitor, &error);
  int i;
  /* Nothing in this loop allocates, locks or starts a thread. */
  for (i = 0; !failed && !alarm && i < 10000; ++i) {
    read_sensors(i >= 3000, row);
    failed = causant_monitor_feed(monitor, row, COLUMNS, 1, &alarm, &error);
  }
  failed = failed || print_changes(monitor, &error) ||
           (argc > 1 && causant_monitor_save(monitor, argv[1], &error));
  if (failed) fprintf(stderr, "%s\n", causant_error_message(error));
  causant_error_free(error);
  causant_monitor_free(monitor);
  return failed;
}
