// Runs the library under real limits on the address space, so that what fails may be a request of
// FFTW, of OpenBLAS or for a worker's stack.
#include <causant/error.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host.h"

enum { kRows = 20000, kKilobyte = 1 << 10, kMegabyte = 1 << 20 };
static Answer expected, answer;
static int answered, refused;

static void try_with_room(long room) {
  const pid_t child = fork();
  if (child == 0) {
    const rlim_t most = mapped_bytes() + room;
    setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    // OpenBLAS would spin.
    setrlimit(RLIMIT_CPU, &(struct rlimit){10, 10});
    const int32_t status = run_alone(kRows, &answer);
    _exit(status || !strcmp(answer.text, expected.text) ? status : CAUSANT_INTERNAL);
  }
  int end = -1;
  waitpid(child, &end, 0);
  require(end == 0 || (WIFEXITED(end) && WEXITSTATUS(end) == CAUSANT_OUT_OF_MEMORY),
          "with room for %ld KB, the host ended with %#x", room / kKilobyte, end);
  ++*(end ? &refused : &answered);
}

int main(int count, char** arguments) {
  const long fineness = is_exhaustive(count, arguments) ? 16 : 1;
  // So that what is freed goes back to the system, and leaves no room uncounted.
  mallopt(M_MMAP_THRESHOLD, 64 * kKilobyte);
  load_guest();
  require(run_alone(kRows, &expected) == 0, "%s", expected.text);
  for (int has_buffer = 0; has_buffer < 2; ++has_buffer) {
    unload_guest();
    load_guest();
    if (has_buffer) require(run_alone(100, &answer) == 0, "%s", answer.text);
    for (long room = 0; room < 600L * kMegabyte; room += (64L * kKilobyte + room / 8) / fineness) {
      try_with_room(room);
    }
  }
  printf("under %d limits it answered, and under %d it was out of memory\n", answered, refused);
  return !answered || !refused;
}
