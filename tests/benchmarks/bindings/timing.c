/* Times an hsic test for each line of standard input; see ../bench_bindings.py. */
#include <causant/causant.h>
#include <stdio.h>
#include <time.h>

enum { ROWS = 100000 };
static double values[2 * ROWS];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char** argv) {
  FILE* file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 1;
  const size_t columns = fread(values, ROWS * sizeof(double), 2, file);
  if (fclose(file) || columns != 2) return 1;
  while (getchar() == '\n') {
    double statistic = 0, p = 0;
    const double start = now();
    if (causant_arrays_test(values, 1, values + ROWS, 1, NULL, 0, ROWS, "hsic", "threads=1",
                            &statistic, &p, NULL, 0))
      return 1;
    printf("%.9f %.17g\n", now() - start, statistic);
    fflush(stdout);
  }
  return 0;
}
