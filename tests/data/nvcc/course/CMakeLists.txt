cmake_minimum_required(VERSION 3.18)
project(Course LANGUAGES C CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels STATIC src/kernels.cu src/table.cu)
target_include_directories(kernels PRIVATE include)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_ARCHITECTURES "52;86")

add_executable(app src/main.cpp src/status.c)
target_compile_definitions(app PRIVATE LABEL="last=")
target_link_libraries(app PRIVATE kernels CUDA::cudart)
