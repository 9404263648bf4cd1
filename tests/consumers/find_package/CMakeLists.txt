cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

find_package(causant 0.1 REQUIRED)

add_executable(shared analyze.c)
target_link_libraries(shared PRIVATE causant::causant)

add_executable(static analyze.c)
target_link_libraries(static PRIVATE causant::static)
