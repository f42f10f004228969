# The application as WebAssembly, and the site around it.
target_link_libraries(wb_compile PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(wb_launch PRIVATE stb::stb)
target_link_libraries(wb_export PRIVATE imgui::imgui simdutf::simdutf)
target_link_options(wb_platform INTERFACE -lembind)

# These run for each thread or each cell, so they are built for speed.
foreach(stage engine_cpu analysis picture)
  target_compile_options(wb_${stage} PRIVATE -O2)
  set_target_properties(wb_${stage} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # which were made with other flags
endforeach()

# Unlike GCC's, clang's `flatten` inlines only one level, and the handlers need their sizes as constants all the way down.
target_compile_options(wb_engine_cpu PRIVATE -mllvm -inline-threshold=1500)

add_executable(warpbook ui/backend/web/window_main.cpp)
target_link_libraries(warpbook PRIVATE wb_ui_backend wb_gpu_engine wb_program_check wb_program_tab)
build_quickly(warpbook)
# With the compiler's limit, the largest memory keeps the tab's own near 1 GB.
target_link_options(warpbook PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
                    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,ENV
                    -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=768MB -sPTHREAD_POOL_SIZE=3 -sPTHREAD_POOL_SIZE_STRICT=0)

set(desktop_data ${WARPBOOK_DESKTOP_BUILD}/share/warpbook)
add_custom_command(
  OUTPUT ${WARPBOOK_DATA}/precompiled.bin
  COMMAND ${WARPBOOK_DESKTOP_BUILD}/bin/warpbook-precompile --compiler clang ${WARPBOOK_DATA}/precompiled.bin
  DEPENDS ${desktop_data}/precompiled.bin
  VERBATIM)
add_custom_command(
  OUTPUT ${WARPBOOK_DATA}/recorded-runs.bin
  COMMAND ${CMAKE_COMMAND} -E copy ${desktop_data}/recorded-runs.bin ${WARPBOOK_DATA}
  DEPENDS ${desktop_data}/recorded-runs.bin
  VERBATIM)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/notices.txt
  COMMAND node ${CMAKE_CURRENT_LIST_DIR}/tools/notices.js ${PROJECT_BINARY_DIR}/notices.txt ${WARPBOOK_ENVIRONMENT}
          Warpbook=${PROJECT_SOURCE_DIR}/LICENSE ${WARPBOOK_LICENCES}
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/tools/notices.js
  VERBATIM)
add_custom_target(
  site ALL
  COMMAND node ${CMAKE_CURRENT_LIST_DIR}/tools/pack.js ${PROJECT_BINARY_DIR} ${FETCHCONTENT_SOURCE_DIR_CLANG}
  DEPENDS warpbook ${WARPBOOK_DATA}/precompiled.bin ${WARPBOOK_DATA}/recorded-runs.bin ${PROJECT_BINARY_DIR}/notices.txt
  VERBATIM)
