file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER assets EXCLUDE REGEX "^(CMakeLists|desktop/)")

# Folders are read whole at run time, so a file that has been removed here must go from the build too.
foreach(folder errors lessons themes translations)
  file(REMOVE_RECURSE ${WARPBOOK_DATA}/${folder})
endforeach()

foreach(asset ${assets})
  configure_file(${asset} ${WARPBOOK_DATA}/${asset} COPYONLY)
endforeach()
