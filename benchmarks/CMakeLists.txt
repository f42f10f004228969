file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warpbook-benchmark ${sources})
target_link_libraries(warpbook-benchmark PRIVATE wb_pilot re2::re2)
add_dependencies(warpbook-benchmark programs)
