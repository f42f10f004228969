# Fills the folder "clang" of Warpbook's data, which is all that clang's front end may read beside the learner's files.
set(WARPBOOK_CLANG_DATA ${WARPBOOK_DATA}/clang)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*)
list(FILTER headers EXCLUDE REGEX "\\.cmake$|^\\.")
foreach(header ${headers})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${header} ${WARPBOOK_CLANG_DATA}/${header} COPYONLY)
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/../clang/clang.cmake)

# Headers that only need to exist, since the prelude has what kernels use from them; and second names of headers.
foreach(header climits cmath cstddef cstdio cstdlib cstring ctime limits.h math.h memory.h new stdbool.h stddef.h stdio.h
               stdlib.h string.h time.h cuda.h cuda_runtime.h cuda_runtime_api.h device_atomic_functions.h
               device_functions.h device_launch_parameters.h driver_types.h math_functions.h vector_functions.h
               vector_types.h)
  file(CONFIGURE OUTPUT ${WARPBOOK_CLANG_DATA}/include/${header} CONTENT "// The prelude has it.\n")
endforeach()
foreach(name assert float inttypes stdint)
  file(CONFIGURE OUTPUT ${WARPBOOK_CLANG_DATA}/include/c${name} CONTENT "#include <${name}.h>\n")
endforeach()

# OpenCL's built-in functions, without NVIDIA's libdevice: the CPU engine computes the mathematics.
file(GLOB built_ins CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/../opencl/*)
add_custom_command(
  OUTPUT ${WARPBOOK_CLANG_DATA}/opencl.bc
  COMMAND ${WARPBOOK_CLANG} --no-default-config --target=nvptx64-nvidia-cuda -march=sm_75 --cuda-feature=+ptx78
          -cl-std=CL2.0 -cl-no-stdinc -include opencl-c-base.h -O2 -Xclang -disable-llvm-passes
          -emit-llvm -c ${CMAKE_CURRENT_LIST_DIR}/../opencl/builtins.cl -o ${WARPBOOK_CLANG_DATA}/opencl.bc
  DEPENDS ${built_ins}
  VERBATIM)
add_custom_target(clang_data ALL DEPENDS ${WARPBOOK_CLANG_DATA}/opencl.bc)
add_dependencies(wb_compile clang_data)
