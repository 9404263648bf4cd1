/* Which step, with which options, tries each method and each other call. */
#ifndef GUEST_PLAN_H
#define GUEST_PLAN_H

#include "run.h"

typedef struct {
  const char* family;
  const char* method;
  Step* step;
  const char* options;
} Row;

/* For a method that the library lists; NULL if its family has no row. */
const Row* row_of_method(const char* family, const char* method);
/* Ends with a row of NULLs. */
extern const Row other_calls[];

#endif
