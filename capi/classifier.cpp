#include "causant/classifier.h"

#include "base/whole_file.hpp"
#include "causal/direction/calls.hpp"
#include "causal/direction/learned/pretrained.hpp"
#include "model_handle.hpp"
#include "pairs.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

const direction::ClassifierPtr& held(const causant_classifier* classifier) {
  return non_null(classifier, "classifier")->classifier;
}

std::vector<direction::Relation> checked_labels(const int32_t* labels, int64_t count) {
  std::vector<direction::Relation> checked;
  for (const int32_t label : checked_list(labels, count, "labels")) {
    checked_index(label, direction::kRelationNames.size(), concat("labels[", checked.size(), "]"));
    checked.push_back(static_cast<direction::Relation>(label));
  }
  return checked;
}

}  // namespace

int32_t causant_classifier_train(const causant_data* const* pairs, const int32_t* labels,
                                 int64_t count, const char* method, const causant_options* options,
                                 causant_classifier** classifier, causant_error** error) {
  return guard_new(classifier, error, [&] {
    return std::make_shared<const direction::Classifier>(checked_pairs(pairs, count),
                                                         checked_labels(labels, count),
                                                         method_of(method), options_of(options));
  });
}

int32_t causant_classifier_pretrained(const char* name, causant_classifier** classifier,
                                      causant_error** error) {
  return guard_new(classifier, error,
                   [&] { return direction::pretrained(non_null(name, "name")); });
}

int32_t causant_classifier_apply(const causant_classifier* classifier,
                                 const causant_data* const* pairs, int64_t count,
                                 const causant_options* options, causant_result** result,
                                 causant_error** error) {
  return guard_result(result, error, [&] {
    const Options given = options_of(options);
    const direction::Judge judge(direction::direction_method(held(classifier)->method()),
                                 direction::finder_of(held(classifier)), given);
    return direction::of_pairs(checked_pairs(pairs, count), judge, given);
  });
}

int32_t causant_classifier_features(const causant_classifier* classifier, const causant_data* pair,
                                    const causant_options* options, causant_result** result,
                                    causant_error** error) {
  return guard_result(result, error, [&] {
    return held(classifier)->features(non_null(pair, "pair")->table, options_of(options));
  });
}

int32_t causant_classifier_describe(const causant_classifier* classifier, causant_result** result,
                                    causant_error** error) {
  return guard_result(result, error, [&] { return held(classifier)->describe(); });
}

int32_t causant_classifier_save(const causant_classifier* classifier, const char* path,
                                causant_error** error) {
  return guard(error, [&] {
    replace_whole_file(non_null(path, "path"), encode_model(held(classifier)->save()));
  });
}

int32_t causant_classifier_to_bytes(const causant_classifier* classifier, causant_buffer** bytes,
                                    causant_error** error) {
  return guard_new(bytes, error, [&] { return encode_model(held(classifier)->save()); });
}

int32_t causant_model_classifier(const causant_model* model, causant_classifier** classifier,
                                 causant_error** error) {
  return guard_new(classifier, error, [&] { return model_as<direction::Classifier>(model); });
}

void causant_classifier_free(causant_classifier* classifier) { delete classifier; }
