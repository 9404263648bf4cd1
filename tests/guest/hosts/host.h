// What the hosts share. Each runs in a folder that holds `answers`, as c89.c printed them, and
// prints one line if all is well.
#ifndef GUEST_HOST_H
#define GUEST_HOST_H

#include <stdbool.h>

#include "../workload/workload.h"

// Loads the workload's module, and with it the library.
void load_guest(void);
// The same, and opens the workload, whose calls then take this many threads.
void open_guest(int threads);
// Fails unless the library has really left the process.
void unload_guest(void);

int step_count(void);
const char* step_name(int step);
int32_t run_step(int step, const char* path, Answer* answer);
int32_t run_alone(int64_t rows, Answer* answer);

// These require the plain host's answers, to the last bit.
void check_answer(int step, int32_t status, const Answer* answer);
void check_step(int step);
void check_all_steps(void);

// Exits with the message unless the condition holds.
__attribute__((format(printf, 2, 3))) void require(bool condition, const char* format, ...);
// Whether the host was given the argument "all".
bool is_exhaustive(int count, char** arguments);
long mapped_bytes(void);
int entries_in(const char* folder);

#endif
