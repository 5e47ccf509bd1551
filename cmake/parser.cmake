# tree-sitter and its grammars, as the library `parser`. They come from their own npm packages,
# which package-lock.json pins by hash, so that a broken file is read alike on every machine.
set(runtime ${NODE_MODULES}/tree-sitter/vendor/tree-sitter/lib)
set(profiles ${PROJECT_BINARY_DIR}/parser-profiles)

# Each source names its profile, which would otherwise be named after its object file.
function(toolsweep_parser_source source profile)
  set(parser_sources ${parser_sources} ${source} PARENT_SCOPE)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES ${folder}
      COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU>:-dumpdir;${profiles}/;-dumpbase;${profile}>")
endfunction()

toolsweep_parser_source(${runtime}/src/lib.c runtime)
foreach(grammar tree-sitter-typescript/typescript tree-sitter-typescript/tsx tree-sitter-html)
  cmake_path(GET grammar FILENAME name)
  foreach(part parser scanner)
    toolsweep_parser_source(${NODE_MODULES}/${grammar}/src/${part}.c ${name}-${part})
  endforeach()
endforeach()

foreach(library parser counting_parser)
  add_library(${library} STATIC EXCLUDE_FROM_ALL ${parser_sources})
  target_compile_options(${library} PRIVATE -O2 -w -DNDEBUG -fno-sanitize=all)
  target_include_directories(${library} SYSTEM PUBLIC ${runtime}/include
      INTERFACE ${NODE_MODULES}/tree-sitter-typescript/tsx/src)
  # ccache would look for a profile beside the object file.
  set_target_properties(${library} PROPERTIES
      UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF C_COMPILER_LAUNCHER "")
endforeach()
target_compile_options(counting_parser PRIVATE -fprofile-generate)
target_link_options(counting_parser INTERFACE -fprofile-generate)
add_executable(train_parser EXCLUDE_FROM_ALL cmake/train-parser.cc)
target_link_libraries(train_parser PRIVATE counting_parser)

# Parsing is the largest part of an inventory, and takes a fifth less time for this.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release"
    AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB_RECURSE samples examples/helpdesk/*.tsx templates/*.ts)
  list(FILTER samples EXCLUDE REGEX "/node_modules/")
  add_custom_command(OUTPUT ${profiles}/runtime.gcda DEPENDS train_parser
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${profiles}
      COMMAND train_parser ${samples}
      COMMENT "Profiling tree-sitter" VERBATIM)
  add_custom_target(parser_profiles DEPENDS ${profiles}/runtime.gcda)
  add_dependencies(parser parser_profiles)
  target_compile_options(parser PRIVATE -fprofile-use -fprofile-partial-training)
endif()
