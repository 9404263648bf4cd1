// The functions that a script may call. None of them takes a path, or writes a file.
#include "adapters.hpp"

#define PLAIN(name) \
  { #name, call < causant_##name> }
#define FROM(source, name, noun) \
  { #name, call < from_##source < causant_##name, causant_##noun>> }
#define APPLY(noun)                                                                  \
  {                                                                                  \
#noun "_apply", call < apply < causant_##noun##_outputs, causant_##noun##_apply, \
        causant_##noun>>                                                             \
  }
#define MODEL(noun)                                                                     \
  PLAIN(model_##noun), {                                                                \
#noun "_to_bytes", call < reload < causant_##noun##_to_bytes, causant_model_##noun, \
        causant_##noun>>                                                                \
  }

namespace fuzz {

const std::map<std::string, Function>& functions() {
  static const std::map<std::string, Function> kFunctions = {
      // clang-format off
      PLAIN(classifier_train), PLAIN(classifier_apply), PLAIN(classifier_features),
      PLAIN(classifier_describe), PLAIN(data_analyze), PLAIN(data_create), PLAIN(data_append_text),
      PLAIN(data_select), PLAIN(data_declare), PLAIN(data_describe), PLAIN(density_fit),
      PLAIN(density_create), PLAIN(density_adapt), PLAIN(density_condition), PLAIN(density_edge),
      PLAIN(density_describe), PLAIN(density_summary), PLAIN(density_scenario), PLAIN(density_test),
      PLAIN(density_to_vinecopulib), PLAIN(dependence_measure), PLAIN(dependence_test),
      PLAIN(dependence_screen), PLAIN(dependence_interval), PLAIN(dependence_joint),
      PLAIN(dependence_select), PLAIN(direction_pair), PLAIN(direction_pairs),
      PLAIN(direction_table), PLAIN(direction_time), PLAIN(direction_generate),
      PLAIN(effect_estimate), PLAIN(graph_adjustment), PLAIN(graph_discover), PLAIN(graph_describe),
      PLAIN(graph_create), PLAIN(graph_convert), PLAIN(graph_separated), PLAIN(graph_compare),
      PLAIN(graph_bootstrap), PLAIN(graph_check), PLAIN(kernel_create), PLAIN(kernel_fit),
      PLAIN(kernel_describe), PLAIN(knowledge_create), PLAIN(knowledge_require),
      PLAIN(knowledge_forbid), PLAIN(knowledge_add_tier), PLAIN(knowledge_describe),
      PLAIN(monitor_fit), PLAIN(monitor_feed_data), PLAIN(monitor_describe), PLAIN(monitor_change),
      PLAIN(predictor_fit), PLAIN(predictor_distil), PLAIN(predictor_describe), PLAIN(reader_next),
      PLAIN(result_graph), PLAIN(result_inner), PLAIN(result_text_at), PLAIN(samples_test),
      PLAIN(samples_witness), PLAIN(sem_parse), PLAIN(sem_create), PLAIN(sem_fit),
      PLAIN(sem_intervene), PLAIN(sem_counterfactual), PLAIN(sem_graph), PLAIN(sem_describe),
      PLAIN(sem_summary), PLAIN(series_granger), PLAIN(series_test), PLAIN(sketch_plan),
      PLAIN(sketch_empty), PLAIN(sketch_copy), PLAIN(sketch_add), PLAIN(sketch_merge),
      PLAIN(sketch_describe), PLAIN(sketch_moments), PLAIN(sketch_measure), PLAIN(sketch_test),
      PLAIN(sketch_screen), PLAIN(sketch_two_sample), PLAIN(sketch_discover), PLAIN(sketch_analyze),
      PLAIN(sketch_transform), PLAIN(sketch_predictor), PLAIN(transform_fit),
      PLAIN(transform_describe),
      MODEL(classifier), MODEL(density), MODEL(monitor), MODEL(predictor), MODEL(sem),
      MODEL(sketch), MODEL(transform), APPLY(density), APPLY(predictor), APPLY(transform),
      // clang-format on
      FROM(file, data_read, data),
      FROM(file, reader_open, reader),
      FROM(text, density_from_vinecopulib, density),
      FROM(text, graph_parse, graph),
      FROM(text, knowledge_parse, knowledge),
      FROM(text, model_from_bytes, model),
      {"data_append_f64", call<append_numbers>},
      {"data_append_labels", call<append_labels>},
      {"density_sample", call<sample_density>},
      {"graph_to_text", call<reread>},
      {"kernel_features", call<features>},
      {"kernel_gram", call<gram>},
      {"monitor_feed", call<feed>},
      {"sem_sample", call<sample_sem>},
  };
  return kFunctions;
}

}  // namespace fuzz
