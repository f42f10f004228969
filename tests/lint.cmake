# One set of flags that fits every file, for tests/lint.sh and for editors. A unity build's compile_commands.json does
# not list the files one by one.
get_property(targets GLOBAL PROPERTY WARPBOOK_TARGETS)
list(TRANSFORM targets REPLACE "(.+)" "$<TARGET_PROPERTY:\\1,INCLUDE_DIRECTORIES>" OUTPUT_VARIABLE folders)
list(TRANSFORM targets REPLACE "(.+)" "$<TARGET_PROPERTY:\\1,COMPILE_DEFINITIONS>" OUTPUT_VARIABLE definitions)
get_directory_property(options COMPILE_OPTIONS)

list(FILTER options INCLUDE REGEX "^-W")
list(JOIN options "\n" options)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/lint/compile_flags.txt CONTENT
"-std=c++${CMAKE_CXX_STANDARD}
-DNDEBUG
-pthread
${options}
-D$<JOIN:$<REMOVE_DUPLICATES:${definitions}>,\n-D>
-I${PROJECT_SOURCE_DIR}/app
-I${PROJECT_SOURCE_DIR}/app/${WARPBOOK_PLATFORM}
-I${PROJECT_SOURCE_DIR}/tests
-isystem$<JOIN:$<FILTER:$<REMOVE_DUPLICATES:${folders}>,EXCLUDE,/(app|app/${WARPBOOK_PLATFORM}|tests)$>,\n-isystem>
")
