find_package(doctest CONFIG REQUIRED)

# Drive the interface, with a window or without. The benchmarks use them too.
add_library(wb_pilot STATIC support/pilot.cpp support/screen.cpp)
target_include_directories(wb_pilot PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wb_pilot PUBLIC wb_ui reproc++)

add_library(wb_readers STATIC fuzz/readers.cpp)
target_include_directories(wb_readers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wb_readers PUBLIC wb_course)
add_library(wb_fuzzer OBJECT fuzz/main.cpp)
target_link_libraries(wb_fuzzer PUBLIC wb_readers)
if(WARPBOOK_SANITIZE MATCHES fuzzer)
  add_executable(warpbook-fuzz)
  target_link_libraries(warpbook-fuzz PRIVATE wb_fuzzer -fsanitize=fuzzer)
  add_dependencies(warpbook-fuzz warpbook-gpu)
endif()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX "(pilot|screen)\\.cpp$")
add_executable(warpbook-tests ${suites} ${support})
target_link_libraries(warpbook-tests PRIVATE wb_pilot wb_readers wb_export doctest::doctest plutovg::plutovg re2::re2 nlohmann_json::nlohmann_json reproc++)
target_compile_definitions(warpbook-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(warpbook-tests PRIVATE -O1)
add_dependencies(warpbook-tests programs)

# Each file is one test to CTest, so that one which cannot run here is reported as skipped.
foreach(suite ${suites})
  string(REGEX REPLACE "_test\\.cpp$" "" name ${suite})
  add_test(NAME ${name} COMMAND warpbook-tests --source-file=*/${suite} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 FAIL_REGULAR_EXPRESSION "test cases: +0 "
                       ENVIRONMENT LC_ALL=C.UTF-8)
endforeach()

add_test(NAME launcher COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh)
if(NOT WARPBOOK_SANITIZE)
  add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()
