# Embeds the pretrained classifiers. ccache does not see what .incbin reads, so their hashes go on
# the command line.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.causant)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
set(hashes "")
foreach(model IN LISTS models)
  file(SHA1 ${model} hash)
  string(APPEND hashes ${hash})
endforeach()
set_source_files_properties(
  src/causal/direction/learned/embedded.cpp PROPERTIES COMPILE_DEFINITIONS
  "CAUSANT_MODEL_FOLDER=\"${PROJECT_SOURCE_DIR}/models\";CAUSANT_MODEL_HASHES=${hashes}")
