// Sixteen threads begin each step together, on shared handles and in a library that has not yet
// made what that step needs.
#include <pthread.h>
#include <stdio.h>

#include "host.h"

enum { kThreads = 16 };
static pthread_barrier_t together;
static Answer answers[kThreads];

static void* work(void* answer) {
  char path[20];
  snprintf(path, sizeof path, "saved%d", (int)((Answer*)answer - answers));
  for (int step = 0; step < step_count(); ++step) {
    pthread_barrier_wait(&together);
    check_answer(step, run_step(step, path, answer), answer);
  }
  return NULL;
}

int main(void) {
  open_guest(2);
  pthread_barrier_init(&together, NULL, kThreads);
  pthread_t threads[kThreads];
  for (int k = 0; k < kThreads; ++k) {
    require(pthread_create(&threads[k], NULL, work, &answers[k]) == 0, "cannot start a thread");
  }
  for (int k = 0; k < kThreads; ++k) pthread_join(threads[k], NULL);
  printf("%d steps agree in %d threads\n", step_count(), kThreads);
  unload_guest();
}
