/** @file
 *  Tables from files or pipes of comma-, semicolon-, tab- or space-separated values in UTF-8. The
 *  path "-" is standard input. The options are `separator`, `decimal`, `header`, `skip` and
 *  `date_order`, and those of causant_data_declare(). What the reader assumed is in the warnings of
 *  causant_data_describe().
 */
#ifndef CAUSANT_READER_H
#define CAUSANT_READER_H

#include "causant/data.h"

CAUSANT_BEGIN

/** An open file. One thread at a time may use it. */
typedef struct causant_reader causant_reader;

/** Reads a whole table.
 *  @gives{data} @reads */
CAUSANT_API int32_t causant_data_read(const char* path, const causant_options* options,
                                      causant_data** data, causant_error** error);

/** Opens a file and reads its first 100 lines, to find the layout. The reader keeps a copy of the
 *  options, with their cancel token and progress callback.
 *  @gives{reader} @reads */
CAUSANT_API int32_t causant_reader_open(const char* path, const causant_options* options,
                                        causant_reader** reader, causant_error** error);
/** Gives the next `most_rows` rows, or with 0 all that remain; NULL at the end. A column's kind is
 *  settled by the first batch in which it has a value, and each batch has labels of its own. A
 *  cancelled call loses nothing. After a row of the wrong length the next call goes on without that
 *  row, and after a bad cell without its batch.
 *  @gives{batch} @changes{reader} */
CAUSANT_API int32_t causant_reader_next(causant_reader* reader, int64_t most_rows,
                                        causant_data** batch, causant_error** error);
/** Closes the file and frees the reader. Its batches stay valid.
 *  @frees */
CAUSANT_API void causant_reader_free(causant_reader* reader);

CAUSANT_END

#endif
