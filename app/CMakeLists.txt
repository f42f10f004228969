# One library a stage. Each links only the stages before it; docs/architecture.md has the picture.

# The stand-in runtime is a shared library made of the stages.
add_compile_options(-fPIC -fno-semantic-interposition)

# add_stage(FOLDER [PUBLIC ...] [PRIVATE ...]) makes library wb_FOLDER from every source under FOLDER.
function(add_stage folder)
  string(REPLACE "/" "_" name wb_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC wb_trace ${ARGN})
endfunction()

add_library(wb_trace INTERFACE)
target_include_directories(wb_trace INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

add_stage(text PUBLIC fmt::fmt PRIVATE re2::re2)
add_stage(platform PUBLIC cereal::cereal
          PRIVATE wb_text reproc++ TBB::tbb tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json re2::re2 ${CMAKE_DL_LIBS})

add_stage(ptx PRIVATE wb_text)
add_stage(engine/cpu PUBLIC wb_ptx PRIVATE wb_text wb_platform)
# Each PTX instruction rounds once, so the compiler must not fuse any of its own accord.
target_compile_options(wb_engine_cpu PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)

add_stage(compile PUBLIC wb_platform PRIVATE wb_text re2::re2)
file(GLOB opencl_builtins CONFIGURE_DEPENDS compile/opencl/*)
add_custom_command(
  OUTPUT ${WARPBOOK_DATA}/opencl.bc
  COMMAND ${WARPBOOK_CLANG} --no-default-config --target=nvptx64-nvidia-cuda -march=sm_75 --cuda-feature=+ptx78
          -cl-std=CL2.0 -cl-no-stdinc -include opencl-c-base.h -O2 -Xclang -disable-llvm-passes
          -Xclang -mlink-builtin-bitcode -Xclang ${WARPBOOK_LIBDEVICE}
          -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/compile/opencl/builtins.cl -o ${WARPBOOK_DATA}/opencl.bc
  DEPENDS ${opencl_builtins}
  VERBATIM)
add_custom_target(opencl_builtins ALL DEPENDS ${WARPBOOK_DATA}/opencl.bc)
add_executable(warpbook-nvrtc compile/nvrtc_main.cpp)
target_link_libraries(warpbook-nvrtc PRIVATE wb_compile CUDA::nvrtc)
add_dependencies(warpbook-nvrtc opencl_builtins)

add_stage(engine/gpu PUBLIC wb_ptx wb_platform CUDA::toolkit PRIVATE wb_text)
add_custom_command(
  OUTPUT ${WARPBOOK_DATA}/recorder.ptx
  COMMAND ${WARPBOOK_TO_PTX} -rdc=true ${CMAKE_CURRENT_SOURCE_DIR}/engine/gpu/recorder.cu -o ${WARPBOOK_DATA}/recorder.ptx
  DEPENDS engine/gpu/recorder.cu engine/gpu/table.hpp
  VERBATIM)
add_executable(warpbook-gpu engine/gpu/worker_main.cpp ${WARPBOOK_DATA}/recorder.ptx)
target_link_libraries(warpbook-gpu PRIVATE wb_engine_gpu)

add_stage(analysis PUBLIC wb_text PRIVATE wb_platform)
add_stage(explain PRIVATE wb_platform wb_text re2::re2)
add_stage(replay PUBLIC wb_engine_cpu wb_analysis PRIVATE re2::re2)
add_stage(workbook PUBLIC wb_compile wb_engine_gpu wb_replay wb_explain PRIVATE re2::re2)

add_stage(program PUBLIC wb_workbook PRIVATE re2::re2)


add_stage(course PUBLIC wb_program PRIVATE cmark-gfm::cmark-gfm re2::re2)

add_executable(warpbook-precompile course/precompile_main.cpp)
target_link_libraries(warpbook-precompile PRIVATE wb_course)
file(GLOB shipped_code CONFIGURE_DEPENDS ../kernels/*.c[ul] ../assets/examples.toml ../assets/lessons/*/*.c[ul]
     ../assets/lessons/*/*.toml)
add_custom_command(
  OUTPUT ${WARPBOOK_DATA}/ready.bin
  COMMAND warpbook-precompile
  DEPENDS ${shipped_code} warpbook-nvrtc ${WARPBOOK_DATA}/opencl.bc
  VERBATIM)
add_custom_target(kernels ALL DEPENDS ${WARPBOOK_DATA}/ready.bin)

add_stage(cli PUBLIC wb_course PRIVATE wb_export nlohmann_json::nlohmann_json re2::re2)
add_executable(warpbook cli/main.cpp)
target_link_libraries(warpbook PRIVATE wb_cli CLI11::CLI11)
target_compile_definitions(warpbook PRIVATE WARPBOOK_VERSION="${PROJECT_VERSION}")

add_stage(picture PUBLIC wb_workbook)
add_stage(export PUBLIC wb_picture PRIVATE plutovg::plutovg nlohmann_json::nlohmann_json re2::re2)
add_stage(ui PUBLIC wb_export wb_course imgui::imgui PRIVATE glad::glad glfw plutovg::plutovg re2::re2)
target_compile_definitions(wb_ui PUBLIC IMGUI_DEFINE_MATH_OPERATORS PRIVATE GLFW_INCLUDE_NONE)
add_executable(warpbook-window ui/window_main.cpp)
target_link_libraries(warpbook-window PRIVATE wb_ui)

# What a learner needs, without the tests and benchmarks.
add_custom_target(programs)
add_dependencies(programs warpbook warpbook-window warpbook-nvrtc warpbook-gpu kernels)
if(NOT WARPBOOK_SANITIZE)
  add_subdirectory(runtime)
  add_dependencies(programs warpbook-runtime)
endif()
configure_file(runtime/include/cuda_profiler_api.h ${WARPBOOK_DATA}/include/cuda_profiler_api.h COPYONLY)
