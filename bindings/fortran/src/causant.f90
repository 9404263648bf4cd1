!> Measures and tests of dependence, copulas and causal discovery. This is the module to use.
module causant
  use causant_c, only: CAUSANT_OK, CAUSANT_INVALID_ARGUMENT, CAUSANT_BAD_DATA, &
    CAUSANT_OUT_OF_MEMORY, CAUSANT_MEMORY_LIMIT, CAUSANT_CANCELLED, CAUSANT_IO, CAUSANT_NUMERICAL, &
    CAUSANT_INTERNAL
  use causant_c, only: CAUSANT_KIND_CONTINUOUS, CAUSANT_KIND_ORDINAL, CAUSANT_KIND_CATEGORICAL
  use causant_c, only: CAUSANT_RELATION_X_CAUSES_Y, CAUSANT_RELATION_Y_CAUSES_X, &
    CAUSANT_RELATION_CONFOUNDED, CAUSANT_RELATION_INDEPENDENT
  use causant_c, only: CAUSANT_TYPE_INTEGER, CAUSANT_TYPE_REAL, CAUSANT_TYPE_TEXT, &
    CAUSANT_TYPE_INTEGERS, CAUSANT_TYPE_REALS, CAUSANT_TYPE_TEXTS, CAUSANT_TYPE_RESULT, &
    CAUSANT_TYPE_RECORDS, CAUSANT_TYPE_HANDLE
  use causant_causal_module
  use causant_classifier_module
  use causant_data_module, only: causant_data
  use causant_density_module
  use causant_dependence_module
  use causant_graph_module
  use causant_kernel_module
  use causant_knowledge_module
  use causant_library_module
  use causant_model_module, only: causant_model
  use causant_monitor_module
  use causant_options_module
  use causant_predictor_module
  use causant_reader_module
  use causant_result_module, only: causant_result
  use causant_sem_module
  use causant_sketch_module
  use causant_transform_module
  implicit none
end module
