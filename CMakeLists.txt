cmake_minimum_required(VERSION 3.22)
project(causant VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Dependence measures, independence tests, copulas and causal graphs")

option(CAUSANT_SYSTEM_BLAS "Share the system's OpenBLAS, and never set its threads" OFF)
option(CAUSANT_WITH_FFTW "Convolve with FFTW, which is under the GPL; off, by direct sums" ON)
option(CAUSANT_BUILD_CLI "Build the causant command" ${PROJECT_IS_TOP_LEVEL})
option(CAUSANT_BUILD_STATIC "Build libcausant.a too" ${PROJECT_IS_TOP_LEVEL})
option(CAUSANT_BUILD_TESTS "Build the tests and examples" OFF)
option(CAUSANT_PRETRAINED "Put the classifiers of models/ in the library" ON)
option(CAUSANT_UNITY "Compile each folder as one unit: faster from scratch, slower after an edit" ON)
option(CAUSANT_WERROR "Make warnings errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# A parent project's build type is not ours to set, but without one it still wants a fast library.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${CAUSANT_WERROR}>:-Werror>)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/unity.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(causant_core STATIC ${core_sources})
target_include_directories(causant_core PUBLIC src)
target_link_libraries(causant_core PUBLIC causant_dependencies)
# Without contraction the compiler rounds as the source says; the kernels ask for FMA themselves.
target_compile_options(causant_core PRIVATE -ffp-contract=off -fno-math-errno)
# Else GCC copies the tables of Highway's AVX2 sort to the stack for each vector.
set_source_files_properties(src/numeric/sorting.cpp PROPERTIES COMPILE_OPTIONS -fmerge-all-constants)
if(CAUSANT_PRETRAINED)
  include(cmake/models.cmake)
endif()
include(cmake/fftw.cmake)
compile_by_folder(causant_core)

file(GLOB capi_sources CONFIGURE_DEPENDS capi/*.cpp)
add_library(causant SHARED ${capi_sources})
compile_by_folder(causant)
add_library(causant::causant ALIAS causant)
set(public_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(causant PUBLIC ${public_headers})
target_link_libraries(causant PRIVATE causant_core)
set(version_script ${PROJECT_SOURCE_DIR}/cmake/causant.map)
target_link_options(causant PRIVATE LINKER:--version-script=${version_script}
                    LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(causant PROPERTIES VERSION 1.0.0 SOVERSION 1 LINK_DEPENDS ${version_script})
set_source_files_properties(capi/library.cpp PROPERTIES COMPILE_DEFINITIONS
                            CAUSANT_VERSION="${PROJECT_VERSION}")

if(CAUSANT_BUILD_CLI)
  add_subdirectory(bindings/cli)
endif()

if(SKBUILD)
  include(cmake/wheel.cmake)
else()
  if(CAUSANT_BUILD_STATIC)
    include(cmake/static.cmake)
  endif()
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
  endif()
endif()

if(CAUSANT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
