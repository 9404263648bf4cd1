/** @file
 *  Classifiers that label whole samples of two variables. A pair is a table of two columns, x and
 *  y.
 */
#ifndef CAUSANT_CLASSIFIER_H
#define CAUSANT_CLASSIFIER_H

#include "causant/buffer.h"
#include "causant/data.h"
#include "causant/model.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** A trained classifier. Immutable, and shareable between threads. */
typedef struct causant_classifier causant_classifier;

/** Label: x causes y. */
#define CAUSANT_RELATION_X_CAUSES_Y 0
/** Label: y causes x. */
#define CAUSANT_RELATION_Y_CAUSES_X 1
/** Label: a hidden variable causes both. */
#define CAUSANT_RELATION_CONFOUNDED 2
/** Label: they are independent. */
#define CAUSANT_RELATION_INDEPENDENT 3

/** Trains on `count` pairs and their labels or, if `count` is 0, on synthetic pairs. Each pair also
 *  teaches its mirror image. `method` is "evidence" (or NULL), "rcc", "ncc" or "rcc_graph".
 *  @gives{classifier} @reads */
CAUSANT_API int32_t causant_classifier_train(const causant_data* const* pairs,
                                             const int32_t* labels, int64_t count,
                                             const char* method, const causant_options* options,
                                             causant_classifier** classifier,
                                             causant_error** error);
/** One that is inside the library: "evidence", "rcc", "ncc", "time" or, for the search rcc,
 *  "rcc_graph".
 *  @gives{classifier} @any_thread */
CAUSANT_API int32_t causant_classifier_pretrained(const char* name, causant_classifier** classifier,
                                                  causant_error** error);
/** As causant_direction_pairs(). If it knows all four labels, `pairs` also has each one's
 *  probability, and the likeliest as `label`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_classifier_apply(const causant_classifier* classifier,
                                             const causant_data* const* pairs, int64_t count,
                                             const causant_options* options,
                                             causant_result** result, causant_error** error);
/** The numbers on which it decides a pair: the matrix `features`, with one row for the pair and one
 *  for its mirror image.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_classifier_features(const causant_classifier* classifier,
                                                const causant_data* pair,
                                                const causant_options* options,
                                                causant_result** result, causant_error** error);
/** Keys: `method`, the names of its `labels`, the number of `pairs` that it was trained on, and the
 *  `settings` of its training as texts "key=value".
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_classifier_describe(const causant_classifier* classifier,
                                                causant_result** result, causant_error** error);
/** Writes a model file (model.h). If that fails, a file already at `path` is left whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_classifier_save(const causant_classifier* classifier, const char* path,
                                            causant_error** error);
/** The bytes of its model file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_classifier_to_bytes(const causant_classifier* classifier,
                                                causant_buffer** bytes, causant_error** error);
/** The classifier that a loaded model is.
 *  @gives{classifier} @reads */
CAUSANT_API int32_t causant_model_classifier(const causant_model* model,
                                             causant_classifier** classifier,
                                             causant_error** error);
/** Frees a classifier.
 *  @frees */
CAUSANT_API void causant_classifier_free(causant_classifier* classifier);

CAUSANT_END

#endif
