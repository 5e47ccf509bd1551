#include <gtest/gtest.h>

#include "worker/browser/network_log.h"

namespace toolsweep {
namespace {

TEST(Request, AGraphQlQueryIsAReadButAMutationIsAWrite) {
  const auto is_write = [](const char* body) {
    return Request{.method = "POST", .body = body}.IsWrite();
  };
  EXPECT_FALSE(is_write(R"({"query":"query Notes { notes { id } }"})"));
  EXPECT_FALSE(is_write(R"([{"query":"{ me }"}])"));
  EXPECT_TRUE(is_write(R"([{"query":"{ me }"},{"query":"mutation { add }"}])"));
  EXPECT_TRUE(is_write(R"({"query":"query about printers"})"));
  EXPECT_TRUE(is_write("[]"));
  EXPECT_TRUE(is_write(""));
}

}  // namespace
}  // namespace toolsweep
