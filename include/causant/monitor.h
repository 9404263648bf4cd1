/** @file
 *  The drift monitor: fit it to reference rows, then feed it rows one at a time. It raises an alarm
 *  when a column's distribution or a pair's dependence has changed, and names them.
 *
 *  Of the functions that take a monitor, only those that make a handle, write a file or fail ever
 *  allocate. The others take no lock, start no thread and make no system call.
 */
#ifndef CAUSANT_MONITOR_H
#define CAUSANT_MONITOR_H

#include "causant/data.h"
#include "causant/model.h"

CAUSANT_BEGIN

/** What was learnt from a reference, and the state of one stream. One thread at a time may use it.
 */
typedef struct causant_monitor causant_monitor;

/** Fits a monitor to rows in time order. A NULL `method` is "drift"; its options are
 *  `false_alarm_time` and `window`.
 *  @gives{monitor} @reads */
CAUSANT_API int32_t causant_monitor_fit(const causant_data* reference, const char* method,
                                        const causant_options* options, causant_monitor** monitor,
                                        causant_error** error);

/** Feeds one row, and writes to `alarm` 1 if it raises an alarm and 0 if not. The row has `count`
 *  numbers, `stride` apart, one for each column in the reference's order: for a column with labels,
 *  the label's code. A row with NaN or an infinity is skipped and counted. After an alarm the
 *  monitor starts afresh.
 *  @keeps_nothing @changes{monitor} */
CAUSANT_API int32_t causant_monitor_feed(causant_monitor* monitor, const double* row, int64_t count,
                                         int64_t stride, int32_t* alarm, causant_error** error);
/** Feeds all rows of a table, or on failure none. Columns match by name and categories by label.
 *
 *  | key | holds |
 *  |---|---|
 *  | `rows`, `skipped`, `alarm_count` | the monitor's counts since it was fitted |
 *  | `alarms` | the rows that raised one, counted from the first that the monitor was ever fed |
 *  | `changes` | a table of what they name: `row`, its `line` in a file or 0, `x`, `y` (empty for a column) and `score` |
 *  | `scores` | each row's highest score; NaN if it was skipped |
 *
 *  @gives{result} @changes{monitor} */
CAUSANT_API int32_t causant_monitor_feed_data(causant_monitor* monitor, const causant_data* data,
                                              const causant_options* options,
                                              causant_result** result, causant_error** error);
/** Forgets the evidence of the recent rows, as an alarm does. The counts stay.
 *  @keeps_nothing @changes{monitor} */
CAUSANT_API void causant_monitor_reset(causant_monitor* monitor);

/** The highest score of the last row that was not skipped; above 1 is an alarm. 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API double causant_monitor_score(const causant_monitor* monitor);
/** How many columns and pairs the last alarm named; 0 before the first, and for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_monitor_change_count(const causant_monitor* monitor);
/** Writes one of them: the columns `x` and `y`, where `y` is -1 unless it is a pair, and its score.
 *  Any of the three may be NULL. Columns come before pairs, and then higher scores first.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_monitor_change(const causant_monitor* monitor, int64_t change,
                                           int64_t* x, int64_t* y, double* score,
                                           causant_error** error);
/** How many rows were fed, skipped ones too; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_monitor_row_count(const causant_monitor* monitor);
/** How many of them were skipped; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_monitor_skipped_count(const causant_monitor* monitor);
/** How many of them raised an alarm; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_monitor_alarm_count(const causant_monitor* monitor);

/** How many numbers a row has; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_monitor_column_count(const causant_monitor* monitor);
/** The column's name, or NULL if there is no such column.
 *  @lends{monitor} @reads */
CAUSANT_API const char* causant_monitor_column_name(const causant_monitor* monitor, int64_t column);
/** How many labels the column has; 0 if it holds numbers.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_monitor_label_count(const causant_monitor* monitor, int64_t column);
/** The label with this code, or NULL if there is none. In a categorical column, any number that is
 *  not a code stands for a new label.
 *  @lends{monitor} @reads */
CAUSANT_API const char* causant_monitor_label(const causant_monitor* monitor, int64_t column,
                                              int64_t code);
/** Describes it, with the warnings of its fit: `method`, `names`, the reference's rows `n`,
 *  `false_alarm_time`, `window`, `seed`, a `fingerprint` that its checkpoints share, the count of
 *  `pairs`, `rows`, `skipped`, `alarm_count`, `score`, and the table `columns` (`name`, `kind`,
 *  `lags`, `persistence`).
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_monitor_describe(const causant_monitor* monitor,
                                             causant_result** result, causant_error** error);

/** Writes a checkpoint, from which the same rows give the same alarms. A file at `path` is replaced
 *  in one step, so a crash leaves either the old checkpoint or the new.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_monitor_save(const causant_monitor* monitor, const char* path,
                                         causant_error** error);
/** Gives the bytes of that file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_monitor_to_bytes(const causant_monitor* monitor, causant_buffer** bytes,
                                             causant_error** error);
/** Gives a monitor of its own in the state that was saved.
 *  @gives{monitor} @reads */
CAUSANT_API int32_t causant_model_monitor(const causant_model* model, causant_monitor** monitor,
                                          causant_error** error);
/** Frees a monitor.
 *  @frees */
CAUSANT_API void causant_monitor_free(causant_monitor* monitor);

CAUSANT_END

#endif
