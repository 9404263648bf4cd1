// Forks between calls that use workers. Parent, child and grandchild go on with the same handles.
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host.h"

static void in_child(void (*work)(void)) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    unload_guest();
    _exit(0);
  }
  int status = -1;
  require(waitpid(child, &status, 0) == child && status == 0, "a child ended with %#x", status);
}

static void check_last_step(void) { check_step(step_count() - 1); }

static void check_and_fork(void) {
  check_all_steps();
  in_child(check_last_step);
}

int main(void) {
  open_guest(2);
  check_last_step();
  in_child(check_and_fork);
  check_all_steps();
  printf("%d steps agree in parent and child\n", step_count());
}
