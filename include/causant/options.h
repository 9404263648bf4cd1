/** @file
 *  Options, set by key. A call checks them against its method, and NULL means the defaults. Any
 *  value may be given as text. An inner method's keys are dotted: `test.bandwidth`.
 */
#ifndef CAUSANT_OPTIONS_H
#define CAUSANT_OPTIONS_H

#include "causant/cancel.h"

CAUSANT_BEGIN

/** Settings by key. One thread at a time may change it; many calls may read it at once. */
typedef struct causant_options causant_options;

/** Told how far `stage` has come, from 0 to 1, on the calling thread. Non-zero stops the call. */
typedef int32_t (*causant_progress)(void* user, const char* stage, double fraction);

/** Told, once, that the library has done with a callback's `user`. It runs in the call that frees
 *  or replaces the last handle holding the callback, on that call's thread. */
typedef void (*causant_release)(void* user);

/** Makes empty options.
 *  @gives{options} @any_thread */
CAUSANT_API int32_t causant_options_create(causant_options** options, causant_error** error);
/** Sets an integer or a flag. Every setter copies its value, and replaces the key's earlier one.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_integer(causant_options* options, const char* key,
                                                int64_t value, causant_error** error);
/** Sets a real number.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_real(causant_options* options, const char* key,
                                             double value, causant_error** error);
/** Sets text.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_text(causant_options* options, const char* key,
                                             const char* value, causant_error** error);
/** Sets a list of integers.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_integers(causant_options* options, const char* key,
                                                 const int64_t* values, int64_t count,
                                                 causant_error** error);
/** Sets a list of real numbers.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_reals(causant_options* options, const char* key,
                                              const double* values, int64_t count,
                                              causant_error** error);
/** Sets a list of texts.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_texts(causant_options* options, const char* key,
                                              const char* const* values, int64_t count,
                                              causant_error** error);
/** Sets each `key=value` in `text`, where blanks or semicolons separate them.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_parse(causant_options* options, const char* text,
                                          causant_error** error);
/** Shares a cancel token with the calls that get these options; NULL removes it.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_cancel(causant_options* options,
                                               const causant_cancel* cancel, causant_error** error);
/** Sets the progress callback; NULL removes it. A reader opened with the options holds it too.
 *  @takes_user @changes{options} */
CAUSANT_API int32_t causant_options_set_progress(causant_options* options,
                                                 causant_progress callback, void* user,
                                                 causant_release release, causant_error** error);
/** Frees options.
 *  @frees */
CAUSANT_API void causant_options_free(causant_options* options);

CAUSANT_END

#endif
