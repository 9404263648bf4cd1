/** @file
 *  Bytes or text that the library returns.
 */
#ifndef CAUSANT_BUFFER_H
#define CAUSANT_BUFFER_H

#include "causant/linkage.h"

CAUSANT_BEGIN

/** Immutable bytes, followed by a zero byte that the size leaves out. */
typedef struct causant_buffer causant_buffer;

/** The bytes, owned by the buffer; empty for NULL. */
CAUSANT_API const char* causant_buffer_data(const causant_buffer* buffer);
/** How many bytes there are. */
CAUSANT_API int64_t causant_buffer_size(const causant_buffer* buffer);
/** Frees a buffer. */
CAUSANT_API void causant_buffer_free(causant_buffer* buffer);

CAUSANT_END

#endif
