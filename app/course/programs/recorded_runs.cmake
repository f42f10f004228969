# The target recorded_runs runs the host lessons' programs, for a build that cannot. The desktop has no use for the file.
if(WARPBOOK_PROGRAMS AND NOT WARPBOOK_SANITIZE)
  add_executable(warpbook-record-runs EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/record_main.cpp)
  target_link_libraries(warpbook-record-runs PRIVATE wb_course wb_translations wb_program wb_gpu_engine wb_program_check)
  build_quickly(warpbook-record-runs)
  file(GLOB recorded_inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/lessons/*/*.cu
       ${PROJECT_SOURCE_DIR}/assets/lessons/*/*.toml ${PROJECT_SOURCE_DIR}/assets/translations/*/*.toml)
  add_custom_command(
    OUTPUT ${WARPBOOK_DATA}/recorded-runs.bin
    COMMAND warpbook-record-runs
    DEPENDS ${recorded_inputs} warpbook-record-runs warpbook-runtime
    VERBATIM)
  add_custom_target(recorded_runs DEPENDS ${WARPBOOK_DATA}/recorded-runs.bin)
endif()
