add_executable(monitor_example ${PROJECT_SOURCE_DIR}/examples/monitor.c)
target_compile_options(monitor_example PRIVATE ${strict_c})
target_link_libraries(monitor_example PRIVATE causant)
add_test(NAME Example.MonitorNamesThePairThatChanged COMMAND monitor_example)
set_tests_properties(Example.MonitorNamesThePairThatChanged PROPERTIES
                     PASS_REGULAR_EXPRESSION "^row 3[0-4][0-9][0-9]: flow with pressure has changed"
                     FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")

# It replaces malloc, as the sanitizers do themselves.
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  add_executable(monitor_allocations ${PROJECT_SOURCE_DIR}/tests/capi/monitor_allocations.c)
  target_link_libraries(monitor_allocations PRIVATE causant ${CMAKE_DL_LIBS} m)
  set_target_properties(monitor_allocations PROPERTIES ENABLE_EXPORTS ON)
  add_test(NAME Monitor.FeedsWithoutAllocatingOrLocking COMMAND monitor_allocations)
endif()
