/** @file
 *  Saved models of any kind: load one, ask its kind, then take the handle of that kind. Loading
 *  checks the whole file, and refuses a damaged one with CAUSANT_BAD_DATA.
 */
#ifndef CAUSANT_MODEL_H
#define CAUSANT_MODEL_H

#include "causant/classifier.h"
#include "causant/density.h"

CAUSANT_BEGIN

/** A loaded model. Immutable. */
typedef struct causant_model causant_model;

/** Reads a model file. The caller frees the model. */
CAUSANT_API int32_t causant_model_load(const char* path, causant_model** model,
                                       causant_error** error);
/** The same from memory, which it does not keep. */
CAUSANT_API int32_t causant_model_from_bytes(const char* bytes, int64_t size, causant_model** model,
                                             causant_error** error);
/** The noun of its handle, such as "classifier", owned by the model; empty for NULL. */
CAUSANT_API const char* causant_model_kind(const causant_model* model);
/** The classifier that it is. The caller frees that, before or after the model. */
CAUSANT_API int32_t causant_model_classifier(const causant_model* model,
                                             causant_classifier** classifier,
                                             causant_error** error);
/** The same for a density. */
CAUSANT_API int32_t causant_model_density(const causant_model* model, causant_density** density,
                                          causant_error** error);
/** Frees a model. */
CAUSANT_API void causant_model_free(causant_model* model);

CAUSANT_END

#endif
