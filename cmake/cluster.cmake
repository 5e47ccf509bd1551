# What needs both a coordinator and a worker.
add_executable(stunt_worker EXCLUDE_FROM_ALL tests/cluster/stunt/stunt_worker.cc)
target_link_libraries(stunt_worker PRIVATE toolsweep_worker_service)
target_precompile_headers(stunt_worker REUSE_FROM toolsweep_headers)

file(GLOB cluster_sources CONFIGURE_DEPENDS tests/cluster/*.cc)
toolsweep_tests(cluster "${cluster_sources}" toolsweep_coordinator_fanout toolsweep_worker_service)
add_dependencies(test_cluster stunt_worker)

add_executable(bench_dispatch EXCLUDE_FROM_ALL bench/dispatch/dispatch.cc)
target_link_libraries(bench_dispatch PRIVATE toolsweep_coordinator_phases)
target_precompile_headers(bench_dispatch REUSE_FROM toolsweep_headers)
add_dependencies(bench_dispatch toolsweep)
add_dependencies(tests bench_dispatch)
