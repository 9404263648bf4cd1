# Compiles each folder of a target as one unit, which takes a third of the time: most of a file's
# cost is the standard headers. Two files of a folder must then not give one name to their own
# things. clang's analyzer looks into the included files only if the unit is called UnifiedSource.
function(compile_by_folder target)
  if(NOT CAUSANT_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    # Highway includes such a file again for each processor, and a macro would reach the next file.
    # The static library has its own objects of the files that ask about the system's libraries.
    file(STRINGS ${source} stands_alone REGEX "^#(define|pragma|if.*CAUSANT_SYSTEM_)")
    if(NOT stands_alone)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER UnifiedSource_${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
