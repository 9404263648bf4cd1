#include "host.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void* module;
static const WorkloadFunctions* work;
static Workload* workload;
static char answers[1 << 24];

void require(bool condition, const char* format, ...) {
  if (condition) return;
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  _exit(1);
}

static void read_file(const char* path, char* text, ssize_t room) {
  const int file = open(path, O_RDONLY);
  const ssize_t size = file < 0 ? 0 : read(file, text, room);
  require(size > 0 && size < room, "cannot read %s", path);
  text[size] = '\0';
  close(file);
}

void load_guest(void) {
  module = dlopen(GUEST_MODULE, RTLD_NOW);
  if (!module) require(false, "%s", dlerror());
  work = dlsym(module, "workload_functions");
}

void open_guest(int threads) {
  if (!*answers) read_file("answers", answers, sizeof answers);
  load_guest();
  workload = work->open(threads);
}

void unload_guest(void) {
  if (workload) work->close(workload);
  workload = NULL;
  dlclose(module);
  require(!dlopen(GUEST_LIBRARY, RTLD_NOW | RTLD_NOLOAD), "the library is still loaded");
}

int step_count(void) { return work->step_count(workload); }

const char* step_name(int step) { return work->step_name(workload, step); }

int32_t run_step(int step, const char* path, Answer* answer) {
  return work->run(workload, step, path, answer);
}

int32_t run_alone(int64_t rows, Answer* answer) { return work->run_alone(rows, answer); }

void check_answer(int step, int32_t status, const Answer* answer) {
  const char* name = step_name(step);
  require(status == 0, "%s failed with status %d: %s", name, status, answer->text);
  char heading[100];
  const int skip = snprintf(heading, sizeof heading, "\f%s\n", name);
  const char* expected = strstr(answers, heading);
  if (!expected) return require(false, "%s has no answer to compare", name);
  expected += skip;
  size_t same = 0;
  while (same < answer->size && answer->text[same] == expected[same]) ++same;
  const size_t from = same < 60 ? 0 : same - 60;
  require(same == answer->size && (expected[same] == '\f' || !expected[same]),
          "%s gives\n%.120s\nin place of\n%.120s", name, answer->text + from, expected + from);
}

void check_step(int step) {
  static Answer answer;
  check_answer(step, run_step(step, "saved", &answer), &answer);
}

void check_all_steps(void) {
  for (int step = 0; step < step_count(); ++step) check_step(step);
}

bool is_exhaustive(int count, char** arguments) {
  return count > 1 && !strcmp(arguments[1], "all");
}

long mapped_bytes(void) {
  char pages[200];
  read_file("/proc/self/statm", pages, sizeof pages);
  return strtol(pages, NULL, 10) * getpagesize();
}

int entries_in(const char* folder) {
  DIR* listing = opendir(folder);
  if (!listing) abort();
  int count = 0;
  for (const struct dirent* entry; (entry = readdir(listing));) count += entry->d_name[0] != '.';
  closedir(listing);
  return count;
}
