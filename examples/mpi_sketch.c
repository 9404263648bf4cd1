/* Screens a table whose parts lie in one file each, on any number of MPI ranks:
 *
 *     mpicc mpi_sketch.c $(pkg-config --cflags --libs causant) -o mpi_sketch
 *     mpirun -n 4 ./mpi_sketch pilot.csv all.causant part*.csv
 *
 * Rank 0 plans from the pilot and sends the plan to all. Each rank sketches its share of the parts,
 * and the sketches merge up a binary tree. Only sketches travel, never the parts' rows.
 */
#include <causant/causant.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static causant_error* error;

/* The other ranks would wait for this one for ever. */
static void stop(const char* message) {
  fprintf(stderr, "%s\n", message);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void check(int32_t status) {
  if (status != CAUSANT_OK) stop(causant_error_message(error));
}

static void send_sketch(const causant_sketch* sketch, int to) {
  causant_buffer* bytes;
  check(causant_sketch_to_bytes(sketch, &bytes, &error));
  if (causant_buffer_size(bytes) > INT_MAX) stop("the sketch is too large for one message");
  MPI_Send(causant_buffer_data(bytes), (int)causant_buffer_size(bytes), MPI_BYTE, to, 0,
           MPI_COMM_WORLD);
  causant_buffer_free(bytes);
}

static causant_sketch* receive_sketch(int from) {
  MPI_Status message;
  int size;
  char* bytes;
  causant_model* model;
  causant_sketch* sketch;
  MPI_Probe(from, 0, MPI_COMM_WORLD, &message);
  MPI_Get_count(&message, MPI_BYTE, &size);
  bytes = malloc((size_t)size);
  if (!bytes) stop("out of memory");
  MPI_Recv(bytes, size, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  check(causant_model_from_bytes(bytes, size, &model, &error));
  check(causant_model_sketch(model, &sketch, &error));
  causant_model_free(model);
  free(bytes);
  return sketch;
}

/* In the tree, a rank's parent lacks its lowest bit, and its children add each lower bit. */
static int span_of(int rank, int ranks) {
  int span = 1;
  while (span < ranks && !(rank & span)) span *= 2;
  return span;
}

/* A sketch of no rows, with the same plan on every rank. */
static causant_sketch* shared_plan(const char* pilot_path, int rank, int ranks) {
  causant_sketch* plan;
  int step = span_of(rank, ranks);
  if (rank == 0) {
    causant_data* pilot;
    check(causant_data_read(pilot_path, NULL, &pilot, &error));
    check(causant_sketch_plan(pilot, NULL, &plan, &error));
    causant_data_free(pilot);
  } else {
    plan = receive_sketch(rank - step);
  }
  for (step /= 2; step > 0; step /= 2) {
    if (rank + step < ranks) send_sketch(plan, rank + step);
  }
  return plan;
}

static void add_file(causant_sketch* sketch, const char* path) {
  causant_reader* reader;
  causant_sketch* part;
  check(causant_reader_open(path, NULL, &reader, &error));
  check(causant_sketch_read(reader, sketch, NULL, &part, &error));
  check(causant_sketch_merge(sketch, part, &error));
  causant_sketch_free(part);
  causant_reader_free(reader);
}

/* Afterwards rank 0 holds the rows of all. */
static void merge_up(causant_sketch* sketch, int rank, int ranks) {
  const int span = span_of(rank, ranks);
  int step;
  for (step = 1; step < span && rank + step < ranks; step *= 2) {
    causant_sketch* other = receive_sketch(rank + step);
    check(causant_sketch_merge(sketch, other, &error));
    causant_sketch_free(other);
  }
  if (rank > 0) send_sketch(sketch, rank - span);
}

static void print_screen(const causant_sketch* sketch) {
  causant_result *screen, *pairs;
  const double *effects, *q_values;
  const char *x, *y;
  int64_t count, row;
  check(causant_sketch_screen(sketch, "hsic", NULL, &screen, &error));
  check(causant_result_inner(screen, "pairs", &pairs, &error));
  check(causant_result_reals(pairs, "effect", &effects, &count, &error));
  check(causant_result_reals(pairs, "q_value", &q_values, &count, &error));
  for (row = 0; row < causant_result_warning_count(screen); ++row) {
    fprintf(stderr, "warning: %s\n", causant_result_warning(screen, row));
  }
  printf("%ld rows\n", (long)causant_sketch_row_count(sketch));
  for (row = 0; row < count; ++row) {
    check(causant_result_text_at(pairs, "x", row, &x, &error));
    check(causant_result_text_at(pairs, "y", row, &y, &error));
    printf("%s, %s: effect %.6f, q %.2g\n", x, y, effects[row], q_values[row]);
  }
  causant_result_free(pairs);
  causant_result_free(screen);
}

int main(int count, char** words) {
  causant_sketch* sketch;
  int rank, ranks, word;
  MPI_Init(&count, &words);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (count < 4) stop("usage: mpi_sketch PILOT.csv OUTPUT.causant PART.csv...");

  sketch = shared_plan(words[1], rank, ranks);
  for (word = 3 + rank; word < count; word += ranks) add_file(sketch, words[word]);
  merge_up(sketch, rank, ranks);
  if (rank == 0) {
    check(causant_sketch_save(sketch, words[2], &error));
    print_screen(sketch);
  }
  causant_sketch_free(sketch);
  MPI_Finalize();
  return 0;
}
