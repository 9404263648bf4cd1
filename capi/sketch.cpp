#include "causant/sketch.h"

#include "base/whole_file.hpp"
#include "graph_handle.hpp"
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "jobs/sketch/models.hpp"
#include "jobs/sketch/reading.hpp"
#include "jobs/sketch/searches.hpp"
#include "model_handle.hpp"
#include "predictor_handle.hpp"
#include "reader_handle.hpp"
#include "transform_handle.hpp"

using namespace causant;
using namespace causant::capi;
using sketches::Sketch;

struct causant_sketch {
  Sketch sketch;
};

namespace {

const Sketch& held(const causant_sketch* sketch, std::string_view argument = "sketch") {
  return non_null(sketch, argument)->sketch;
}

}  // namespace

int32_t causant_sketch_plan(const causant_data* pilot, const causant_options* options,
                            causant_sketch** sketch, causant_error** error) {
  return guard_new(sketch, error, [&] {
    const Options given = options_of(options);
    const Source source = non_null(pilot, "pilot")->source.naming(given);
    return Sketch(std::make_shared<const sketches::Plan>(pilot->table, given, source));
  });
}

int32_t causant_sketch_read(causant_reader* reader, const causant_sketch* plan,
                            const causant_options* options, causant_sketch** sketch,
                            causant_error** error) {
  return guard_new(sketch, error, [&] {
    return sketches::read(non_null(reader, "reader")->reader,
                          plan ? plan->sketch.shared_plan() : nullptr, options_of(options));
  });
}

int32_t causant_sketch_empty(const causant_sketch* sketch, causant_sketch** empty,
                             causant_error** error) {
  return guard_new(empty, error, [&] { return Sketch(held(sketch).shared_plan()); });
}

int32_t causant_sketch_copy(const causant_sketch* sketch, causant_sketch** copy,
                            causant_error** error) {
  return guard_new(copy, error, [&] { return held(sketch); });
}

int32_t causant_sketch_add(causant_sketch* sketch, const causant_data* batch,
                           const causant_options* options, causant_error** error) {
  return guard(error, [&] {
    non_null(sketch, "sketch")->sketch.add(non_null(batch, "batch")->table, options_of(options));
  });
}

int32_t causant_sketch_merge(causant_sketch* sketch, const causant_sketch* other,
                             causant_error** error) {
  return guard(error, [&] { non_null(sketch, "sketch")->sketch.merge(held(other, "other")); });
}

int64_t causant_sketch_row_count(const causant_sketch* sketch) {
  return sketch ? sketch->sketch.count() : 0;
}

int32_t causant_sketch_describe(const causant_sketch* sketch, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] { return sketches::describe(held(sketch)); });
}

int32_t causant_sketch_moments(const causant_sketch* sketch, causant_result** result,
                               causant_error** error) {
  return guard_result(result, error, [&] { return sketches::describe_moments(held(sketch)); });
}

int32_t causant_sketch_measure(const causant_sketch* sketch, const char* const* x, int64_t x_count,
                               const char* const* y, int64_t y_count, const char* const* given,
                               int64_t given_count, const char* method,
                               const causant_options* options, causant_result** result,
                               causant_error** error) {
  return guard_result(result, error, [&] {
    return sketches::measure(
        held(sketch), checked_texts(x, x_count, "x"), checked_texts(y, y_count, "y"),
        checked_texts(given, given_count, "given"), method_of(method), options_of(options));
  });
}

int32_t causant_sketch_test(const causant_sketch* sketch, const char* const* x, int64_t x_count,
                            const char* const* y, int64_t y_count, const char* const* given,
                            int64_t given_count, const char* method, const causant_options* options,
                            causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return sketches::test(
        held(sketch), checked_texts(x, x_count, "x"), checked_texts(y, y_count, "y"),
        checked_texts(given, given_count, "given"), method_of(method), options_of(options));
  });
}

int32_t causant_sketch_screen(const causant_sketch* sketch, const char* method,
                              const causant_options* options, causant_result** result,
                              causant_error** error) {
  return guard_result(result, error, [&] {
    return sketches::screen(held(sketch), method_of(method), options_of(options));
  });
}

int32_t causant_sketch_two_sample(const causant_sketch* x, const causant_sketch* y,
                                  const char* method, const causant_options* options,
                                  causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return sketches::two_sample(held(x, "x"), held(y, "y"), method_of(method), options_of(options));
  });
}

int32_t causant_sketch_discover(const causant_sketch* sketch, const char* method,
                                const causant_options* options, causant_graph** graph,
                                causant_error** error) {
  return guard_new(graph, error, [&] {
    return std::make_shared<const DescribedGraph>(
        sketches::discover(held(sketch), method_of(method), options_of(options)));
  });
}

int32_t causant_sketch_analyze(const causant_sketch* sketch, const causant_options* options,
                               causant_result** result, causant_error** error) {
  return guard_result(result, error,
                      [&] { return sketches::analyze(held(sketch), options_of(options)); });
}

int32_t causant_sketch_transform(const causant_sketch* sketch, const char* method,
                                 const causant_options* options, causant_transform** transform,
                                 causant_error** error) {
  return guard_new(transform, error, [&] {
    return sketches::transform(held(sketch), method_of(method), options_of(options));
  });
}

int32_t causant_sketch_predictor(const causant_sketch* sketch, const char* method,
                                 const causant_options* options, causant_predictor** predictor,
                                 causant_error** error) {
  return guard_new(predictor, error, [&] {
    return sketches::predictor(held(sketch), method_of(method), options_of(options));
  });
}

int32_t causant_sketch_save(const causant_sketch* sketch, const char* path, causant_error** error) {
  return guard(error, [&] {
    replace_whole_file(non_null(path, "path"), encode_model(held(sketch).save()));
  });
}

int32_t causant_sketch_to_bytes(const causant_sketch* sketch, causant_buffer** bytes,
                                causant_error** error) {
  return guard_new(bytes, error, [&] { return encode_model(held(sketch).save()); });
}

int32_t causant_model_sketch(const causant_model* model, causant_sketch** sketch,
                             causant_error** error) {
  return guard_new(sketch, error, [&] { return *model_as<Sketch>(model); });
}

void causant_sketch_free(causant_sketch* sketch) { delete sketch; }
