// Loads, uses and unloads the library 1,000 times. Run it with the C library's caches off.
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "host.h"

static void require_one_thread(const char* when) {
  // The kernel lists a joined thread for a moment longer.
  for (int wait = 0; wait < 10000 && entries_in("/proc/self/task") > 1; ++wait) usleep(1000);
  require(entries_in("/proc/self/task") == 1, "there is a new thread after %s", when);
}

static void require_no_handlers(void) {
  for (int number = 1; number <= SIGSYS; ++number) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    require(action.sa_handler == SIG_DFL, "signal %d has a handler", number);
  }
}

static void cycle(bool whole_workload) {
  static Answer answer;
  whole_workload ? open_guest(2) : load_guest();
  require_one_thread("loading");
  if (whole_workload) check_all_steps();
  require(run_alone(100, &answer) == 0, "%s", answer.text);
  require_one_thread("a call");
  require_no_handlers();
  unload_guest();
}

typedef struct {
  long heap, mapped, files;
} Footprint;

static Footprint footprint(void) {
  const struct mallinfo2 heap = mallinfo2();
  return (Footprint){heap.uordblks + heap.hblkhd, mapped_bytes() - heap.arena,
                     entries_in("/proc/self/fd")};
}

int main(int count, char** arguments) {
  enum { kCycles = 1000 };
  const int between_workloads = is_exhaustive(count, arguments) ? 50 : kCycles;
  for (int number = 1; number <= SIGSYS; ++number) signal(number, SIG_DFL);
  // The loader and the C library keep tables of their own from the first cycles.
  for (int done = 0; done < 5; ++done) cycle(done == 0);
  const Footprint before = footprint();
  for (int done = 0; done < kCycles; ++done) cycle(done % between_workloads == 0);
  const Footprint after = footprint();
  printf("%d cycles grew the heap by %ld bytes, other mappings by %ld and open files by %ld\n",
         kCycles, after.heap - before.heap, after.mapped - before.mapped,
         after.files - before.files);
  // Blocks are rounded up by where they fall. The least leak would be 32 bytes in each cycle.
  return after.heap - before.heap > kCycles || after.mapped > before.mapped ||
         after.files > before.files;
}
