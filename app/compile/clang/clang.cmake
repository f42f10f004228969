# The browser's clang has no headers of its own, so the one that OpenCL C needs goes with Warpbook's data.
file(REAL_PATH ${WARPBOOK_CLANG} clang_program)
cmake_path(GET clang_program PARENT_PATH clang_folder)
configure_file(${clang_folder}/../lib/clang/22/include/opencl-c-base.h ${WARPBOOK_DATA}/clang/opencl/opencl-c-base.h COPYONLY)
