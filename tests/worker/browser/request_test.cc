#include "worker/browser/request.h"

#include <gtest/gtest.h>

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

Request RequestTo(const char* method, const std::string& path, const char* body = "") {
  return {.method = method, .url = "http://localhost" + path, .body = body};
}

TEST(Request, WhatKeepsALoginOrASocketAliveIsNoWrite) {
  EXPECT_FALSE(RequestTo("POST", "/api/auth/refresh").IsWrite());
  EXPECT_TRUE(RequestTo("POST", "/api/feeds/refresh").IsWrite());
  for (const char* ping :
       {"3", "ping", R"({"type":"ping"})", R"([null,"7","phoenix","heartbeat",{}])"})
    EXPECT_FALSE(RequestTo("WS", "/live", ping).IsWrite()) << ping;
  for (const char* message : {R"(42["add","ping"])", R"({"type":"add","text":"ping"})", ""})
    EXPECT_TRUE(RequestTo("WS", "/live", message).IsWrite()) << message;
}

TEST(Request, ALinkActsIfItsAddressEndsWithAVerbThatChangesSomething) {
  for (const char* path : {"/notes/7/delete", "/toggle/7/", "/remove.php?id=7", "/?action=toggle"})
    EXPECT_TRUE(RequestTo("GET", path).IsActionLink()) << path;
  for (const char* path :
       {"/notes/deleted", "/search?q=/delete", "/remove/help", "/7/delete?_rsc=1"})
    EXPECT_FALSE(RequestTo("GET", path).IsActionLink()) << path;
}

TEST(Request, TimestampsAndRandomIdsMakeNoDifferenceButOtherNumbersDo) {
  const auto likeness = [](const char* body) { return RequestTo("POST", "/", body).Likeness(); };
  EXPECT_EQ(likeness("at=1800000000000&id=0b9c1f6e-52aa-4f0e-9d53-3c1e8a7b6d21"),
            likeness("at=1800000004321&id=f3a7d2c4-11bb-4c2d-8e6f-9a0b1c2d3e4f"));
  EXPECT_NE(likeness("row=7"), likeness("row=8"));
}

}  // namespace
}  // namespace toolsweep
