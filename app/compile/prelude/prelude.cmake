# Fills the folder "clang" of Warpbook's data, which is all that clang's front end may read beside the learner's files.
set(WARPBOOK_CLANG_DATA ${WARPBOOK_DATA}/clang)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*)
list(FILTER headers EXCLUDE REGEX "\\.cmake$|^\\.")
foreach(header ${headers})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${header} ${WARPBOOK_CLANG_DATA}/${header} COPYONLY)
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/../clang/clang.cmake)
