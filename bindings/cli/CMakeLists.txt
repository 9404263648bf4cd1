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
include(report/report.cmake OPTIONAL)
