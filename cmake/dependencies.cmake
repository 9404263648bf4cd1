# Everything that the core links, as the target causant_dependencies.
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(EXPAT REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(OPENBLAS_INCLUDE_DIR openblas_config.h PATH_SUFFIXES openblas-pthread openblas REQUIRED)

add_library(causant_dependencies INTERFACE)
if(CAUSANT_SYSTEM_BLAS)
  find_library(LAPACKE_LIBRARY lapacke REQUIRED)
  find_library(OPENBLAS_LIBRARY openblas REQUIRED)
  set(linear_algebra ${LAPACKE_LIBRARY} ${OPENBLAS_LIBRARY})
  target_compile_definitions(causant_dependencies INTERFACE CAUSANT_SYSTEM_BLAS)
else()
  # The pthread build: the serial one is wrong under concurrent calls, and OpenMP hangs after fork.
  find_library(LAPACKE_ARCHIVE liblapacke.a REQUIRED)
  find_library(OPENBLAS_ARCHIVE libopenblas.a PATH_SUFFIXES openblas-pthread REQUIRED)
  find_library(GFORTRAN_LIBRARY NAMES libgfortran.so.5 gfortran REQUIRED)
  set(linear_algebra ${LAPACKE_ARCHIVE} ${OPENBLAS_ARCHIVE} ${GFORTRAN_LIBRARY})
endif()

target_include_directories(causant_dependencies SYSTEM INTERFACE ${OPENBLAS_INCLUDE_DIR}
                           ${HWY_INCLUDE_DIR} ${RANDOM123_INCLUDE_DIR})
target_link_libraries(causant_dependencies INTERFACE ${linear_algebra} ${CSV_LIBRARY} Boost::headers
                      nlohmann_json::nlohmann_json EXPAT::EXPAT Threads::Threads)
# Processors before AVX2 run the portable code; their own kernels would double the build time.
# Highway's assertions, which unoptimised and sanitized builds turn on, would need its library.
target_compile_definitions(causant_dependencies INTERFACE
                           "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4)" HWY_IS_DEBUG_BUILD=0)
