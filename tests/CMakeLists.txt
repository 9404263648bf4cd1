find_package(GTest REQUIRED)
include(GoogleTest)

function(add_google_test name library)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  # The tests' own code is light, and compiles twice as fast like this.
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE ${library} GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER core_tests EXCLUDE REGEX "/tests/capi/")
add_google_test(core_tests causant_core ${core_tests})
