# Takes the binding as an outside project does. ../fortran.sh builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(fortran_tests LANGUAGES Fortran)

add_compile_options(-std=f2018 -Wall -Wextra -Werror -ffree-line-length-100 -fcheck=bounds
                    -fsanitize=address)
add_link_options(-fsanitize=address)
set(binding ${PROJECT_SOURCE_DIR}/../../../bindings/fortran)
add_subdirectory(${binding} causant)
link_libraries(causant::fortran)

add_library(checks checks.f90)
add_executable(cases cases.f90)
target_link_libraries(cases PRIVATE checks)
add_executable(tests arrays.f90 methods.f90 ownership.f90 tests.f90)
target_compile_options(tests PRIVATE -fopenmp)
target_link_libraries(tests PRIVATE checks -fopenmp)
add_executable(analyze ${binding}/examples/analyze.f90)
add_executable(readme ${PROJECT_BINARY_DIR}/readme.f90)
