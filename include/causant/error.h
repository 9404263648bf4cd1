/** @file
 *  Statuses and errors. Every fallible call returns a status and takes a nullable `causant_error**`
 *  last. That is set to NULL on success, and on failure to an error that the caller frees.
 *  Out-handles are NULL on failure, and every other handle stays usable.
 */
#ifndef CAUSANT_ERROR_H
#define CAUSANT_ERROR_H

#include "causant/linkage.h"

CAUSANT_BEGIN

#define CAUSANT_OK 0               /**< Success. */
#define CAUSANT_INVALID_ARGUMENT 1 /**< A null pointer, or an unknown method, option or column. */
#define CAUSANT_BAD_DATA 2         /**< Data that the method cannot use. */
#define CAUSANT_OUT_OF_MEMORY 3    /**< An allocation failed. */
#define CAUSANT_MEMORY_LIMIT 4     /**< The work needs more than `memory_limit`. */
#define CAUSANT_CANCELLED 5        /**< The cancel token or the progress callback stopped it. */
#define CAUSANT_IO 6               /**< A file could not be read or written. */
#define CAUSANT_NUMERICAL 7        /**< A computation did not converge. */
#define CAUSANT_INTERNAL 8         /**< A bug in the library. */

/** A status with a message that names the argument, row or column at fault. */
typedef struct causant_error causant_error;

/** The error's status; CAUSANT_OK for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_error_status(const causant_error* error);
/** The message; empty for NULL.
 *  @lends{error} @reads */
CAUSANT_API const char* causant_error_message(const causant_error* error);
/** Frees an error. NULL is harmless, as with every `_free`.
 *  @frees */
CAUSANT_API void causant_error_free(causant_error* error);
/** A static name such as "bad_data"; "unknown" for a status that this version lacks.
 *  @static_text @any_thread */
CAUSANT_API const char* causant_status_name(int32_t status);

CAUSANT_END

#endif
