#include "causal/direction/learned/pretrained.hpp"

#include <map>
#include <mutex>

#include "causal/direction/learned/embedded.hpp"

namespace causant::direction {
namespace {

Finder finder_named(const Settings& settings, std::string_view method) {
  ClassifierPtr classifier = chosen_classifier(settings, method);
  if (classifier->method() != method) {
    fail(Status::invalid_argument, "option 'model' names a classifier of the method ",
         classifier->method(), ", not ", method);
  }
  return finder_of(std::move(classifier));
}

DirectionMethod classifier_method(const char* name, const char* title,
                                  Finder (*make)(const Settings&)) {
  return {{name, title, {model_option()}}, make, Scores::probabilities};
}

}  // namespace

ClassifierPtr pretrained(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string, ClassifierPtr, std::less<>> decoded;
  const std::string_view bytes = embedded_model(name);
  {
    const std::lock_guard lock(mutex);
    if (const auto found = decoded.find(name); found != decoded.end()) return found->second;
  }
  // Outside the lock, which a fork must not find held for long.
  auto classifier = std::make_shared<const Classifier>(decode_model(bytes));
  const std::lock_guard lock(mutex);
  return decoded.emplace(name, std::move(classifier)).first->second;
}

OptionSpec model_option() {
  return {"model", OptionType::text, "",
          "The path of a saved classifier, to use in place of the pretrained one."};
}

ClassifierPtr chosen_classifier(const Settings& settings, std::string_view pretrained_name) {
  if (!settings.has("model")) return pretrained(pretrained_name);
  return std::make_shared<const Classifier>(read_model(settings.text("model")));
}

Finder finder_of(ClassifierPtr classifier) {
  return [classifier = std::move(classifier)](const Pair& pair, const Context& context) {
    return classifier->find(pair, context);
  };
}

DirectionMethod evidence_method() {
  return classifier_method(
      "evidence", "Pretrained networks that weigh the evidence of the classical methods.",
      [](const Settings& settings) { return finder_named(settings, "evidence"); });
}

DirectionMethod rcc_method() {
  return classifier_method("rcc", "A pretrained random forest on random kernel mean embeddings.",
                           [](const Settings& settings) { return finder_named(settings, "rcc"); });
}

DirectionMethod ncc_method() {
  return classifier_method("ncc", "A pretrained network that reads the set of points.",
                           [](const Settings& settings) { return finder_named(settings, "ncc"); });
}

}  // namespace causant::direction
