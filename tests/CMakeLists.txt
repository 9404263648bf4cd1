find_package(GTest REQUIRED)
include(GoogleTest)

function(add_google_test name library)
  add_executable(${name} ${ARGN})
  compile_by_folder(${name})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  # The tests' own code is light, and compiles twice as fast like this.
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE ${library} GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER core_tests EXCLUDE REGEX "/tests/(capi|bindings|guest|fuzz|packages)/")
add_google_test(core_tests causant_core ${core_tests})

file(GLOB capi_tests CONFIGURE_DEPENDS capi/*_test.cpp)
add_google_test(capi_tests causant ${capi_tests})
target_link_libraries(capi_tests PRIVATE Threads::Threads)

set(strict_c -std=c89 -pedantic-errors -Wall -Wextra -Wstrict-prototypes -Werror)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/causant/*.h)
add_test(NAME Headers.EachCompilesAloneAsC89
         COMMAND ${CMAKE_C_COMPILER} ${strict_c} -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
                 -x c ${headers})
add_test(NAME Library.ExportsWhatTheHeadersDeclare
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.sh $<TARGET_FILE:causant> ${headers})

add_executable(analyze_example ${PROJECT_SOURCE_DIR}/examples/analyze.c)
target_compile_options(analyze_example PRIVATE ${strict_c})
target_link_libraries(analyze_example PRIVATE causant)
add_test(NAME Example.FindsThatWeightBearsOnMileage
         COMMAND analyze_example ${PROJECT_SOURCE_DIR}/examples/auto_mpg.csv categorical=origin)
set_tests_properties(Example.FindsThatWeightBearsOnMileage PROPERTIES
                     PASS_REGULAR_EXPRESSION "effect.*(weight --. mpg|mpg --. weight)"
                     FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")

file(GLOB programs CONFIGURE_DEPENDS */*.cmake)
foreach(program IN LISTS programs)
  include(${program})
endforeach()
