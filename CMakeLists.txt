cmake_minimum_required(VERSION 3.25)
project(toolsweep LANGUAGES C CXX)

option(TOOLSWEEP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/parser.cmake)
include(cmake/modules.cmake)
include(cmake/templates.cmake)
include(cmake/proto.cmake)

toolsweep_catalogue(worker/syntax/server/frameworks kServerFrameworks "const ServerFramework&"
    Framework)
toolsweep_catalogue(worker/syntax/languages kLanguages "const Language&" Language)
toolsweep_catalogue(worker/inventory/effects/libraries kLibraries LibraryRules Rules)
toolsweep_catalogue(worker/plan/starters kStarters Starter Starter)
toolsweep_catalogue(cli/commands kSubcommands Subcommand Subcommand)

# A folder may include only the folders that it names here, and theirs in turn.
toolsweep_module(support USES templates LIBRARIES PkgConfig::git2 PkgConfig::xxhash yaml-cpp
    simdjson::simdjson absl::flat_hash_map absl_strings)
toolsweep_module(shards USES support)
toolsweep_module(worker/modules USES support)
toolsweep_module(worker/syntax USES worker/modules LIBRARIES parser absl::flat_hash_map)
toolsweep_module(worker/inventory USES worker/syntax shards)
toolsweep_module(worker/survey USES worker/inventory)
toolsweep_module(worker/browser USES support)
toolsweep_module(worker/verify USES worker/browser shards)
toolsweep_module(coordinator/detect USES support)
toolsweep_module(coordinator/map USES shards)
toolsweep_module(worker/plan USES worker/inventory)
toolsweep_module(worker/service USES worker/survey worker/plan worker/verify proto)
toolsweep_module(coordinator/fanout USES shards proto)
toolsweep_module(coordinator/phases USES coordinator/detect coordinator/map coordinator/fanout shards
    LIBRARIES PkgConfig::httplib)
toolsweep_module(coordinator/review USES coordinator/phases)
toolsweep_module(coordinator/check USES coordinator/phases)
toolsweep_module(coordinator/doctor USES coordinator/phases)
toolsweep_module(cli USES coordinator/check coordinator/doctor coordinator/review worker/service)

add_executable(toolsweep cli/main.cc)
if(NOT TOOLSWEEP_SANITIZE)
  # tree-sitter allocates for every node, and this allocator takes a tenth off an inventory.
  target_link_libraries(toolsweep PRIVATE mimalloc)
  target_compile_definitions(toolsweep PRIVATE TOOLSWEEP_MIMALLOC)
endif()
target_link_libraries(toolsweep PRIVATE toolsweep_cli)

file(GLOB end_to_end_sources CONFIGURE_DEPENDS tests/end_to_end/*.cc)
toolsweep_tests(end_to_end "${end_to_end_sources}" toolsweep_shards toolsweep_worker_browser)
include(cmake/cluster.cmake)
file(GLOB manual_sources CONFIGURE_DEPENDS tests/manual/*.cc)
toolsweep_tests(manual "${manual_sources}" toolsweep_cli)
add_test(NAME includes COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
    "-DMODULES=${TOOLSWEEP_MODULES}" -P ${PROJECT_SOURCE_DIR}/cmake/check-includes.cmake)
include(cmake/survival.cmake)
include(cmake/packaging.cmake)
include(cmake/bridge.cmake)

# No test touches the cache of whoever runs it.
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES
    ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/test-cache)
