/* The plain host, in C89. It prints the answers that every other host must get, each after a form
 * feed and its step's name. */
#include <stdio.h>

#include "../workload/workload.h"

int main(void) {
  static Answer answer;
  const WorkloadFunctions* work = &workload_functions;
  Workload* workload = work->open(1);
  int step, failures = 0;
  for (step = 0; step < work->step_count(workload); ++step) {
    const char* name = work->step_name(workload, step);
    if (work->run(workload, step, "saved", &answer)) {
      fprintf(stderr, "%s failed: %s", name, answer.text);
      ++failures;
    }
    printf("\f%s\n%s", name, answer.text);
  }
  work->close(workload);
  return failures > 0;
}
