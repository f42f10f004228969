find_package(doctest CONFIG REQUIRED)
# Tests compile faster unoptimised, and spend their time in the stages, which stay optimised.
add_compile_options(-O0)
set(WARPBOOK_LIBRARIES wb_libraries_unoptimised)
add_precompiled_libraries(${WARPBOOK_LIBRARIES})

set(WARPBOOK_PARTS wb_gpu_engine wb_program_check wb_program_tab)
set(WARPBOOK_PARTS ${WARPBOOK_PARTS} PARENT_SCOPE)

# Drive the application, with a window or without. The benchmarks use them too.
add_library(wb_ui_driver STATIC support/ui_driver.cpp support/virtual_screen.cpp)
target_include_directories(wb_ui_driver PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wb_ui_driver PUBLIC wb_ui reproc++)
build_quickly(wb_ui_driver)

add_library(wb_readers STATIC fuzz/readers.cpp)
target_include_directories(wb_readers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wb_readers PUBLIC wb_grading wb_engine_gpu_guards wb_program)
add_library(wb_fuzzer OBJECT fuzz/main.cpp)
target_link_libraries(wb_fuzzer PUBLIC wb_readers)
if(WARPBOOK_SANITIZE MATCHES fuzzer)
  add_executable(warpbook-fuzz)
  target_link_libraries(warpbook-fuzz PRIVATE wb_fuzzer wb_gpu_engine wb_program_check -fsanitize=fuzzer)
  add_dependencies(warpbook-fuzz warpbook-gpu)
endif()

add_library(wb_test_main OBJECT support/main.cpp)
target_link_libraries(wb_test_main PUBLIC doctest::doctest wb_ui_driver)
target_compile_definitions(wb_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# add_suites(PROGRAM FILE...)
# Each file is one test to CTest, so that one which cannot run here is reported as skipped.
function(add_suites program)
  add_executable(${program} ${ARGN})
  target_link_libraries(${program} PRIVATE wb_test_main)
  add_dependencies(${program} programs)
  foreach(suite ${ARGN})
    string(REGEX REPLACE "_test\\.cpp$" "" name ${suite})
    add_test(NAME ${name} COMMAND ${program} --source-file=*/${suite} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 FAIL_REGULAR_EXPRESSION "test cases: +0 "
                         ENVIRONMENT LC_ALL=C.UTF-8)
  endforeach()
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER suites EXCLUDE REGEX "^parts/")
add_suites(warpbook-tests ${suites})
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX "/(main|ui_driver|virtual_screen)\\.cpp$")
target_sources(warpbook-tests PRIVATE ${support})
target_link_libraries(warpbook-tests PRIVATE wb_readers ${WARPBOOK_PARTS} CUDA::toolkit plutovg::plutovg re2::re2 nlohmann_json::nlohmann_json)
build_quickly(warpbook-tests)
# Most folders here hold only a few small files, so all the suites are compiled together.
set_source_files_properties(${suites} PROPERTIES UNITY_GROUP suites)

add_suites(warpbook-tests-without-parts parts/without_parts_test.cpp)
list(TRANSFORM WARPBOOK_PARTS APPEND _absent OUTPUT_VARIABLE absent_parts)
target_link_libraries(warpbook-tests-without-parts PRIVATE ${absent_parts} wb_run_command_absent)
build_quickly(warpbook-tests-without-parts)
if(TARGET recorded_runs)
  add_dependencies(warpbook-tests-without-parts recorded_runs)
endif()

# The engine's tests as WebAssembly get their PTX from it.
add_executable(warpbook-test-compile web/engine/compile_main.cpp)
target_include_directories(warpbook-test-compile PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warpbook-test-compile PRIVATE wb_compile)
build_quickly(warpbook-test-compile)

add_test(NAME launcher COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh)
if(NOT WARPBOOK_SANITIZE)
  add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()

# The longest start first, so that no core is left idle at the end.
set_tests_properties(program/homework explain/pages program/recorded program/host_findings course/lessons engine/generated cli/limits
                     ui/lessons PROPERTIES COST 100)
