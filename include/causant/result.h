/** @file
 *  What a call returns: named values and warnings. Pointers that a result gives stay valid until it
 *  is freed.
 */
#ifndef CAUSANT_RESULT_H
#define CAUSANT_RESULT_H

#include "causant/buffer.h"
#include "causant/error.h"

CAUSANT_BEGIN

#define CAUSANT_TYPE_INTEGER 0  /**< An integer, or a flag. */
#define CAUSANT_TYPE_REAL 1     /**< A real number. */
#define CAUSANT_TYPE_TEXT 2     /**< A text. */
#define CAUSANT_TYPE_INTEGERS 3 /**< A list or matrix of integers. */
#define CAUSANT_TYPE_REALS 4    /**< A list or matrix of real numbers. */
#define CAUSANT_TYPE_TEXTS 5    /**< A list or matrix of texts. */
#define CAUSANT_TYPE_RESULT 6   /**< An inner result, such as `settings`. */
#define CAUSANT_TYPE_RECORDS 7  /**< A table: an inner result whose values are its columns. */
#define CAUSANT_TYPE_HANDLE 8   /**< An object such as a graph; its text is its kind. */

/** Immutable, and shareable between threads. */
typedef struct causant_result causant_result;

/** How many keys there are; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_result_key_count(const causant_result* result);
/** The key at `index`, or NULL if there is none.
 *  @lends{result} @reads */
CAUSANT_API const char* causant_result_key(const causant_result* result, int64_t index);
/** Writes the key's `CAUSANT_TYPE_` code.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_result_type(const causant_result* result, const char* key,
                                        int32_t* type, causant_error** error);
/** Writes the size of a list, matrix or table. A list has 0 `columns`. Either may be NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_result_shape(const causant_result* result, const char* key,
                                         int64_t* rows, int64_t* columns, causant_error** error);
/** Reads an integer.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_result_integer(const causant_result* result, const char* key,
                                           int64_t* value, causant_error** error);
/** Reads a real number, or an integer as one.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_result_real(const causant_result* result, const char* key,
                                        double* value, causant_error** error);
/** Reads a text.
 *  @lends{result} @reads */
CAUSANT_API int32_t causant_result_text(const causant_result* result, const char* key,
                                        const char** value, causant_error** error);
/** Points to a list of integers, or to a matrix row by row. `count` may be NULL.
 *  @lends{result} @reads */
CAUSANT_API int32_t causant_result_integers(const causant_result* result, const char* key,
                                            const int64_t** values, int64_t* count,
                                            causant_error** error);
/** Points to a list of real numbers, or to a matrix row by row. `count` may be NULL.
 *  @lends{result} @reads */
CAUSANT_API int32_t causant_result_reals(const causant_result* result, const char* key,
                                         const double** values, int64_t* count,
                                         causant_error** error);
/** Reads one text of a list, or of a matrix counted row by row.
 *  @lends{result} @reads */
CAUSANT_API int32_t causant_result_text_at(const causant_result* result, const char* key,
                                           int64_t index, const char** value,
                                           causant_error** error);
/** Gives an inner result or a table.
 *  @gives{inner} @reads */
CAUSANT_API int32_t causant_result_inner(const causant_result* result, const char* key,
                                         causant_result** inner, causant_error** error);
/** How many warnings there are; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_result_warning_count(const causant_result* result);
/** The warning at `index`, or NULL if there is none.
 *  @lends{result} @reads */
CAUSANT_API const char* causant_result_warning(const causant_result* result, int64_t index);
/** Gives JSON. Handles are left out; NaN and infinities become null.
 *  @gives{json} @reads */
CAUSANT_API int32_t causant_result_to_json(const causant_result* result, causant_buffer** json,
                                           causant_error** error);
/** Frees a result.
 *  @frees */
CAUSANT_API void causant_result_free(causant_result* result);

CAUSANT_END

#endif
