# How a folder of app/ becomes a library, and how CMake chooses between the implementations of a seam.

# What a learner needs, without the tests and benchmarks.
add_custom_target(programs)

# add_program(NAME SOURCE... LINKS LIBRARY...) makes one of the programs that are installed.
function(add_program name)
  cmake_parse_arguments(given "" "" LINKS ${ARGN})
  add_executable(${name} ${given_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${given_LINKS})
  build_quickly(${name})
  add_dependencies(programs ${name})
  install(TARGETS ${name} DESTINATION bin COMPONENT warpbook)
  set_property(GLOBAL APPEND PROPERTY WARPBOOK_INSTALLED_PROGRAMS ${name})
endfunction()

# add_stage(FOLDER [FROM SUBFOLDER...] [PUBLIC LIBRARY...] [PRIVATE LIBRARY...])
# Makes library wb_FOLDER from the sources in FOLDER, in its folder for this platform, and in the named subfolders. In a
# sanitizer's build, a file in FOLDER/sanitized takes the place of the platform's file of the same name.
function(add_stage folder)
  cmake_parse_arguments(given "" "" "FROM;PUBLIC;PRIVATE" ${ARGN})
  string(REPLACE "/" "_" name wb_${folder})
  sources_in(sources ${folder} . ${WARPBOOK_PLATFORM} ${given_FROM})
  if(WARPBOOK_SANITIZE)
    sources_in(replacements ${folder} sanitized)
    list(TRANSFORM replacements REPLACE "/sanitized/([^/]*)$" "/${WARPBOOK_PLATFORM}/\\1" OUTPUT_VARIABLE replaced)
    list(REMOVE_ITEM sources ${replaced})
    list(APPEND sources ${replacements})
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC wb_trace ${given_PUBLIC} PRIVATE ${given_PRIVATE})
  build_quickly(${name})
endfunction()

function(sources_in result folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns REPLACE "/\\./" "/")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# add_optional_part(NAME FOLDER OPTION [BASE LIBRARY...] [NEEDS LIBRARY...])
# A stage declares the part's functions, and does not link it. The sources in FOLDER implement them as wb_NAME_present,
# and those in FOLDER/absent as wb_NAME_absent. Each program links wb_NAME, which is the one that OPTION chooses.
function(add_optional_part name folder option)
  cmake_parse_arguments(given "" "" "BASE;NEEDS" ${ARGN})
  sources_in(sources ${folder} absent)
  add_library(wb_${name}_absent OBJECT ${sources})
  target_link_libraries(wb_${name}_absent PUBLIC wb_trace ${given_BASE})
  build_quickly(wb_${name}_absent)
  if(NOT ${option})
    add_library(wb_${name} ALIAS wb_${name}_absent)
    return()
  endif()
  set_target_properties(wb_${name}_absent PROPERTIES EXCLUDE_FROM_ALL ON)
  sources_in(sources ${folder} .)
  add_library(wb_${name}_present OBJECT ${sources})
  target_link_libraries(wb_${name}_present PUBLIC wb_trace ${given_BASE} ${given_NEEDS})
  build_quickly(wb_${name}_present)
  add_library(wb_${name} ALIAS wb_${name}_present)
endfunction()
