#include "causal/direction/learned/embedded.hpp"

#include "base/error.hpp"

#ifdef CAUSANT_MODEL_FOLDER

// The bytes stay on disk until they are first read.
#define CAUSANT_EMBED(name)                                                                   \
  asm(".pushsection .rodata\n"                                                                \
      "causant_model_" #name "_begin: .incbin \"" CAUSANT_MODEL_FOLDER "/" #name              \
      ".causant\"\n"                                                                          \
      "causant_model_" #name "_end: .popsection\n");                                          \
  extern "C" __attribute__((visibility("hidden"))) const char causant_model_##name##_begin[], \
      causant_model_##name##_end[]

CAUSANT_EMBED(evidence);
CAUSANT_EMBED(rcc);
CAUSANT_EMBED(ncc);
CAUSANT_EMBED(time);
CAUSANT_EMBED(rcc_graph);

#endif

namespace causant::direction {

bool has_embedded_models() {
#ifdef CAUSANT_MODEL_FOLDER
  return true;
#else
  return false;
#endif
}

std::string_view embedded_model(std::string_view name) {
#ifdef CAUSANT_MODEL_FOLDER
  if (name == "evidence") return {causant_model_evidence_begin, causant_model_evidence_end};
  if (name == "rcc") return {causant_model_rcc_begin, causant_model_rcc_end};
  if (name == "ncc") return {causant_model_ncc_begin, causant_model_ncc_end};
  if (name == "time") return {causant_model_time_begin, causant_model_time_end};
  if (name == "rcc_graph") return {causant_model_rcc_graph_begin, causant_model_rcc_graph_end};
  fail(Status::invalid_argument, "there is no pretrained classifier ", in_quotes(name),
       " (known: evidence, rcc, ncc, time, rcc_graph)");
#else
  fail(Status::invalid_argument, "the classifier ", in_quotes(name),
       " is not in this library, which was built with CAUSANT_PRETRAINED=OFF");
#endif
}

}  // namespace causant::direction
