#include "proto/grpc_setup.h"

#include <grpc/grpc.h>
#include <grpc/support/log.h>

#include <mutex>

namespace toolsweep {

void SetUpGrpc() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Each failure that matters also comes as a status, which we put in our own words.
    gpr_set_log_function([](gpr_log_func_args*) {});
    // Never undone, so that the last channel to close does not wait for gRPC's threads to end.
    grpc_init();
  });
}

}  // namespace toolsweep
