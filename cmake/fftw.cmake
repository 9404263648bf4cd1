# FFTW, for the one file that uses it.
if(NOT CAUSANT_WITH_FFTW)
  return()
endif()
find_path(FFTW_INCLUDE_DIR fftw3.h REQUIRED)
set(fftw_definitions CAUSANT_WITH_FFTW)
if(CAUSANT_SYSTEM_BLAS)
  # Shared with the host, and so is its planner.
  find_library(FFTW_LIBRARY fftw3 REQUIRED)
  find_library(FFTW_THREADS_LIBRARY fftw3_threads REQUIRED)
  target_link_libraries(causant_core PUBLIC ${FFTW_THREADS_LIBRARY} ${FFTW_LIBRARY})
  list(APPEND fftw_definitions CAUSANT_SYSTEM_FFTW)
else()
  find_library(FFTW_ARCHIVE libfftw3.a REQUIRED)
  target_link_libraries(causant_core PUBLIC ${FFTW_ARCHIVE})
endif()
target_include_directories(causant_core SYSTEM PRIVATE ${FFTW_INCLUDE_DIR})
set_source_files_properties(src/numeric/convolution.cpp PROPERTIES COMPILE_DEFINITIONS
                            "${fftw_definitions}")
