/* The steps. Those of a family call the method that the run names. */
#ifndef GUEST_STEPS_H
#define GUEST_STEPS_H

#include "shared.h"

#define METHOD_AND_RESULT run->method, run->options, &run->result, &run->error

/* statistics.c */
Step measure, long_test, conditional_test, two_sample_test, witness, joint_test, screen, interval,
    select_features, kernel_of_numbers, kernel_of_texts, precomputed_kernel, granger_test,
    series_test, one_call_forms;

/* causes.c */
Step search, long_search, bootstrap, effect, fit_sem, create_sem, use_sem, direction,
    direction_table, arrow_of_time, train_classifier, use_classifier, recipe, graph_file,
    graph_tools, knowledge, analyze;

/* models.c */
Step fit_density, fit_uniforms, fit_empirical, fit_on_graph, fit_margin, fit_count_margin,
    create_copula, create_pair, use_vine, use_pair, use_mixture, use_gaussianized, density_tools,
    vinecopulib, fit_transform, fit_supervised, fit_long_transform, use_components, use_correlates,
    use_scores, fit_predictor, fit_classes, use_process, use_classes, distil;

/* streams.c */
Step append_columns, read_table, sketch_file, sketch_measure, sketch_test, sketch_two_sample,
    sketch_search, sketch_transform, sketch_predictor, fit_monitor, use_monitor;

/* plumbing.c */
Step shared_options, callbacks, refusals, read_result;

/* It uses no shared handle. */
int32_t reach_dependencies(Run* run, int64_t rows);

/* Passes on the status of a call that saved to the run's path, and loads that as its model. */
int32_t load_saved(Run* run, int32_t status);

#endif
