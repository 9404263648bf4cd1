#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void free_handles(Handles* handles) {
  int slot;
  for (slot = 0; slot < kSlots; ++slot) {
#define FREE_SLOT(type) causant_##type##_free(handles->type[slot]);
    FOR_EACH_HANDLE(FREE_SLOT)
  }
}

int32_t parse_options(Run* run, const char* text, causant_options** options) {
  if (!*options) TRY(causant_options_create(options, &run->error));
  return causant_options_parse(*options, text, &run->error);
}

void note_text(Run* run, const char* text) {
  Answer* answer = run->answer;
  const size_t size = strlen(text);
  if (answer->size + size + 2 > sizeof answer->text) abort();
  memcpy(answer->text + answer->size, text, size);
  answer->size += size;
  answer->text[answer->size++] = '\n';
  answer->text[answer->size] = '\0';
}

void note_values(Run* run, int64_t count) {
  enum { kMostNoted = 200 };
  int64_t i;
  for (i = 0; i < count; i += 1 + count / kMostNoted) {
    char text[20];
    unsigned long bits;
    memcpy(&bits, &run->values[i], sizeof bits);
    sprintf(text, "#%016lx", bits);
    note_text(run, text);
  }
}

int32_t note_buffer(Run* run, int32_t status, causant_buffer** buffer) {
  TRY(status);
  note_text(run, causant_buffer_data(*buffer));
  causant_buffer_free(*buffer);
  *buffer = NULL;
  return CAUSANT_OK;
}

int32_t note_result(Run* run, int32_t status) {
  causant_buffer* json;
  TRY(status);
  TRY(note_buffer(run, causant_result_to_json(run->result, &json, &run->error), &json));
  causant_result_free(run->result);
  run->result = NULL;
  return CAUSANT_OK;
}

int32_t note_graph(Run* run, int32_t status, causant_graph* const* graph) {
  TRY(status);
  return note_result(run, causant_graph_describe(*graph, &run->result, &run->error));
}

int32_t note_data(Run* run, int32_t status, causant_data* const* data) {
  int64_t column;
  TRY(status);
  for (column = 0; column < causant_data_column_count(*data); ++column) {
    TRY(causant_data_values(*data, column, run->values, 1, &run->error));
    note_values(run, causant_data_row_count(*data));
  }
  return note_result(run, causant_data_describe(*data, &run->result, &run->error));
}

int32_t note_refusal(Run* run, int32_t status, int32_t wanted) {
  if (status != wanted) return status ? status : CAUSANT_INTERNAL;
  /* The system words the reason for a failed read in the host's language. */
  note_text(run, status == CAUSANT_IO ? "io" : causant_error_message(run->error));
  causant_error_free(run->error);
  run->error = NULL;
  return CAUSANT_OK;
}
