/** @file
 *  Kernels, with their Gram matrices, random features and mean embeddings. A bandwidth that a
 *  kernel leaves open is the median distance of `x`: fit the kernel first to use one bandwidth on
 *  several tables. Outputs go to the caller's memory, with strides in elements. Missing cells are
 *  refused.
 */
#ifndef CAUSANT_KERNEL_H
#define CAUSANT_KERNEL_H

#include "causant/data.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** A kernel. It is immutable, so threads may share it. */
typedef struct causant_kernel causant_kernel;

/** Fills `tile[i + j * a_rows]` with the kernel of row i of `a` and row j of `b`, which are stored
 *  column after column. It must be symmetric and positive semidefinite. It runs on the calling
 *  thread, so a call that uses it takes one thread. Non-zero stops the call. */
typedef int32_t (*causant_kernel_callback)(void* user, const double* a, int64_t a_rows,
                                           const double* b, int64_t b_rows, int64_t columns,
                                           double* tile);

/** Makes a kernel, from a name or a formula such as "gaussian(bandwidth=2)+0.5*linear". `options`
 *  may hold parameters for all its terms.
 *  @gives{kernel} @reads */
CAUSANT_API int32_t causant_kernel_create(const char* formula, const causant_options* options,
                                          causant_kernel** kernel, causant_error** error);
/** Makes a kernel of numeric rows from a callback. The options, kernels and fitted handles that are
 *  made with it hold the callback too, so threads that share one may each be in it at once.
 *  @takes_user @gives{kernel} @any_thread */
CAUSANT_API int32_t causant_kernel_from_callback(causant_kernel_callback callback, void* user,
                                                 causant_release release, causant_kernel** kernel,
                                                 causant_error** error);
/** Makes a copy whose bandwidths are set from `x`.
 *  @gives{fitted} @reads */
CAUSANT_API int32_t causant_kernel_fit(const causant_kernel* kernel, const causant_data* x,
                                       const causant_options* options, causant_kernel** fitted,
                                       causant_error** error);
/** Key `formula`, from which the kernel can be made again, and once fitted `bandwidth_rule`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_kernel_describe(const causant_kernel* kernel, causant_result** result,
                                            causant_error** error);
/** Writes the kernel of each row of `x` with each row of `y`, or of `x` if that is NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_kernel_gram(const causant_kernel* kernel, const causant_data* x,
                                        const causant_data* y, const causant_options* options,
                                        double* values, int64_t row_stride, int64_t column_stride,
                                        causant_error** error);
/** Writes `count` random features for each row of `x`. The option `feature_map` chooses their kind.
 *  But for Nyström's, a fitted kernel and a seed give the same function of any row.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_kernel_features(const causant_kernel* kernel, const causant_data* x,
                                            int64_t count, const causant_options* options,
                                            double* values, int64_t row_stride,
                                            int64_t column_stride, causant_error** error);
/** Writes the means of those features over the rows, without holding them all.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_kernel_mean_features(const causant_kernel* kernel,
                                                 const causant_data* x, int64_t count,
                                                 const causant_options* options, double* values,
                                                 int64_t stride, causant_error** error);
/** Writes the mean embedding of `x`, the mean of its rows' kernels, at each row of `at`.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_kernel_embedding(const causant_kernel* kernel, const causant_data* x,
                                             const causant_data* at, const causant_options* options,
                                             double* values, int64_t stride, causant_error** error);
/** Sets an option such as `kernel` or `kernel_x` to a copy of the kernel.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_kernel(causant_options* options, const char* key,
                                               const causant_kernel* kernel, causant_error** error);
/** Frees a kernel.
 *  @frees */
CAUSANT_API void causant_kernel_free(causant_kernel* kernel);

CAUSANT_END

#endif
