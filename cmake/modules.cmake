enable_testing()
set(TOOLSWEEP_UNITY_MODE GROUP CACHE STRING "GROUP: a unit for each folder. BATCH: for each library")

# What every translation unit is built with, and the headers that nearly all of them read.
add_library(toolsweep_common INTERFACE)
target_include_directories(toolsweep_common INTERFACE
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/catalogues)
target_compile_options(toolsweep_common INTERFACE ${TOOLSWEEP_WARNINGS})
target_link_libraries(toolsweep_common INTERFACE
    fmt::fmt nlohmann_json::nlohmann_json PkgConfig::re2 PkgConfig::utf8proc Threads::Threads)
set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <set>
    <string> <unordered_map> <unordered_set> <vector> <fmt/format.h> <nlohmann/json.hpp>)

file(CONFIGURE OUTPUT empty.cc CONTENT "")
add_library(toolsweep_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cc)
target_link_libraries(toolsweep_headers PRIVATE toolsweep_common)
target_precompile_headers(toolsweep_headers PRIVATE ${common_headers})
set_target_properties(toolsweep_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB testing_sources CONFIGURE_DEPENDS tests/testing/*.cc)
add_library(toolsweep_testing STATIC EXCLUDE_FROM_ALL ${testing_sources})
target_link_libraries(toolsweep_testing
    PUBLIC toolsweep_support GTest::gmock GTest::gtest_main PkgConfig::httplib crypto)
# Tests spend their time in the code under test, so optimising them only slows the build.
target_compile_options(toolsweep_testing PUBLIC -O0)
set_source_files_properties(tests/testing/program.cc PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
target_precompile_headers(toolsweep_testing PRIVATE ${common_headers} <gmock/gmock.h>)
add_custom_target(tests DEPENDS toolsweep)

# In a unity build each folder is one unit, so that a new file leaves the others' cached results valid.
function(toolsweep_group_by_folder target sources)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE ${TOOLSWEEP_UNITY_MODE})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REPLACE "/" "_" group ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# These wait on browsers and apps, so each runs as three parts side by side.
set(TOOLSWEEP_SLOW_TESTS end_to_end survival worker_verify)

# Builds the test binary for tests/<folder>, if that folder has any tests.
function(toolsweep_tests name sources)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(test_${name} PRIVATE toolsweep_testing ${ARGN})
  target_precompile_headers(test_${name} REUSE_FROM toolsweep_testing)
  toolsweep_group_by_folder(test_${name} "${sources}")
  add_dependencies(tests test_${name})
  if(NOT name IN_LIST TOOLSWEEP_SLOW_TESTS)
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
    return()
  endif()
  foreach(shard RANGE 2)
    add_test(NAME ${name}_${shard} COMMAND test_${name} --gtest_brief=1)
    set_tests_properties(${name}_${shard} PROPERTIES TIMEOUT 900 COST 100
        ENVIRONMENT "GTEST_TOTAL_SHARDS=3;GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()

# Builds <folder> as a library and tests/<folder> as its tests.
function(toolsweep_module folder)
  cmake_parse_arguments(arg "" "" "USES;LIBRARIES" ${ARGN})
  string(REPLACE "/" "_" name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  list(JOIN arg_USES "," uses)
  set(TOOLSWEEP_MODULES ${TOOLSWEEP_MODULES} "${folder}:${uses}" PARENT_SCOPE)
  list(TRANSFORM arg_USES REPLACE "/" "_")
  list(TRANSFORM arg_USES PREPEND toolsweep_)

  add_library(toolsweep_${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/empty.cc)
  target_link_libraries(toolsweep_${name} PUBLIC toolsweep_common ${arg_USES} ${arg_LIBRARIES})
  target_precompile_headers(toolsweep_${name} REUSE_FROM toolsweep_headers)
  toolsweep_group_by_folder(toolsweep_${name} "${sources}")
  toolsweep_tests(${name} "${test_sources}" toolsweep_${name})
endfunction()

# Writes <folder>/catalogue.h, so that a new file in <folder> needs no entry in any list. Each file
# defines one function, named after it and <suffix>, and the array <name> holds them all:
# http_clients.cc with the suffix Rules defines `<type> HttpClientsRules()`.
function(toolsweep_catalogue folder name type suffix)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    string(REPLACE "_" ";" words ${stem})
    set(entry "")
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND entry ${initial}${rest})
    endforeach()
    string(APPEND declarations "${type} ${entry}${suffix}();\n")
    string(APPEND entries "${entry}${suffix}, ")
  endforeach()
  file(CONFIGURE OUTPUT catalogues/${folder}/catalogue.h CONTENT "#pragma once
#include <array>
namespace toolsweep {
${declarations}inline constexpr std::array ${name} = {${entries}};
}
")
endfunction()
