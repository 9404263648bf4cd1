#include "causant/cancel.h"

#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_cancel_create(causant_cancel** cancel, causant_error** error) {
  return guard_new(cancel, error, [] { return std::make_shared<CancelToken>(false); });
}

void causant_cancel_set(causant_cancel* cancel) {
  if (cancel) *cancel->token = true;
}

void causant_cancel_reset(causant_cancel* cancel) {
  if (cancel) *cancel->token = false;
}

void causant_cancel_free(causant_cancel* cancel) { delete cancel; }
