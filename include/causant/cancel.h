/** @file
 *  Stopping calls from another thread or a signal handler.
 */
#ifndef CAUSANT_CANCEL_H
#define CAUSANT_CANCEL_H

#include "causant/error.h"

CAUSANT_BEGIN

/** A flag that starts clear. Give it to calls with causant_options_set_cancel(). */
typedef struct causant_cancel causant_cancel;

/** Makes a token.
 *  @gives{cancel} @any_thread */
CAUSANT_API int32_t causant_cancel_create(causant_cancel** cancel, causant_error** error);
/** Makes every call that holds the token return CAUSANT_CANCELLED. Async-signal-safe.
 *  @keeps_nothing @any_thread */
CAUSANT_API void causant_cancel_set(causant_cancel* cancel);
/** Clears the token, so that it can serve again.
 *  @keeps_nothing @any_thread */
CAUSANT_API void causant_cancel_reset(causant_cancel* cancel);
/** Frees a token. Options that hold it stay valid.
 *  @frees */
CAUSANT_API void causant_cancel_free(causant_cancel* cancel);

CAUSANT_END

#endif
