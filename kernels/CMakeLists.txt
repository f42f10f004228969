# Each is an ordinary file that nvcc or clang compiles unchanged. warpbook-precompile turns them into PTX.
file(GLOB kernels CONFIGURE_DEPENDS *.cu *.cl)
file(REMOVE_RECURSE ${WARPBOOK_DATA}/kernels)
file(MAKE_DIRECTORY ${WARPBOOK_DATA}/kernels)
foreach(source ${kernels})
  configure_file(${source} ${WARPBOOK_DATA}/kernels/ COPYONLY)
endforeach()
