# Built by ./dev guest.
file(GLOB workload_sources CONFIGURE_DEPENDS guest/workload/*.c)
add_library(guest_workload SHARED EXCLUDE_FROM_ALL ${workload_sources})
target_compile_options(guest_workload PRIVATE ${strict_c} -O1)
target_link_libraries(guest_workload PRIVATE causant)

add_executable(guest_c89 EXCLUDE_FROM_ALL guest/hosts/c89.c)
target_compile_options(guest_c89 PRIVATE ${strict_c})
target_link_libraries(guest_c89 PRIVATE guest_workload)

# The other hosts load the workload, and with it the library, by dlopen.
add_library(guest_host STATIC EXCLUDE_FROM_ALL guest/hosts/host.c)
target_compile_definitions(guest_host PUBLIC _GNU_SOURCE
                           PRIVATE GUEST_MODULE="$<TARGET_FILE:guest_workload>"
                                   GUEST_LIBRARY="$<TARGET_SONAME_FILE:causant>")
target_include_directories(guest_host PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(guest_host PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
add_dependencies(guest_host guest_workload)

add_custom_target(guest_hosts DEPENDS guest_c89 guest_failing_allocations)
foreach(host floating_point forking locale own_libraries reloading small_stack threads tight_memory)
  add_executable(guest_${host} EXCLUDE_FROM_ALL guest/hosts/${host}.c)
  target_link_libraries(guest_${host} PRIVATE guest_host)
  add_dependencies(guest_hosts guest_${host})
endforeach()
target_link_libraries(guest_own_libraries PRIVATE fftw3_threads fftw3)

add_executable(guest_failing_allocations EXCLUDE_FROM_ALL guest/hosts/failing_allocations.cpp
                                                          guest/hosts/failing_heap.cpp)
target_link_libraries(guest_failing_allocations PRIVATE guest_host)
set_target_properties(guest_failing_allocations PROPERTIES ENABLE_EXPORTS ON)
