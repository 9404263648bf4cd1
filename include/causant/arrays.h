/** @file
 *  One-call forms, with no handle to free. Each variable is `rows` by its number of columns, stored
 *  column after column. `given` may be NULL, with 0 columns. `options` is NULL or "key=value
 *  key=value". `message` receives the error, or on success the warnings, a line each: at most
 *  `message_size` bytes with the closing zero. Outputs may be NULL, and are NaN on failure.
 */
#ifndef CAUSANT_ARRAYS_H
#define CAUSANT_ARRAYS_H

#include "causant/error.h"

CAUSANT_BEGIN

/** As causant_dependence_measure().
 *  @keeps_nothing @any_thread */
CAUSANT_API int32_t causant_arrays_measure(const double* x, int64_t x_columns, const double* y,
                                           int64_t y_columns, const double* given,
                                           int64_t given_columns, int64_t rows, const char* method,
                                           const char* options, double* value, char* message,
                                           int64_t message_size);
/** As causant_dependence_test().
 *  @keeps_nothing @any_thread */
CAUSANT_API int32_t causant_arrays_test(const double* x, int64_t x_columns, const double* y,
                                        int64_t y_columns, const double* given,
                                        int64_t given_columns, int64_t rows, const char* method,
                                        const char* options, double* statistic, double* p_value,
                                        char* message, int64_t message_size);
/** As causant_samples_test(), for two samples with the same number of `columns`.
 *  @keeps_nothing @any_thread */
CAUSANT_API int32_t causant_arrays_two_sample(const double* x, int64_t x_rows, const double* y,
                                              int64_t y_rows, int64_t columns, const char* method,
                                              const char* options, double* statistic,
                                              double* p_value, char* message, int64_t message_size);
/** As causant_direction_pair(). An undecided verdict is a line of `message`: "undecided: reason".
 *  @keeps_nothing @any_thread */
CAUSANT_API int32_t causant_arrays_direction(const double* x, const double* y, int64_t rows,
                                             const char* method, const char* options, double* score,
                                             double* probability, char* message,
                                             int64_t message_size);

CAUSANT_END

#endif
