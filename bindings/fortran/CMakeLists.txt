# Module files differ between compilers, so users build this with their own.
cmake_minimum_required(VERSION 3.25)
project(causant_fortran LANGUAGES Fortran)

if(NOT TARGET causant::causant)
  find_package(causant REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.f90)
add_library(causant_fortran STATIC ${sources})
add_library(causant::fortran ALIAS causant_fortran)
set_target_properties(causant_fortran PROPERTIES Fortran_MODULE_DIRECTORY modules
                                                 POSITION_INDEPENDENT_CODE ON)
target_include_directories(causant_fortran INTERFACE ${PROJECT_BINARY_DIR}/modules)
target_link_libraries(causant_fortran PUBLIC causant::causant)
# For atomic counts of owners, and local arrays on the stack. It links no OpenMP library.
target_compile_options(causant_fortran PRIVATE -fopenmp)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(analyze examples/analyze.f90)
  target_link_libraries(analyze PRIVATE causant::fortran)
endif()
