find_package(CLI11 2 REQUIRED)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(causant_cli ${cli_sources})
compile_by_folder(causant_cli)
target_link_libraries(causant_cli PRIVATE causant CLI11::CLI11)
# All the work is the library's, and CLI11 takes long to optimise.
target_compile_options(causant_cli PRIVATE -O1)

file(RELATIVE_PATH library_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(causant_cli PROPERTIES OUTPUT_NAME causant
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                      INSTALL_RPATH "$ORIGIN/${library_from_command}")
if(NOT SKBUILD)
  install(TARGETS causant_cli)
endif()

# The command writes these itself, so it must be able to run here.
if(NOT SKBUILD AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET causant_cli POST_BUILD
                     COMMAND causant_cli manual > causant.1
                     COMMAND causant_cli completion bash > causant.bash
                     BYPRODUCTS causant.1 causant.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/causant.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/causant.bash RENAME causant
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
include(report/report.cmake)
