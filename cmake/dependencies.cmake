find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(mimalloc REQUIRED)
find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2>=1.5)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(tree_sitter REQUIRED tree-sitter)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# The shared library calls its own small functions through a table, and parses more slowly. The
# static one is taken where its notice is at hand, to be installed with the program.
find_file(TREE_SITTER_NOTICE copyright PATHS /usr/share/doc/libtree-sitter-dev NO_DEFAULT_PATH)
if(TREE_SITTER_NOTICE)
  set(static_tree_sitter libtree-sitter.a)
endif()
find_library(TREE_SITTER_LIBRARY NAMES ${static_tree_sitter} tree-sitter REQUIRED
    HINTS ${tree_sitter_LIBRARY_DIRS})

set(NODE_MODULES ${PROJECT_SOURCE_DIR}/node_modules)
if(NOT EXISTS ${NODE_MODULES}/tree-sitter-typescript)
  message(FATAL_ERROR "The grammars are not installed. Run scripts/setup.")
endif()

# The grammars come from their own npm packages, which package-lock.json pins by hash.
add_library(grammars STATIC)
foreach(grammar tree-sitter-typescript/typescript tree-sitter-typescript/tsx tree-sitter-html)
  set(sources ${NODE_MODULES}/${grammar}/src/parser.c ${NODE_MODULES}/${grammar}/src/scanner.c)
  target_sources(grammars PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES
      INCLUDE_DIRECTORIES ${NODE_MODULES}/${grammar}/src)
endforeach()
target_compile_options(grammars PRIVATE -O2 -w -fno-sanitize=all)
target_include_directories(grammars SYSTEM PUBLIC ${tree_sitter_INCLUDE_DIRS})
target_link_libraries(grammars PUBLIC ${TREE_SITTER_LIBRARY})
set_target_properties(grammars PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
