# The tests of the browser build: the engine's own as WebAssembly under Node.js, and the site in a browser.
set(tests ${PROJECT_SOURCE_DIR}/tests)
set(suites recordings generated coverage findings owners mathematics)
list(TRANSFORM suites REPLACE "(.+)" "${tests}/engine/\\1_test.cpp" OUTPUT_VARIABLE suite_files)
set(support finding_cases generator gpu_reference kernels recipes recordings)
list(TRANSFORM support REPLACE "(.+)" "${tests}/support/\\1.cpp")

add_executable(warpbook-engine-tests EXCLUDE_FROM_ALL
               ${suite_files} ${support} ${tests}/support/main.cpp engine/desktop_compiler.cpp)
target_include_directories(warpbook-engine-tests PRIVATE ${tests})
target_compile_definitions(warpbook-engine-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_NO_POSIX_SIGNALS)
target_link_libraries(warpbook-engine-tests PRIVATE wb_launch wb_gpu_engine doctest::doctest nlohmann_json::nlohmann_json)
target_link_options(warpbook-engine-tests PRIVATE -sENVIRONMENT=node -sNODERAWFS -sPROXY_TO_PTHREAD -sEXIT_RUNTIME
                    --pre-js ${CMAKE_CURRENT_SOURCE_DIR}/engine/environment.js)
set_target_properties(warpbook-engine-tests PROPERTIES SUFFIX .cjs)
build_quickly(warpbook-engine-tests)
set_source_files_properties(${tests}/support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# In an object file of its own, the site's compiler gives way to desktop_compiler.cpp.
set_source_files_properties(${PROJECT_SOURCE_DIR}/app/compile/web/compiler.cpp TARGET_DIRECTORY wb_compile
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_custom_target(web_tests DEPENDS warpbook-engine-tests)

foreach(suite ${suites})
  add_test(NAME engine/${suite} COMMAND node $<TARGET_FILE:warpbook-engine-tests> --source-file=*/${suite}_test.cpp
           WORKING_DIRECTORY ${tests})
  set(variables WARPBOOK_DATA=${WARPBOOK_DATA} WARPBOOK_COMPILE=${WARPBOOK_DESKTOP_BUILD}/bin/warpbook-test-compile
                WARPBOOK_MESSAGE=${CMAKE_CURRENT_BINARY_DIR}/${suite}.message)
  set_tests_properties(engine/${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " ENVIRONMENT "${variables}")
endforeach()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.js)
foreach(file ${pages})
  string(REPLACE _test.js "" name ${file})
  add_test(NAME site/${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(site/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200)
endforeach()
