/** @file
 *  Structural equation models: simulation, interventions and counterfactuals.
 */
#ifndef CAUSANT_SEM_H
#define CAUSANT_SEM_H

#include "causant/graph.h"
#include "causant/model.h"

CAUSANT_BEGIN

/** A mechanism for each node of a DAG. Immutable, and shareable between threads. */
typedef struct causant_sem causant_sem;

/** Builds a model from equations, such as "x = normal(0, 1); y = 2 * sin(x) + uniform(-1, 1)".
 *  @gives{sem} @any_thread */
CAUSANT_API int32_t causant_sem_parse(const char* equations, causant_sem** sem,
                                      causant_error** error);
/** Builds one by the `method` "coefficients", "random_linear" or "random_nonlinear". NULL is the
 *  first if that option is set, and otherwise the second.
 *  @gives{sem} @reads */
CAUSANT_API int32_t causant_sem_create(const char* method, const causant_options* options,
                                       causant_sem** sem, causant_error** error);
/** Fits one to the DAG of the option `graph`, by "linear_sem", which NULL means, or
 *  "nonlinear_sem".
 *  @gives{sem} @reads */
CAUSANT_API int32_t causant_sem_fit(const causant_data* data, const char* method,
                                    const causant_options* options, causant_sem** sem,
                                    causant_error** error);
/** Gives the model with these equations, such as "dose = 2; group = treated", in place of their
 *  nodes' own.
 *  @gives{intervened} @reads */
CAUSANT_API int32_t causant_sem_intervene(const causant_sem* sem, const char* equations,
                                          causant_sem** intervened, causant_error** error);

/** Draws a table with a column for each node; the options are `do` and `first_row`. With one seed,
 *  a row has the same noise under every intervention.
 *  @gives{sample} @reads */
CAUSANT_API int32_t causant_sem_sample(const causant_sem* sem, int64_t rows,
                                       const causant_options* options, causant_data** sample,
                                       causant_error** error);
/** Gives what each row of `data` would have been under the intervention of the option `do`. It
 *  fails if that reaches a node whose noise is not additive, unless `targets` does without the
 *  node.
 *  @gives{counterfactual} @reads */
CAUSANT_API int32_t causant_sem_counterfactual(const causant_sem* sem, const causant_data* data,
                                               const causant_options* options,
                                               causant_data** counterfactual,
                                               causant_error** error);

/** Gives its DAG.
 *  @gives{graph} @reads */
CAUSANT_API int32_t causant_sem_graph(const causant_sem* sem, causant_graph** graph,
                                      causant_error** error);
/** Describes it, with the warnings of its fit: `method`, `nodes`, the fitted rows `n`, and the
 *  tables `mechanisms` (`name`, `kind`, `mechanism`, `additive`, `r_squared`, `equation`), `edges`,
 *  and for linear mechanisms `coefficients` (`from`, `to`, `coefficient`).
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_sem_describe(const causant_sem* sem, causant_result** result,
                                         causant_error** error);
/** Gives an equation for each node, a line each.
 *  @gives{text} @reads */
CAUSANT_API int32_t causant_sem_summary(const causant_sem* sem, causant_buffer** text,
                                        causant_error** error);
/** Writes a model file. If that fails, a file already at `path` is left whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_sem_save(const causant_sem* sem, const char* path,
                                     causant_error** error);
/** Gives the bytes of that file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_sem_to_bytes(const causant_sem* sem, causant_buffer** bytes,
                                         causant_error** error);
/** The structural equation model that a loaded model is.
 *  @gives{sem} @reads */
CAUSANT_API int32_t causant_model_sem(const causant_model* model, causant_sem** sem,
                                      causant_error** error);
/** Frees a model.
 *  @frees */
CAUSANT_API void causant_sem_free(causant_sem* sem);

CAUSANT_END

#endif
