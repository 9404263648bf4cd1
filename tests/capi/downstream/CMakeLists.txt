cmake_minimum_required(VERSION 3.22)
project(downstream LANGUAGES C)

find_package(causant 0.1 REQUIRED)
add_executable(analyze ../../../examples/analyze.c)
target_link_libraries(analyze PRIVATE causant::causant)
