/** @file
 *  Tables of data, built by appending columns. Values are copied once.
 */
#ifndef CAUSANT_DATA_H
#define CAUSANT_DATA_H

#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

#define CAUSANT_KIND_CONTINUOUS 0  /**< Numbers. */
#define CAUSANT_KIND_ORDINAL 1     /**< Values of which only the order counts. */
#define CAUSANT_KIND_CATEGORICAL 2 /**< Labels without order. */

/** Named columns of equal length. One thread at a time may append; many may read at once. */
typedef struct causant_data causant_data;

/** Makes an empty table.
 *  @gives{data} @any_thread */
CAUSANT_API int32_t causant_data_create(causant_data** data, causant_error** error);
/** Appends a block of columns of one `kind`, whose cell (i, j) is
 *  `values[i * row_stride + j * column_stride]`. NaN and infinities are missing cells. Names must
 *  differ; where `names` or one of them is NULL, a column is named by its position: "0", "1".
 *  @keeps_nothing @changes{data} */
CAUSANT_API int32_t causant_data_append_f64(causant_data* data, const char* const* names,
                                            const double* values, int64_t rows, int64_t columns,
                                            int64_t row_stride, int64_t column_stride, int32_t kind,
                                            causant_error** error);
/** As causant_data_append_f64(), for floats.
 *  @keeps_nothing @changes{data} */
CAUSANT_API int32_t causant_data_append_f32(causant_data* data, const char* const* names,
                                            const float* values, int64_t rows, int64_t columns,
                                            int64_t row_stride, int64_t column_stride, int32_t kind,
                                            causant_error** error);
/** As causant_data_append_f64(), for 32-bit integers.
 *  @keeps_nothing @changes{data} */
CAUSANT_API int32_t causant_data_append_i32(causant_data* data, const char* const* names,
                                            const int32_t* values, int64_t rows, int64_t columns,
                                            int64_t row_stride, int64_t column_stride, int32_t kind,
                                            causant_error** error);
/** As causant_data_append_f64(), for 64-bit integers. Unless the column is categorical, one that a
 *  double cannot hold exactly is refused.
 *  @keeps_nothing @changes{data} */
CAUSANT_API int32_t causant_data_append_i64(causant_data* data, const char* const* names,
                                            const int64_t* values, int64_t rows, int64_t columns,
                                            int64_t row_stride, int64_t column_stride, int32_t kind,
                                            causant_error** error);
/** Appends a categorical or ordinal column of indices into `labels`, which must differ, and if
 *  ordinal go from lowest to highest. A code of -1 is a missing cell.
 *  @keeps_nothing @changes{data} */
CAUSANT_API int32_t causant_data_append_labels(causant_data* data, const char* name,
                                               const int32_t* codes, int64_t rows, int64_t stride,
                                               const char* const* labels, int64_t label_count,
                                               int32_t kind, causant_error** error);
/** Appends a categorical column of texts. NULL is a missing cell.
 *  @keeps_nothing @changes{data} */
CAUSANT_API int32_t causant_data_append_text(causant_data* data, const char* name,
                                             const char* const* cells, int64_t rows,
                                             causant_error** error);
/** Gives a table of the columns at `positions`, sharing their storage.
 *  @gives{selected} @reads */
CAUSANT_API int32_t causant_data_select(const causant_data* data, const int64_t* positions,
                                        int64_t count, causant_data** selected,
                                        causant_error** error);
/** Gives the table as the options `columns`, `include`, `exclude`, `categorical`, `ordinal` and
 *  `na` declare it. `dates` names columns whose numbers stand for dates, which analyses then leave
 *  out as they do a file's. Untouched columns share their storage.
 *  @gives{declared} @reads */
CAUSANT_API int32_t causant_data_declare(const causant_data* data, const causant_options* options,
                                         causant_data** declared, causant_error** error);

/** Describes the table: `rows`, and the table `columns` (`name`, `kind`, `labels`, `missing`,
 *  `role`, `note`). A role is "variable", or else "identifier" or "date": an analysis of the whole
 *  table leaves such a column out, and its note says why. For a table read from a file, the
 *  warnings say what the reader assumed.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_data_describe(const causant_data* data, causant_result** result,
                                          causant_error** error);
/** How many rows there are; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_data_row_count(const causant_data* data);
/** How many columns there are; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_data_column_count(const causant_data* data);
/** Writes the position of the column called `name`.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_data_find(const causant_data* data, const char* name, int64_t* column,
                                      causant_error** error);
/** The column's name, or NULL if there is no such column.
 *  @lends{data} @reads */
CAUSANT_API const char* causant_data_column_name(const causant_data* data, int64_t column);
/** The column's kind, or -1 if there is no such column.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_data_column_kind(const causant_data* data, int64_t column);
/** How many labels the column has; 0 if it holds numbers.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_data_label_count(const causant_data* data, int64_t column);
/** The label with this code, or NULL if there is none.
 *  @lends{data} @reads */
CAUSANT_API const char* causant_data_label(const causant_data* data, int64_t column, int64_t code);
/** Writes row i of a column to `values[i * stride]`: its number or its label's code.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_data_values(const causant_data* data, int64_t column, double* values,
                                        int64_t stride, causant_error** error);
/** The line of its file on which a row begins, from 1; 0 if it has none.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_data_line(const causant_data* data, int64_t row);
/** Frees a table.
 *  @frees */
CAUSANT_API void causant_data_free(causant_data* data);

CAUSANT_END

#endif
