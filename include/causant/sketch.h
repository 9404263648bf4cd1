/** @file
 *  Sketches: sums over rows under a fixed plan, for data of any length, split in any way. Make one
 *  plan, add batches to any number of sketches that share it, merge those, and analyse the result.
 *
 *  Each analysis gives the keys of the same call on a table, with `source`, which is "sketch", and
 *  `approximation`, which says how it differs from that call.
 */
#ifndef CAUSANT_SKETCH_H
#define CAUSANT_SKETCH_H

#include "causant/graph.h"
#include "causant/model.h"
#include "causant/predictor.h"
#include "causant/reader.h"
#include "causant/transform.h"

CAUSANT_BEGIN

/** A plan and its sums. Threads may read it together, but none while another adds or merges. */
typedef struct causant_sketch causant_sketch;

/** Makes a plan from `pilot`, which should be a fair sample of the rows or all of them, and gives a
 *  sketch of no rows: the pilot's are not added. The options are those of the call "sketch", with
 *  the declarations of causant_data_declare() and without a checkpoint.
 *  @gives{sketch} @reads */
CAUSANT_API int32_t causant_sketch_plan(const causant_data* pilot, const causant_options* options,
                                        causant_sketch** sketch, causant_error** error);
/** Sketches all rows of a reader that has not given a batch yet, under the plan of `plan`. If that
 *  is NULL, it plans from a first pass over a file, or from the first rows of a pipe. With the
 *  option `checkpoint` it keeps its progress in that file, and resumes from it.
 *  @gives{sketch} @changes{reader} */
CAUSANT_API int32_t causant_sketch_read(causant_reader* reader, const causant_sketch* plan,
                                        const causant_options* options, causant_sketch** sketch,
                                        causant_error** error);
/** Gives a sketch of no rows with the same plan.
 *  @gives{empty} @reads */
CAUSANT_API int32_t causant_sketch_empty(const causant_sketch* sketch, causant_sketch** empty,
                                         causant_error** error);
/** Gives a copy that changes on its own.
 *  @gives{copy} @reads */
CAUSANT_API int32_t causant_sketch_copy(const causant_sketch* sketch, causant_sketch** copy,
                                        causant_error** error);
/** Adds a batch, whose columns match by name or, if it has no names, by position. `missing`
 *  defaults to the plan's; "drop" leaves out whole rows. If it fails, the sketch is as it was.
 *  @keeps_nothing @changes{sketch} */
CAUSANT_API int32_t causant_sketch_add(causant_sketch* sketch, const causant_data* batch,
                                       const causant_options* options, causant_error** error);
/** Adds the rows of `other`. Another plan is refused, naming the difference, and the sketch is then
 *  as it was.
 *  @keeps_nothing @changes{sketch} */
CAUSANT_API int32_t causant_sketch_merge(causant_sketch* sketch, const causant_sketch* other,
                                         causant_error** error);

/** How many rows it holds; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_sketch_row_count(const causant_sketch* sketch);
/** Keys: `n`; the rows `dropped_rows` for a missing cell; `names`; the table `columns`, with
 *  `name`, `kind`, the `distinct` values in the pilot, `missing`, `used`, `note`, `features`, the
 *  rows `outside` the pilot's range or labels, `bandwidth` and `kernel_share`; the numbers of
 *  `features` and `row_features`; `pilot_rows`; `kept_rows`; and `settings`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_describe(const causant_sketch* sketch, causant_result** result,
                                            causant_error** error);
/** Its sums. Keys: `n`; for the features of the columns, each one's column in `names`, `means` and
 *  the matrix of centred `products`; for those of rows, `row_means` and `row_products`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_moments(const causant_sketch* sketch, causant_result** result,
                                           causant_error** error);

/** As causant_dependence_measure(). Each variable is a list of the names of columns.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_measure(const causant_sketch* sketch, const char* const* x,
                                           int64_t x_count, const char* const* y, int64_t y_count,
                                           const char* const* given, int64_t given_count,
                                           const char* method, const causant_options* options,
                                           causant_result** result, causant_error** error);
/** As causant_dependence_test(). The method is "hsic" (or NULL), "rdc", "pearson" or "spearman";
 *  with `given`, "rcot" (or NULL) or "fisher_z".
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_test(const causant_sketch* sketch, const char* const* x,
                                        int64_t x_count, const char* const* y, int64_t y_count,
                                        const char* const* given, int64_t given_count,
                                        const char* method, const causant_options* options,
                                        causant_result** result, causant_error** error);
/** As causant_dependence_screen(), with the measures of causant_sketch_test().
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_screen(const causant_sketch* sketch, const char* method,
                                          const causant_options* options, causant_result** result,
                                          causant_error** error);
/** As causant_samples_test(), on two sketches of one plan. The method is "mmd" or NULL.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_two_sample(const causant_sketch* x, const causant_sketch* y,
                                              const char* method, const causant_options* options,
                                              causant_result** result, causant_error** error);
/** As causant_graph_discover(). The method is "pc" (or NULL) or "ges".
 *  @gives{graph} @reads */
CAUSANT_API int32_t causant_sketch_discover(const causant_sketch* sketch, const char* method,
                                            const causant_options* options, causant_graph** graph,
                                            causant_error** error);
/** As causant_data_analyze(). Its checks and suggestions see the rows that the plan keeps.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sketch_analyze(const causant_sketch* sketch,
                                           const causant_options* options, causant_result** result,
                                           causant_error** error);
/** Fits "pca" (or NULL) to the plan's features of rows, or "cca" to those and its `target`'s.
 *  @gives{transform} @reads */
CAUSANT_API int32_t causant_sketch_transform(const causant_sketch* sketch, const char* method,
                                             const causant_options* options,
                                             causant_transform** transform, causant_error** error);
/** Fits "ridge" (or NULL), which predicts the plan's `target` from the other columns.
 *  @gives{predictor} @reads */
CAUSANT_API int32_t causant_sketch_predictor(const causant_sketch* sketch, const char* method,
                                             const causant_options* options,
                                             causant_predictor** predictor, causant_error** error);

/** Writes a model file (model.h). If that fails, a file already at `path` is left whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_sketch_save(const causant_sketch* sketch, const char* path,
                                        causant_error** error);
/** The bytes of its model file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_sketch_to_bytes(const causant_sketch* sketch, causant_buffer** bytes,
                                            causant_error** error);
/** Gives a copy of the sketch that a loaded model is.
 *  @gives{sketch} @reads */
CAUSANT_API int32_t causant_model_sketch(const causant_model* model, causant_sketch** sketch,
                                         causant_error** error);
/** Frees a sketch.
 *  @frees */
CAUSANT_API void causant_sketch_free(causant_sketch* sketch);

CAUSANT_END

#endif
