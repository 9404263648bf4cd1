#include "causant/sem.h"

#include "base/whole_file.hpp"
#include "blocks.hpp"
#include "causal/sem/making.hpp"
#include "causal/sem/simulation.hpp"
#include "graph_handle.hpp"
#include "model_handle.hpp"

using namespace causant;
using namespace causant::capi;

struct causant_sem {
  std::shared_ptr<const sem::Model> model;
};

namespace {

const sem::Model& held(const causant_sem* sem) { return *non_null(sem, "sem")->model; }

template <class Make>
int32_t guard_sem(causant_sem** out, causant_error** error, const Make& make) {
  return guard_new(out, error, [&] { return std::make_shared<const sem::Model>(make()); });
}

}  // namespace

int32_t causant_sem_parse(const char* equations, causant_sem** sem, causant_error** error) {
  return guard_sem(sem, error,
                   [&] { return sem::from_equations(non_null(equations, "equations")); });
}

int32_t causant_sem_create(const char* method, const causant_options* options, causant_sem** sem,
                           causant_error** error) {
  return guard_sem(sem, error, [&] { return sem::create(method_of(method), options_of(options)); });
}

int32_t causant_sem_fit(const causant_data* data, const char* method,
                        const causant_options* options, causant_sem** sem, causant_error** error) {
  return guard_sem(sem, error, [&] {
    return sem::fit(non_null(data, "data")->table, method_of(method), options_of(options));
  });
}

int32_t causant_sem_intervene(const causant_sem* sem, const char* equations,
                              causant_sem** intervened, causant_error** error) {
  return guard_sem(intervened, error,
                   [&] { return held(sem).intervened(non_null(equations, "equations")); });
}

int32_t causant_sem_sample(const causant_sem* sem, int64_t rows, const causant_options* options,
                           causant_data** sample, causant_error** error) {
  return guard_new(sample, error,
                   [&] { return sem::sample(held(sem), checked_rows(rows), options_of(options)); });
}

int32_t causant_sem_counterfactual(const causant_sem* sem, const causant_data* data,
                                   const causant_options* options, causant_data** counterfactual,
                                   causant_error** error) {
  return guard_new(counterfactual, error, [&] {
    return sem::counterfactual(held(sem), non_null(data, "data")->table, options_of(options));
  });
}

int32_t causant_sem_graph(const causant_sem* sem, causant_graph** graph, causant_error** error) {
  return guard_new(graph, error, [&] { return held(sem).graph(); });
}

int32_t causant_sem_describe(const causant_sem* sem, causant_result** result,
                             causant_error** error) {
  return guard_result(result, error, [&] { return describe(held(sem)); });
}

int32_t causant_sem_summary(const causant_sem* sem, causant_buffer** text, causant_error** error) {
  return guard_new(text, error, [&] { return summary(held(sem)); });
}

int32_t causant_sem_save(const causant_sem* sem, const char* path, causant_error** error) {
  return guard(error,
               [&] { replace_whole_file(non_null(path, "path"), encode_model(saved(held(sem)))); });
}

int32_t causant_sem_to_bytes(const causant_sem* sem, causant_buffer** bytes,
                             causant_error** error) {
  return guard_new(bytes, error, [&] { return encode_model(saved(held(sem))); });
}

int32_t causant_model_sem(const causant_model* model, causant_sem** sem, causant_error** error) {
  return guard_new(sem, error, [&] { return model_as<sem::Model>(model); });
}

void causant_sem_free(causant_sem* sem) { delete sem; }
