/** @file
 *  Options, set by key. A call checks them against its method, and NULL means the
 *  defaults. Any value may be given as text. An inner method's keys are dotted:
 *  `test.bandwidth`.
 */
#ifndef CAUSANT_OPTIONS_H
#define CAUSANT_OPTIONS_H

#include "causant/cancel.h"

CAUSANT_BEGIN

/** Settings by key. One thread at a time may change it; many calls may read it at once. */
typedef struct causant_options causant_options;

/** Told how far `stage` has come, from 0 to 1, on the calling thread. Non-zero stops the call. */
typedef int32_t (*causant_progress)(void* user, const char* stage, double fraction);

/** Makes empty options, which the caller frees. */
CAUSANT_API int32_t causant_options_create(causant_options** options, causant_error** error);
/** Sets an integer or a flag. Every setter copies its value, and replaces the key's earlier one. */
CAUSANT_API int32_t causant_options_set_integer(causant_options* options, const char* key,
                                                int64_t value, causant_error** error);
/** Sets a real number. */
CAUSANT_API int32_t causant_options_set_real(causant_options* options, const char* key,
                                             double value, causant_error** error);
/** Sets text. */
CAUSANT_API int32_t causant_options_set_text(causant_options* options, const char* key,
                                             const char* value, causant_error** error);
/** Sets a list of integers. */
CAUSANT_API int32_t causant_options_set_integers(causant_options* options, const char* key,
                                                 const int64_t* values, int64_t count,
                                                 causant_error** error);
/** Sets a list of real numbers. */
CAUSANT_API int32_t causant_options_set_reals(causant_options* options, const char* key,
                                              const double* values, int64_t count,
                                              causant_error** error);
/** Sets a list of texts. */
CAUSANT_API int32_t causant_options_set_texts(causant_options* options, const char* key,
                                              const char* const* values, int64_t count,
                                              causant_error** error);
/** Sets each `key=value` in `text`, where blanks or semicolons separate them. */
CAUSANT_API int32_t causant_options_parse(causant_options* options, const char* text,
                                          causant_error** error);
/** Shares a cancel token with the calls that get these options; NULL removes it. */
CAUSANT_API int32_t causant_options_set_cancel(causant_options* options,
                                               const causant_cancel* cancel, causant_error** error);
/** Sets the progress callback; NULL removes it. */
CAUSANT_API int32_t causant_options_set_progress(causant_options* options,
                                                 causant_progress callback, void* user,
                                                 causant_error** error);
/** Frees options. */
CAUSANT_API void causant_options_free(causant_options* options);

CAUSANT_END

#endif
