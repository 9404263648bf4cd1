// Runs in the locale that it is given, which must have a decimal comma.
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "host.h"

static void require_comma(const char* when) {
  char half[10];
  snprintf(half, sizeof half, "%.1f", 0.5);
  require(!strcmp(half, "0,5"), "a half is %s %s", half, when);
}

int main(int count, char** arguments) {
  require(count == 2 && setlocale(LC_ALL, arguments[1]), "cannot set the locale");
  require_comma("at the start");
  open_guest(2);
  check_all_steps();
  require_comma("at the end");
  printf("%d steps agree in %s\n", step_count(), setlocale(LC_ALL, NULL));
}
