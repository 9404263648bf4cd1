# The fuzz targets (README.md). The ordinary build replays them; ./dev fuzz links them to libFuzzer.
set(fuzz_folder ${CMAKE_CURRENT_LIST_DIR})
file(GLOB fuzz_sources CONFIGURE_DEPENDS ${fuzz_folder}/*.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=fuzzer")
  target_compile_options(causant_core PRIVATE
                         -fsanitize-coverage-ignorelist=${fuzz_folder}/unguided.txt)
  set(fuzz_program fuzzer)
  list(FILTER fuzz_sources EXCLUDE REGEX "/replay.cpp$")
else()
  set(fuzz_program fuzz_replay)
endif()

add_executable(${fuzz_program} ${fuzz_sources})
compile_by_folder(${fuzz_program})
target_compile_definitions(${fuzz_program} PRIVATE FUZZ_FOLDER="${fuzz_folder}")
# The core lends its reader and writer of model files to the mutator.
target_link_libraries(${fuzz_program} PRIVATE causant causant_core)

if(TARGET fuzzer)
  # Only the library's branches guide the search.
  target_compile_options(fuzzer PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  return()
endif()

target_compile_options(fuzz_replay PRIVATE -O0)
file(GLOB fuzz_seeds CONFIGURE_DEPENDS ${fuzz_folder}/seeds/*.txt)
foreach(seeds IN LISTS fuzz_seeds)
  cmake_path(GET seeds STEM name)
  add_test(NAME Fuzz.${name} COMMAND fuzz_replay ${name} 100)
endforeach()
