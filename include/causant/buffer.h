/** @file
 *  Bytes or text that the library returns.
 */
#ifndef CAUSANT_BUFFER_H
#define CAUSANT_BUFFER_H

#include "causant/linkage.h"

CAUSANT_BEGIN

/** Immutable bytes, followed by a zero byte that the size leaves out. */
typedef struct causant_buffer causant_buffer;

/** The bytes; empty for NULL.
 *  @lends{buffer} @reads */
CAUSANT_API const char* causant_buffer_data(const causant_buffer* buffer);
/** How many bytes there are.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_buffer_size(const causant_buffer* buffer);
/** Frees a buffer.
 *  @frees */
CAUSANT_API void causant_buffer_free(causant_buffer* buffer);

CAUSANT_END

#endif
