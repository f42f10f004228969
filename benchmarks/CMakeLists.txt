file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warpbook-benchmark ${sources})
target_link_libraries(warpbook-benchmark PRIVATE wb_ui_driver wb_ui_backend ${WARPBOOK_PARTS} re2::re2 nlohmann_json::nlohmann_json)
build_quickly(warpbook-benchmark)
target_compile_definitions(warpbook-benchmark
                           PRIVATE WARPBOOK_RECORDED_KERNELS="${PROJECT_SOURCE_DIR}/tests/data/recordings/kernels/"
                                   WARPBOOK_COURSE_SIZED="${CMAKE_CURRENT_SOURCE_DIR}/course_sized.cu")
add_dependencies(warpbook-benchmark programs)
