/* Densities, transforms and predictors. Each that is fitted is saved, loaded and then used. */
#include "steps.h"

int32_t load_saved(Run* run, int32_t status) {
  TRY(status);
  return causant_model_load(run->path, run->own.model, &run->error);
}

/* Defines apply_NOUN(), which notes an operation's outputs, and reload_NOUN(). */
#define DEFINE_USES(noun)                                                                          \
  static int32_t apply_##noun(Run* run, const causant_##noun* model, const causant_data* data,     \
                              const char* operation, const causant_options* options) {             \
    int64_t columns;                                                                               \
    TRY(causant_##noun##_outputs(model, operation, options, run->own.result, &run->error));        \
    TRY(causant_result_shape(run->own.result[0], "names", &columns, NULL, &run->error));           \
    TRY(note_result(run, causant_##noun##_apply(model, data, operation, options, run->values,      \
                                                columns, columns, 1, &run->result, &run->error))); \
    note_values(run, causant_data_row_count(data) * columns);                                      \
    return CAUSANT_OK;                                                                             \
  }                                                                                                \
  static int32_t reload_##noun(Run* run, const causant_data* data) {                               \
    TRY(load_saved(run, causant_##noun##_save(run->own.noun[0], run->path, &run->error)));         \
    TRY(causant_model_##noun(run->own.model[0], &run->own.noun[1], &run->error));                  \
    TRY(note_result(run, causant_##noun##_describe(run->own.noun[1], &run->result, &run->error))); \
    return data ? apply_##noun(run, run->own.noun[1], data, NULL, NULL) : CAUSANT_OK;              \
  }
DEFINE_USES(density)
DEFINE_USES(transform)
DEFINE_USES(predictor)

static int32_t draw(Run* run, const causant_density* density) {
  const int64_t columns = causant_density_column_count(density);
  causant_options** few = &run->own.options[kSlots - 1];
  TRY(parse_options(run, "draws=100", few));
  TRY(causant_density_sample(density, 5, *few, run->values, columns, 1, NULL, &run->error));
  note_values(run, 5 * columns);
  return CAUSANT_OK;
}

static int32_t fit_density_to(Run* run, const causant_data* data, const char* method) {
  TRY(causant_density_fit(data, method, run->options, run->own.density, &run->error));
  TRY(reload_density(run, data));
  return draw(run, run->own.density[1]);
}

int32_t fit_density(Run* run) { return fit_density_to(run, DATA(kXYZ), run->method); }

int32_t fit_uniforms(Run* run) { return fit_density_to(run, DATA(kUniforms), run->method); }

int32_t fit_empirical(Run* run) {
  TRY(causant_density_fit(DATA(kXY), run->method, run->options, run->own.density, &run->error));
  TRY(reload_density(run, NULL));
  return apply_density(run, run->own.density[1], DATA(kXY), "cdf", NULL);
}

int32_t fit_on_graph(Run* run) {
  TRY(causant_options_set_graph(run->options, "graph", run->shared->graph[0], &run->error));
  return fit_density(run);
}

static int32_t fit_margin_to(Run* run, const causant_data* data) {
  TRY(causant_options_set_text(run->options, "margins", run->method, &run->error));
  return fit_density_to(run, data, "margins");
}

int32_t fit_margin(Run* run) { return fit_margin_to(run, DATA(kShare)); }

int32_t fit_count_margin(Run* run) { return fit_margin_to(run, DATA(kCount)); }

static int32_t create(Run* run, const char* method) {
  TRY(causant_density_create(method, run->options, run->own.density, &run->error));
  TRY(reload_density(run, NULL));
  return draw(run, run->own.density[1]);
}

int32_t create_copula(Run* run) { return create(run, run->method); }

int32_t create_pair(Run* run) {
  TRY(causant_options_set_text(run->options, "family", run->method, &run->error));
  return create(run, "pair");
}

#define USE(noun, model, table) \
  apply_##noun(run, run->shared->noun[model], DATA(table), run->method, run->options)

int32_t use_vine(Run* run) { return USE(density, kVine, kXYZ); }
int32_t use_pair(Run* run) { return USE(density, kPair, kUniforms); }
int32_t use_mixture(Run* run) { return USE(density, kMixture, kXYZ); }
int32_t use_gaussianized(Run* run) { return USE(density, kGaussianized, kXYZ); }
int32_t use_components(Run* run) { return USE(transform, kComponents, kXY); }
int32_t use_correlates(Run* run) { return USE(transform, kCorrelates, kZ); }
int32_t use_process(Run* run) { return USE(predictor, kProcess, kXY); }
int32_t use_classes(Run* run) { return USE(predictor, kClasses, kXY); }

int32_t use_scores(Run* run) {
  static const double scores[] = {0.5, -0.25};
  causant_data** data = run->own.data;
  TRY(causant_data_create(data, &run->error));
  TRY(causant_data_append_f64(*data, NULL, scores, 1, 2, 2, 1, CAUSANT_KIND_CONTINUOUS,
                              &run->error));
  return apply_transform(run, run->shared->transform[kComponents], *data, run->method, NULL);
}

int32_t density_tools(Run* run) {
  causant_density* const* shared = run->shared->density;
  causant_density** made = run->own.density;
  causant_options** options = run->own.options;
  causant_result** result = &run->result;
  causant_error** error = &run->error;
  TRY(note_buffer(run, causant_density_summary(shared[kVine], run->own.buffer, error),
                  run->own.buffer));
  TRY(causant_density_adapt(shared[kVine], DATA(kXYZ), DATA(kXY), run->options, &made[0], error));
  TRY(draw(run, made[0]));
  TRY(parse_options(run, "given=x=0.5", &options[0]));
  TRY(causant_density_condition(shared[kMixture], options[0], &made[1], error));
  TRY(draw(run, made[1]));
  TRY(parse_options(run, "portfolio=x=1,y=0.5 level=0.9 draws=500", &options[1]));
  TRY(note_result(run, causant_density_scenario(shared[kVine], options[1], result, error)));
  TRY(causant_density_edge(shared[kVine], 0, &made[2], error));
  TRY(parse_options(run, "resamples=9", &options[2]));
  return note_result(run, causant_density_test(made[2], DATA(kXY), options[2], result, error));
}

int32_t vinecopulib(Run* run) {
  causant_buffer** json = run->own.buffer;
  TRY(causant_density_to_vinecopulib(run->shared->density[kVine], json, &run->error));
  TRY(causant_density_from_vinecopulib(causant_buffer_data(*json), causant_buffer_size(*json),
                                       run->own.density, &run->error));
  note_text(run, causant_buffer_data(*json));
  return draw(run, run->own.density[0]);
}

static int32_t fit_transform_to(Run* run, const causant_data* x, const causant_data* y) {
  TRY(causant_transform_fit(x, y, run->method, run->options, run->own.transform, &run->error));
  return reload_transform(run, x);
}

int32_t fit_transform(Run* run) { return fit_transform_to(run, DATA(kXY), NULL); }

int32_t fit_supervised(Run* run) { return fit_transform_to(run, DATA(kXY), DATA(kZ)); }

int32_t fit_long_transform(Run* run) { return fit_transform_to(run, DATA(kLong), NULL); }

static int32_t fit_predictor_of(Run* run, const causant_data* y) {
  TRY(causant_predictor_fit(DATA(kXY), y, run->method, run->options, run->own.predictor,
                            &run->error));
  return reload_predictor(run, DATA(kXY));
}

int32_t fit_predictor(Run* run) { return fit_predictor_of(run, DATA(kZ)); }

int32_t fit_classes(Run* run) { return fit_predictor_of(run, DATA(kLabel)); }

int32_t distil(Run* run) {
  TRY(causant_predictor_distil(DATA(kX), DATA(kLabel), DATA(kXY), NULL,
                               run->shared->predictor[kClasses], run->method, run->options,
                               run->own.predictor, &run->error));
  return reload_predictor(run, DATA(kX));
}
