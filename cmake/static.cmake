# libcausant.a, from the shared library's objects. An archive hides nothing, so it shares OpenBLAS
# and FFTW with its host, and the few files that care are compiled once more.
set(core_objects $<TARGET_OBJECTS:causant_core>)
set(sharing_sources "")
foreach(source IN LISTS core_sources)
  file(STRINGS ${source} cares REGEX "^#if.*CAUSANT_SYSTEM_")
  if(cares)
    list(APPEND sharing_sources ${source})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(core_objects $<FILTER:${core_objects},EXCLUDE,/${source}>)
  endif()
endforeach()

add_library(causant_static STATIC ${sharing_sources} ${core_objects} $<TARGET_OBJECTS:causant>)
add_library(causant::static ALIAS causant_static)
add_dependencies(causant_static causant)
set_target_properties(causant_static PROPERTIES OUTPUT_NAME causant EXPORT_NAME static UNITY_BUILD OFF)
target_compile_options(causant_static PRIVATE $<TARGET_PROPERTY:causant_core,COMPILE_OPTIONS>)
target_compile_definitions(causant_static PRIVATE CAUSANT_SYSTEM_BLAS CAUSANT_SYSTEM_FFTW
                           $<TARGET_PROPERTY:causant_core,COMPILE_DEFINITIONS>)
target_include_directories(causant_static PRIVATE $<TARGET_PROPERTY:causant_core,INCLUDE_DIRECTORIES>
                           INTERFACE ${public_headers})

# By name, so that the installed package holds no path; with the C++ runtime, for programs in C.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
set(static_dependencies lapacke openblas csv expat ${cxx_runtime} pthread)
if(CAUSANT_WITH_FFTW)
  list(PREPEND static_dependencies fftw3_threads fftw3)
endif()
target_link_libraries(causant_static INTERFACE ${static_dependencies})
