cmake_minimum_required(VERSION 3.25)
project(toolsweep VERSION 0.1.0 LANGUAGES C CXX)

option(TOOLSWEEP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)
include(cmake/templates.cmake)

# A folder may include only the folders that it names here, and theirs in turn.
toolsweep_module(support USES templates LIBRARIES PkgConfig::git2 PkgConfig::xxhash yaml-cpp)
toolsweep_module(shards USES support)
toolsweep_module(worker/modules USES support)
toolsweep_module(worker/syntax USES worker/modules LIBRARIES grammars)
toolsweep_module(worker/inventory USES worker/syntax)
toolsweep_module(worker/survey USES worker/inventory)
toolsweep_module(worker/browser USES support)
toolsweep_module(worker/verify USES worker/browser)
toolsweep_module(coordinator/detect USES support)
toolsweep_module(coordinator/map USES support)
