file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER assets EXCLUDE REGEX "^(CMakeLists|desktop/)")

# Folders are read whole at run time, so a file that has been removed here must go from the build too.
foreach(folder errors lessons themes translations)
  file(REMOVE_RECURSE ${WARPBOOK_DATA}/${folder})
endforeach()

foreach(font Inter-Regular Inter-SemiBold SourceCodePro-Medium)
  find_file(WARPBOOK_FONT_${font} ${font}.ttf HINTS ${WARPBOOK_ENVIRONMENT} PATH_SUFFIXES fonts NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  configure_file(${WARPBOOK_FONT_${font}} ${WARPBOOK_DATA}/fonts/${font}.ttf COPYONLY)
endforeach()

foreach(asset ${assets})
  configure_file(${asset} ${WARPBOOK_DATA}/${asset} COPYONLY)
endforeach()
