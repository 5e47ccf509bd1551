# Bundles templates/bridge with its libraries from npm, and embeds the result and deploy/bridge in
# the binary. coordinator/phases/bridge/embedded_files.h reads them back.
file(GLOB_RECURSE bridge_sources CONFIGURE_DEPENDS
    templates/bridge/* templates/runtime/* deploy/bridge/*)
set(bridge_build ${PROJECT_BINARY_DIR}/bridge)
add_custom_command(OUTPUT ${bridge_build}/files.cc
    COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/cmake/bundle-bridge.js ${PROJECT_SOURCE_DIR} ${bridge_build}
    DEPENDS ${bridge_sources} cmake/bundle-bridge.js package-lock.json LICENSE
    COMMENT "Bundling the bridge")
add_library(toolsweep_bridge_files STATIC ${bridge_build}/files.cc)
target_include_directories(toolsweep_bridge_files PRIVATE ${PROJECT_SOURCE_DIR})
# A compiler cache would not see the files that the assembler reads.
set_target_properties(toolsweep_bridge_files PROPERTIES
    UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF CXX_COMPILER_LAUNCHER "")
target_link_libraries(toolsweep_coordinator_phases PRIVATE toolsweep_bridge_files)

file(GLOB bridge_test_sources CONFIGURE_DEPENDS tests/bridge/*.cc)
toolsweep_tests(bridge "${bridge_test_sources}" toolsweep_shards toolsweep_worker_browser)
