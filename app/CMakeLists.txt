# One library a stage. Each links only the stages before it; docs/architecture.md lists them.
include(stages.cmake)

add_library(wb_trace INTERFACE)
# What differs between the platforms in a header is in app/PLATFORM/this_platform.
target_include_directories(wb_trace INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${WARPBOOK_PLATFORM})
target_link_libraries(wb_trace INTERFACE cereal::cereal)

add_stage(text PUBLIC fmt::fmt PRIVATE re2::re2 simdutf::simdutf)
add_stage(platform PRIVATE wb_text tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json re2::re2 miniz::miniz)
add_stage(tasks PUBLIC wb_text Threads::Threads PRIVATE wb_platform)
add_stage(storage PUBLIC wb_tasks wb_platform)

add_stage(ptx PRIVATE wb_text absl::strings)
add_stage(signature PUBLIC wb_ptx PRIVATE wb_text re2::re2)
add_stage(engine/cpu FROM debug decode PUBLIC wb_ptx PRIVATE wb_text wb_platform re2::re2)
# Each PTX instruction rounds once, so the compiler must not fuse any of its own accord.
target_compile_options(wb_engine_cpu PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
set_target_properties(wb_engine_cpu PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # which were made without those flags

add_stage(compile FROM clang llvm translate PUBLIC wb_platform PRIVATE wb_text re2::re2)
include(compile/prelude/prelude.cmake)

add_optional_part(gpu_engine engine/gpu WARPBOOK_GPU BASE wb_text NEEDS wb_platform)
if(WARPBOOK_GPU)
  add_stage(engine/gpu/guards PUBLIC wb_ptx PRIVATE wb_platform wb_text)
  set(recorder ${CMAKE_CURRENT_SOURCE_DIR}/engine/gpu/guards/recorder.cu)
  add_custom_command(
    OUTPUT ${WARPBOOK_DATA}/recorder.ptx
    COMMAND ${WARPBOOK_TO_PTX} -rdc=true ${recorder} -o ${WARPBOOK_DATA}/recorder.ptx
    DEPENDS ${recorder} engine/gpu/guards/table.hpp
    VERBATIM)
  file(GLOB worker CONFIGURE_DEPENDS engine/gpu/worker/*.cpp)
  add_program(warpbook-gpu ${worker} ${WARPBOOK_DATA}/recorder.ptx LINKS wb_engine_gpu_guards wb_platform wb_text CUDA::toolkit)
endif()

add_stage(analysis PUBLIC wb_text wb_ptx PRIVATE wb_platform re2::re2)
add_stage(explain FROM diagnosis PRIVATE wb_compile wb_platform wb_text re2::re2)
add_stage(translations PRIVATE wb_explain wb_platform wb_text)
add_stage(replay FROM flow PUBLIC wb_engine_cpu wb_analysis PRIVATE re2::re2)
add_stage(launch FROM data guess PUBLIC wb_compile wb_signature wb_replay wb_explain wb_tasks PRIVATE absl::strings re2::re2)
add_stage(view PUBLIC wb_launch)
add_stage(workbook PUBLIC wb_view PRIVATE re2::re2)
add_stage(course PUBLIC wb_workbook PRIVATE cmark-gfm::cmark-gfm re2::re2)
add_stage(picture PUBLIC wb_view)
add_stage(export PUBLIC wb_picture wb_workbook PRIVATE nlohmann_json::nlohmann_json re2::re2)
add_stage(grading PUBLIC wb_course PRIVATE wb_export wb_storage nlohmann_json::nlohmann_json re2::re2)

add_stage(ui FROM canvas detail dialogs editor errors explore frame kit lessons
          PUBLIC wb_export wb_grading wb_storage wb_translations imgui::imgui PRIVATE re2::re2)
target_compile_definitions(wb_ui PUBLIC IMGUI_DEFINE_MATH_OPERATORS)
add_stage(ui/backend PUBLIC wb_ui)

# Whole programs. The journal is all that `program` and the stand-in runtime share.
if(WARPBOOK_PROGRAMS)
  add_library(wb_journal INTERFACE)
  target_link_libraries(wb_journal INTERFACE wb_analysis wb_engine_cpu wb_platform)
  add_stage(program PUBLIC wb_journal wb_storage wb_workbook PRIVATE re2::re2)
  add_program(warpbook-confine platform/desktop/confine_main.cpp LINKS wb_trace)
  if(WARPBOOK_SANITIZE)
    # It puts a limit on its own memory, under which no sanitizer can run.
    target_compile_options(warpbook-confine PRIVATE -fno-sanitize=all)
    target_link_options(warpbook-confine PRIVATE -fno-sanitize=all)
  endif()
  file(GLOB headers CONFIGURE_DEPENDS runtime/include/*.h)
  foreach(header ${headers})
    cmake_path(GET header FILENAME name)
    configure_file(${header} ${WARPBOOK_DATA}/include/${name} COPYONLY)
  endforeach()
  file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  file(CREATE_LINK warpbook ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/warpbook-nvcc SYMBOLIC)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/warpbook-nvcc DESTINATION bin COMPONENT warpbook)
  if(NOT WARPBOOK_SANITIZE)
    add_subdirectory(runtime)
  endif()
endif()
add_optional_part(program_check course/programs WARPBOOK_PROGRAMS BASE wb_course NEEDS wb_program)
add_optional_part(program_tab ui/program WARPBOOK_PROGRAMS BASE wb_ui NEEDS wb_program re2::re2)

include(${WARPBOOK_PLATFORM}/programs.cmake)
