# A build by clang with sanitizers. Any report ends the program.
add_compile_options(-fsanitize=${WARPBOOK_SANITIZE} -fno-sanitize-recover=all -O1 -gline-tables-only -fPIC -pthread)
add_compile_definitions(WARPBOOK_SANITIZED _GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${WARPBOOK_SANITIZE})
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)

# g++ links learners' programs, with no sanitizer, so they get the stand-in runtime of the ordinary build.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build-launcher/lib ${PROJECT_BINARY_DIR}/lib SYMBOLIC)
