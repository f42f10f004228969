cmake_minimum_required(VERSION 3.25)
project(Warpbook VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(WARPBOOK_PLATFORM desktop CACHE STRING "The name of the folders that implement the seams")
option(WARPBOOK_GPU "Build the GPU engine" ON)
option(WARPBOOK_PROGRAMS "Build what runs whole programs" ON)

# The build folder has the shape of an installation: programs find each other and their data from their own place.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(WARPBOOK_DATA ${PROJECT_BINARY_DIR}/share/warpbook)

include(third_party/${WARPBOOK_PLATFORM}.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(WARPBOOK_PLATFORM STREQUAL desktop)
  # The stand-in runtime is a shared library made of the stages.
  add_compile_options(-fPIC -fno-semantic-interposition)
endif()

set(WARPBOOK_SANITIZE "" CACHE STRING "What clang's -fsanitize is given; see tests/sanitize.sh")
if(WARPBOOK_SANITIZE)
  include(tests/sanitizers.cmake)
endif()

include(app/build_quickly.cmake)
add_subdirectory(kernels)
add_subdirectory(assets)
add_subdirectory(app)

if(WARPBOOK_PLATFORM STREQUAL web)
  enable_testing()
  add_subdirectory(tests/web)
  include(tests/lint.cmake)
  return()
endif()

if(NOT WARPBOOK_SANITIZE)
  include(third_party/package.cmake)
endif()

include(CTest)
# The tests need every part. One of them links the application without the optional ones.
if(BUILD_TESTING AND WARPBOOK_GPU AND WARPBOOK_PROGRAMS)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
  include(tests/lint.cmake)
endif()
