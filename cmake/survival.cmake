# The tests that break disks, kill processes and bend git, and the two programs that they need.
file(GLOB survival_sources CONFIGURE_DEPENDS tests/survival/*.cc)
toolsweep_tests(survival "${survival_sources}" toolsweep_shards)

add_library(disk_shim MODULE EXCLUDE_FROM_ALL tests/survival/programs/disk_shim.cc)
# It is also loaded into git and the browser, which have no sanitizer's runtime.
target_compile_options(disk_shim PRIVATE -fno-sanitize=all)
target_link_options(disk_shim PRIVATE -fno-sanitize=all)

add_executable(notes_server EXCLUDE_FROM_ALL tests/survival/programs/notes_server.cc)
target_link_libraries(notes_server PRIVATE PkgConfig::httplib Threads::Threads)
add_dependencies(test_survival disk_shim notes_server)
