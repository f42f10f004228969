# Most of a file's compile time goes into the headers and templates that it shares with other files. So the libraries'
# headers are precompiled once, and the files of one folder are compiled together, as a unity build. A name in an unnamed
# namespace must therefore be unique within its folder.
option(WARPBOOK_UNITY "Compile the files of each folder together" ON)

# A precompiled header is only good for files that are compiled with its options. WARPBOOK_LIBRARIES names the one in use.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/libraries.cpp CONTENT "")
function(add_precompiled_libraries name)
  add_library(${name} STATIC ${PROJECT_BINARY_DIR}/libraries.cpp)
  target_link_libraries(${name} PUBLIC fmt::fmt re2::re2 Threads::Threads)
  target_precompile_headers(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libraries.hpp)
endfunction()
set(WARPBOOK_LIBRARIES wb_libraries)
add_precompiled_libraries(${WARPBOOK_LIBRARIES})

function(build_quickly target)
  set_property(GLOBAL APPEND PROPERTY WARPBOOK_TARGETS ${target})
  target_link_libraries(${target} PRIVATE ${WARPBOOK_LIBRARIES})
  target_precompile_headers(${target} REUSE_FROM ${WARPBOOK_LIBRARIES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARPBOOK_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
