/** @file
 *  Saved models of any kind: load one, ask its kind, then take the handle of that kind. Loading
 *  checks the whole file, and refuses a damaged one with CAUSANT_BAD_DATA.
 */
#ifndef CAUSANT_MODEL_H
#define CAUSANT_MODEL_H

#include "causant/error.h"

CAUSANT_BEGIN

/** A loaded model. Immutable. */
typedef struct causant_model causant_model;

/** Reads a model file.
 *  @gives{model} @any_thread */
CAUSANT_API int32_t causant_model_load(const char* path, causant_model** model,
                                       causant_error** error);
/** The same from memory.
 *  @gives{model} @any_thread */
CAUSANT_API int32_t causant_model_from_bytes(const char* bytes, int64_t size, causant_model** model,
                                             causant_error** error);
/** The noun of its handle, such as "classifier"; empty for NULL.
 *  @lends{model} @reads */
CAUSANT_API const char* causant_model_kind(const causant_model* model);
/** Frees a model.
 *  @frees */
CAUSANT_API void causant_model_free(causant_model* model);

CAUSANT_END

#endif
