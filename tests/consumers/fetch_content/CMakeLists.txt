cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

set(own_type "${CMAKE_BUILD_TYPE}")
include(FetchContent)
FetchContent_Declare(causant GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(causant)

add_executable(shared analyze.c)
target_link_libraries(shared PRIVATE causant::causant)

if(NOT CMAKE_BUILD_TYPE STREQUAL own_type)
  message(FATAL_ERROR "Causant has set its parent's build type")
endif()
