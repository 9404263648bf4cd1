/** @file
 *  Components and dimension reduction: fitted once, then applied to new rows. A NULL `method` or
 *  `operation` is the default one.
 */
#ifndef CAUSANT_TRANSFORM_H
#define CAUSANT_TRANSFORM_H

#include "causant/data.h"
#include "causant/model.h"

CAUSANT_BEGIN

/** A fitted map from rows to components. Immutable, and shareable between threads. */
typedef struct causant_transform causant_transform;

/** Fits "pca" (the default), "autoencoder", "fast_ica" or "kernel_ica", for which `y` is NULL; or
 *  "cca", "privileged", "kdr", "gkdr", "sir" or "pls", for which it has the rows of `x`.
 *  @gives{transform} @reads */
CAUSANT_API int32_t causant_transform_fit(const causant_data* x, const causant_data* y,
                                          const char* method, const causant_options* options,
                                          causant_transform** transform, causant_error** error);
/** How many components it has; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_transform_component_count(const causant_transform* transform);
/** Describes it: `method`, `n`, `components`, `names`, `settings`, and what the method found, such
 *  as `explained_variance` or `correlations`. The warnings are its fit's.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_transform_describe(const causant_transform* transform,
                                               causant_result** result, causant_error** error);
/** The columns that causant_transform_apply() would write: key `names`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_transform_outputs(const causant_transform* transform,
                                              const char* operation, const causant_options* options,
                                              causant_result** result, causant_error** error);
/** Writes output j of row i of `data` to `values[i * row_stride + j * column_stride]`, which the
 *  caller owns. `operation` is "components" (the default), "components_y", "inverse" or
 *  "reconstruct", and `columns` must be the count of its outputs. With the option missing=drop, a
 *  row that lacks a cell gives NaN. `result`, which may be NULL, gets the warnings.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_transform_apply(const causant_transform* transform,
                                            const causant_data* data, const char* operation,
                                            const causant_options* options, double* values,
                                            int64_t columns, int64_t row_stride,
                                            int64_t column_stride, causant_result** result,
                                            causant_error** error);
/** Writes a model file, which causant_model_load() reads. A failure leaves an old file whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_transform_save(const causant_transform* transform, const char* path,
                                           causant_error** error);
/** The bytes of its model file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_transform_to_bytes(const causant_transform* transform,
                                               causant_buffer** bytes, causant_error** error);
/** The transform that a loaded model is.
 *  @gives{transform} @reads */
CAUSANT_API int32_t causant_model_transform(const causant_model* model,
                                            causant_transform** transform, causant_error** error);
/** Frees a transform.
 *  @frees */
CAUSANT_API void causant_transform_free(causant_transform* transform);

CAUSANT_END

#endif
