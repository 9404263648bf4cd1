# Only this test needs MPI. Its script compiles the example, so that no build looks for MPI, and it
# fails where MPI is absent. A program built without the sanitizers cannot load their library.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME Example.MergesSketchesAcrossMpiRanks
           COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/mpi.sh ${PROJECT_SOURCE_DIR}
                   $<TARGET_FILE_DIR:causant>)
  set_tests_properties(Example.MergesSketchesAcrossMpiRanks PROPERTIES TIMEOUT 120)
endif()
