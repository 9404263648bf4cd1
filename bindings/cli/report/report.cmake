# Joins the parts of the page, and the libraries that draw it, into one text inside the command.
option(CAUSANT_WITH_REPORT "Let the command write HTML reports, with d3 and dagre in them" ON)
find_package(nlohmann_json 3 REQUIRED)

function(read_joined variable)
  set(joined "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND joined "${text}\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

function(join_page variable)
  find_path(CAUSANT_NODE_MODULES dagre/dist/dagre.min.js PATHS /usr/share/nodejs NO_CMAKE_FIND_ROOT_PATH
            DOC "The folder that holds d3 5 and dagre 0.8")
  set(modules ${CAUSANT_NODE_MODULES})
  # Where npm keeps them, and where Debian does. dagre holds graphlib and lodash.
  set(patterns "")
  foreach(name d3* dagre* graphlib* lodash)
    list(APPEND patterns ${modules}/${name}/LICENSE ${modules}/../doc/node-${name}/copyright)
  endforeach()
  file(GLOB notice_files ${patterns})
  if(NOT EXISTS ${modules}/d3/dist/d3.min.js OR NOT notice_files)
    message(FATAL_ERROR "The command's HTML report needs d3 5 and dagre 0.8, with their licences. "
            "Install Debian's node-d3 and node-dagre-layout; or run 'npm install d3@5 dagre@0.8' and "
            "set CAUSANT_NODE_MODULES to that node_modules; or set CAUSANT_WITH_REPORT=OFF.")
  endif()
  read_joined(libraries ${modules}/d3/dist/d3.min.js ${modules}/dagre/dist/dagre.min.js)
  read_joined(notices ${notice_files})
  string(REPLACE "&" "&amp;" notices "${notices}")
  string(REPLACE "<" "&lt;" notices "${notices}")

  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page)
  file(GLOB styles CONFIGURE_DEPENDS ${folder}/*.css)
  read_joined(style ${styles})
  # The modules become one, so no two of them may give one name to their own things.
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.js)
  read_joined(script ${scripts})
  string(REGEX REPLACE "\nimport [^;]*;" "" script "${script}")
  string(REPLACE "\nexport " "\n" script "${script}")

  read_joined(page ${folder}/page.html)
  string(CONFIGURE "${page}" page @ONLY)
  set(${variable} "${page}" PARENT_SCOPE)
endfunction()

set(blank_page "")
if(CAUSANT_WITH_REPORT)
  join_page(blank_page)
endif()
configure_file(report/blank_page.cpp.in blank_page.cpp @ONLY)
target_sources(causant_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/blank_page.cpp)
target_include_directories(causant_cli PRIVATE .)
target_link_libraries(causant_cli PRIVATE nlohmann_json::nlohmann_json)
