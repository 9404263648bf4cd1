// Loads and runs the library on a stack of 256 KB, and gives its workers no more.
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "host.h"

// The guard is too wide for a large frame to step over.
enum { kStack = 256 << 10, kGuard = 16 << 20, kUntouched = 0x5a };

static void* work(void* unused) {
  static Answer answer;
  open_guest(2);
  check_all_steps();
  require(run_alone(100000, &answer) == 0, "%s", answer.text);
  unload_guest();
  return unused;
}

int main(void) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, kStack);
  pthread_attr_setguardsize(&small, kGuard);
  require(pthread_setattr_default_np(&small) == 0, "cannot set the workers' stacks");

  char* stack = mmap(NULL, kGuard + kStack, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  stack += kGuard;
  require(mprotect(stack, kStack, PROT_READ | PROT_WRITE) == 0, "cannot make a stack");
  memset(stack, kUntouched, kStack);
  pthread_attr_setstack(&small, stack, kStack);
  pthread_t thread;
  require(pthread_create(&thread, &small, work, NULL) == 0, "cannot start a thread");
  pthread_join(thread, NULL);

  int spare = 0;
  while (stack[spare] == kUntouched) ++spare;
  printf("used %d KB of %d\n", (kStack - spare) >> 10, kStack >> 10);
}
