/* One run of a step: the handles that it makes, and the notes that are its answer. */
#ifndef GUEST_RUN_H
#define GUEST_RUN_H

#include <causant/causant.h>

#include "workload.h"

/* clang-format off */
#define FOR_EACH_HANDLE(F) \
  F(buffer) F(cancel) F(classifier) F(data) F(density) F(graph) F(kernel) F(knowledge) F(model) \
  F(monitor) F(options) F(predictor) F(reader) F(result) F(sem) F(sketch) F(transform)
/* clang-format on */

enum { kSlots = 16 };

#define DECLARE_SLOTS(type) causant_##type* type[kSlots]; /* NOLINT(bugprone-macro-parentheses) */
typedef struct {
  FOR_EACH_HANDLE(DECLARE_SLOTS)
} Handles;

typedef struct {
  const Handles* shared;
  const char* method;
  const char* path;
  causant_options* options;
  /* Freed after the step, however it ends. */
  Handles own;
  causant_result* result;
  causant_error* error;
  Answer* answer;
  double* values;
} Run;

typedef int32_t Step(Run* run);

#define TRY(call)                   \
  do {                              \
    const int32_t failure = (call); \
    if (failure) return failure;    \
  } while (0)

/* For a call that promises to change nothing if it fails: the answer must not show a first try. */
#define TRY_TWICE(call)              \
  do {                               \
    if ((call) == CAUSANT_OK) break; \
    causant_error_free(run->error);  \
    TRY(call);                       \
  } while (0)

void free_handles(Handles* handles);
/* Makes `*options` hold `text`, beside what it held. */
int32_t parse_options(Run* run, const char* text, causant_options** options);

void note_text(Run* run, const char* text);
/* As their bits. */
void note_values(Run* run, int64_t count);
/* Each of these passes on the `status` of the call whose output it notes. */
int32_t note_result(Run* run, int32_t status);
int32_t note_buffer(Run* run, int32_t status, causant_buffer** buffer);
int32_t note_graph(Run* run, int32_t status, causant_graph* const* graph);
int32_t note_data(Run* run, int32_t status, causant_data* const* data);
/* For a call that must fail with `wanted`. */
int32_t note_refusal(Run* run, int32_t status, int32_t wanted);

#endif
