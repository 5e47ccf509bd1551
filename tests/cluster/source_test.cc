#include <gmock/gmock.h>

#include "coordinator/fanout/shared_files.h"
#include "proto/crypto.h"
#include "support/cache_folder.h"
#include "tests/testing/errors.h"
#include "tests/testing/temp_repo.h"
#include "worker/service/remote_source.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The two ends of ReadFiles, joined without gRPC.
class SourceByHash : public testing::Test {
 protected:
  SourceByHash() {
    if (const char* before = std::getenv("XDG_CACHE_HOME")) cache_before_ = before;
    setenv("XDG_CACHE_HOME", cache_.root().c_str(), 1);
  }
  ~SourceByHash() override { setenv("XDG_CACHE_HOME", cache_before_.c_str(), 1); }

  /// A new worker in a new run.
  RemoteSource Connect(const std::vector<std::string>& paths) {
    served_.emplace(repo_.root(), paths, repo_.root() / "keys");
    calls_ = 0;
    sent_.clear();
    return {paths, [this](const wire::FileRequest& request) {
              wire::FileReply reply = served_->Read(request);
              EXPECT_TRUE(IsSoundReply(request, reply));
              ++calls_;
              if (request.want() == wire::FileRequest::WANT_CONTENT) {
                sent_.insert(sent_.end(), request.paths().begin(),
                             request.paths().begin() + reply.files_size());
              }
              return reply;
            }};
  }
  RemoteSource Connect() { return Connect(repo_.Index().paths()); }

  TempRepo repo_;
  TempRepo cache_;
  std::string cache_before_;
  std::optional<SharedFiles> served_;
  int calls_ = 0;
  std::vector<std::string> sent_;
};

TEST_F(SourceByHash, FetchesNeighboursTogetherAndNothingFarOrOfAnotherKind) {
  for (int i = 100; i < 700; ++i) repo_.Write(fmt::format("src/{}.ts", i), std::to_string(i));
  repo_.Write("src/100.png", "picture");
  RemoteSource source = Connect();
  for (int i = 100; i < 300; ++i) {
    EXPECT_EQ(source.Read(fmt::format("src/{}.ts", i)), std::to_string(i));
  }
  EXPECT_EQ(calls_, 2);
  EXPECT_THAT(sent_, testing::Not(testing::Contains(testing::AnyOf("src/100.png", "src/699.ts"))));
}

TEST_F(SourceByHash, ASecondRunFetchesOnlyWhatHasChanged) {
  repo_.Write("a.ts", "same");
  repo_.Write("b.ts", "old");
  Connect().Read("a.ts");
  repo_.Write("b.ts", "new");
  repo_.Write("copy.ts", "same");
  RemoteSource source = Connect();
  EXPECT_EQ(source.Read("copy.ts"), "same");
  EXPECT_EQ(source.Read("b.ts"), "new");
  EXPECT_EQ(source.Read("b.ts"), "new");
  EXPECT_THAT(sent_, ElementsAre("b.ts"));
}

TEST_F(SourceByHash, AWrongOrUnwritableCacheChangesNothing) {
  repo_.Write("a.ts", "right");
  const std::string hash = Sha256Hex("right");
  KeepInCache(fmt::format("{}/{}/{}", kSourceCache, hash.substr(0, 2), hash.substr(2)), "wrong");
  EXPECT_EQ(Connect().Read("a.ts"), "right");
  Connect().Read("a.ts");
  EXPECT_THAT(sent_, IsEmpty());

  fs::remove_all(CacheFolder());
  cache_.Write("toolsweep", "a file in the folder's place");
  RemoteSource source = Connect();
  EXPECT_EQ(source.Read("a.ts"), "right");
  EXPECT_EQ(source.Read("a.ts"), "right");
}

TEST_F(SourceByHash, LargeFilesComeInSeveralReplies) {
  for (const char letter : {'a', 'b', 'c', 'd', 'e'}) {
    repo_.Write(fmt::format("{}.ts", letter), std::string(kMaxSourceBytes, letter));
  }
  RemoteSource source = Connect();
  EXPECT_EQ(source.Read("c.ts"), std::string(kMaxSourceBytes, 'c'));
  EXPECT_EQ(source.Read("e.ts"), std::string(kMaxSourceBytes, 'e'));
  EXPECT_EQ(calls_, 4);
}

TEST_F(SourceByHash, SaysWhatALocalWorkerWouldOfFilesThatCannotBeRead) {
  repo_.Write("huge.js", std::string(kMaxSourceBytes + 1, 'x'));
  repo_.Write("real.js", "content");
  repo_.Shell("ln -s real.js link.js");
  const FileIndex local(repo_.root(), {"gone.js", "huge.js", "link.js", "real.js"});
  RemoteSource source = Connect(local.paths());
  for (const char* path : {"gone.js", "huge.js"}) {
    EXPECT_EQ(ErrorOf([&] { source.Read(path); }), ErrorOf([&] { local.Read(path); }));
  }
  EXPECT_EQ(source.Read("link.js"), "content");
  EXPECT_TRUE(source.IsLinked("link.js"));
  EXPECT_FALSE(source.IsLinked("real.js"));
}

TEST_F(SourceByHash, NothingButTheFilesOfTheRunIsServed) {
  const TempRepo outside(FileMap{{"a.ts", "SECRET"}});
  for (const char* path : {"ignored.ts", "private/a.ts", ".env", "app/.env.local", "keys/token",
                           ".git/config", ".webmcpify/manifest.json"}) {
    repo_.Write(path, "SECRET");
  }
  repo_.Shell(
      fmt::format("ln -s ignored.ts to-ignored.ts; ln -s .env to-env.ts; ln -s private dir;"
                  "ln -s {0}/a.ts to-outside.ts; ln -s {0} out; ln -s keys/token to-key.ts",
                  outside.root().string()));
  std::vector<std::string> paths = {".env",      "app/.env.local", "keys/token",
                                    "to-env.ts", "to-ignored.ts",  "to-outside.ts",
                                    "to-key.ts", "dir/a.ts",       "out/a.ts"};
  RemoteSource source = Connect(paths);
  paths.insert(paths.end(),
               {"ignored.ts", "./ignored.ts", ".git/config", outside.root() / "a.ts",
                ".webmcpify/manifest.json", fs::relative(outside.root() / "a.ts", repo_.root())});
  for (const std::string& path : paths) {
    EXPECT_THAT(ErrorOf([&] { source.Read(path); }), HasSubstr(path));
  }
  EXPECT_THAT(sent_, IsEmpty());
}

TEST(SourceReply, MustHaveTheHashThatItClaims) {
  wire::FileRequest request;
  request.set_want(wire::FileRequest::WANT_CONTENT);
  request.add_paths("a.ts");
  wire::FileReply reply;
  EXPECT_FALSE(IsSoundReply(request, reply));
  reply.add_files()->set_hash(Sha256Hex("content"));
  reply.mutable_files(0)->set_content("content");
  EXPECT_TRUE(IsSoundReply(request, reply));
  reply.mutable_files(0)->set_content("other");
  EXPECT_FALSE(IsSoundReply(request, reply));
  // A hash becomes the name of a file.
  request.set_want(wire::FileRequest::WANT_HASH);
  reply.mutable_files(0)->set_hash("../../a");
  EXPECT_FALSE(IsSoundReply(request, reply));
}

}  // namespace
}  // namespace toolsweep
