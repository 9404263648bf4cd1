/* Graphs, effects, structural equation models and direction. */
#include <string.h>

#include "steps.h"

static int32_t search_in(Run* run, const causant_data* data) {
  causant_graph** graph = run->own.graph;
  return note_graph(
      run, causant_graph_discover(data, run->method, run->options, graph, &run->error), graph);
}

int32_t search(Run* run) { return search_in(run, DATA(kXYZ)); }

int32_t long_search(Run* run) {
  TRY(causant_options_set_knowledge(run->options, "knowledge", run->shared->knowledge[0],
                                    &run->error));
  return search_in(run, DATA(kLong));
}

int32_t bootstrap(Run* run) {
  return note_result(run, causant_graph_bootstrap(DATA(kXYZ), METHOD_AND_RESULT));
}

int32_t analyze(Run* run) {
  TRY(causant_data_analyze(DATA(kFile), run->options, &run->result, &run->error));
  return note_result(run, causant_result_graph(run->result, "graph", run->own.graph, &run->error));
}

int32_t effect(Run* run) {
  return note_result(run, causant_effect_estimate(DATA(kFile), "label", "y", METHOD_AND_RESULT));
}

static int32_t note_sem(Run* run, const causant_sem* sem) {
  causant_sem** loaded = &run->own.sem[1];
  causant_data** drawn = run->own.data;
  TRY(load_saved(run, causant_sem_save(sem, run->path, &run->error)));
  TRY(causant_model_sem(run->own.model[0], loaded, &run->error));
  TRY(note_data(run, causant_sem_sample(*loaded, 5, NULL, drawn, &run->error), drawn));
  return note_result(run, causant_sem_describe(*loaded, &run->result, &run->error));
}

int32_t fit_sem(Run* run) {
  TRY(causant_options_set_graph(run->options, "graph", run->shared->graph[0], &run->error));
  TRY(causant_sem_fit(DATA(kXYZ), run->method, run->options, run->own.sem, &run->error));
  return note_sem(run, run->own.sem[0]);
}

int32_t create_sem(Run* run) {
  TRY(causant_sem_create(run->method, run->options, run->own.sem, &run->error));
  return note_sem(run, run->own.sem[0]);
}

int32_t use_sem(Run* run) {
  const causant_sem* sem = run->shared->sem[0];
  causant_data** rows = &run->own.data[1];
  causant_buffer** text = run->own.buffer;
  TRY(note_data(run, causant_sem_counterfactual(sem, DATA(kXYZ), run->options, rows, &run->error),
                rows));
  TRY(note_buffer(run, causant_sem_summary(sem, text, &run->error), text));
  TRY(causant_sem_intervene(sem, "y = 0.5 * x + normal(0, 0.25)", run->own.sem, &run->error));
  return note_sem(run, run->own.sem[0]);
}

int32_t direction(Run* run) {
  return note_result(run, causant_direction_pair(DATA(kX), DATA(kY), METHOD_AND_RESULT));
}

int32_t direction_table(Run* run) {
  return note_result(run, causant_direction_table(DATA(kXYZ), METHOD_AND_RESULT));
}

int32_t arrow_of_time(Run* run) {
  return note_result(run, causant_direction_time(DATA(kY), METHOD_AND_RESULT));
}

int32_t train_classifier(Run* run) {
  causant_classifier** trained = run->own.classifier;
  TRY(causant_classifier_train(NULL, NULL, 0, run->method, run->options, trained, &run->error));
  TRY(load_saved(run, causant_classifier_save(trained[0], run->path, &run->error)));
  TRY(causant_model_classifier(run->own.model[0], &trained[1], &run->error));
  return note_result(run, causant_classifier_describe(trained[1], &run->result, &run->error));
}

int32_t use_classifier(Run* run) {
  const causant_data* pair = DATA(kXY);
  return note_result(run, causant_classifier_apply(run->shared->classifier[0], &pair, 1,
                                                   run->options, &run->result, &run->error));
}

int32_t recipe(Run* run) {
  causant_data** pair = run->own.data;
  return note_data(run, causant_direction_generate(run->method, run->options, pair, &run->error),
                   pair);
}

/* The method is a format. */
int32_t graph_file(Run* run) {
  const causant_graph* graph = run->shared->graph[0];
  causant_buffer** text = run->own.buffer;
  TRY(note_buffer(run, causant_graph_to_text(graph, run->method, text, &run->error), text));
  TRY(causant_graph_write(graph, run->path, run->method, &run->error));
  if (!strcmp(run->method, "dot")) return CAUSANT_OK;
  return note_graph(run, causant_graph_read(run->path, run->own.graph, &run->error),
                    run->own.graph);
}

int32_t graph_tools(Run* run) {
  const causant_graph* truth = run->shared->graph[0];
  causant_graph** converted = run->own.graph;
  causant_result** result = &run->result;
  causant_error** error = &run->error;
  TRY(note_graph(run, causant_graph_convert(truth, "pag", NULL, converted, error), converted));
  TRY(note_result(run, causant_graph_compare(*converted, truth, result, error)));
  TRY(note_result(run, causant_graph_adjustment(truth, "y", "z", NULL, result, error)));
  return note_result(run, causant_graph_check(truth, DATA(kXYZ), run->options, result, error));
}

int32_t knowledge(Run* run) {
  static const char text[] = "/knowledge\naddtemporal\n1 x\n2 y z\nforbiddirect\nx z\n";
  causant_knowledge** known = run->own.knowledge;
  TRY(causant_knowledge_parse(text, sizeof text - 1, known, &run->error));
  TRY(causant_knowledge_require(*known, "x", "y", &run->error));
  return note_result(run, causant_knowledge_describe(*known, &run->result, &run->error));
}
