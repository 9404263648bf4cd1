/** @file
 *  Predictors of numbers or classes from the other columns of a row, and their distillation. A NULL
 *  `method` is "ridge"; the others are "gaussian_process", "logistic", "forest", "boosting" and
 *  "network".
 */
#ifndef CAUSANT_PREDICTOR_H
#define CAUSANT_PREDICTOR_H

#include "causant/data.h"
#include "causant/model.h"

CAUSANT_BEGIN

/** A fitted predictor. Immutable, and shareable between threads. */
typedef struct causant_predictor causant_predictor;

/** Fits a predictor of `y` from `x`. If `y` is NULL, the option `target` names it among the columns
 *  of `x`.
 *  @gives{predictor} @reads */
CAUSANT_API int32_t causant_predictor_fit(const causant_data* x, const causant_data* y,
                                          const char* method, const causant_options* options,
                                          causant_predictor** predictor, causant_error** error);
/** Fits a student of `x` to the labels `y` and to soft labels. Those are `soft_labels`, or the
 *  predictions of `teacher` or, if both are NULL, of a teacher that is fitted to `y` first. A
 *  teacher sees `privileged`, or `x` if that is NULL. Any table but `x` may be NULL and have its
 *  columns of `x` named by an option instead, and may have missing cells.
 *  @gives{student} @reads */
CAUSANT_API int32_t causant_predictor_distil(const causant_data* x, const causant_data* y,
                                             const causant_data* privileged,
                                             const causant_data* soft_labels,
                                             const causant_predictor* teacher, const char* method,
                                             const causant_options* options,
                                             causant_predictor** student, causant_error** error);

/** Keys: `method`, `task`, `targets`, `classes`, `inputs`, `n`, `settings` and the method's own.
 *  The warnings are its fit's.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_predictor_describe(const causant_predictor* predictor,
                                               causant_result** result, causant_error** error);
/** The `names` of the columns that causant_predictor_apply() would write, and the `labels` that
 *  their values are positions in, which is empty for numbers.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_predictor_outputs(const causant_predictor* predictor,
                                              const char* operation, const causant_options* options,
                                              causant_result** result, causant_error** error);
/** Writes output j for row i of `data` to the caller's
 *  `values[i * row_stride + j * column_stride]`. The operation is "predict" (or NULL),
 *  "probabilities", "variance" or "latent_variance", and `columns` must be the count of its
 *  outputs. With the option missing=drop, a row with a missing cell gets NaN. `result`, which may
 *  be NULL, gets the warnings.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_predictor_apply(const causant_predictor* predictor,
                                            const causant_data* data, const char* operation,
                                            const causant_options* options, double* values,
                                            int64_t columns, int64_t row_stride,
                                            int64_t column_stride, causant_result** result,
                                            causant_error** error);

/** Writes a model file (model.h). If that fails, a file already at `path` is left whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_predictor_save(const causant_predictor* predictor, const char* path,
                                           causant_error** error);
/** The bytes of its model file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_predictor_to_bytes(const causant_predictor* predictor,
                                               causant_buffer** bytes, causant_error** error);
/** The predictor that a loaded model is.
 *  @gives{predictor} @reads */
CAUSANT_API int32_t causant_model_predictor(const causant_model* model,
                                            causant_predictor** predictor, causant_error** error);
/** Frees a predictor.
 *  @frees */
CAUSANT_API void causant_predictor_free(causant_predictor* predictor);

CAUSANT_END

#endif
