#include <grpcpp/grpcpp.h>

#include "proto/credentials.h"
#include "proto/terms.h"
#include "proto/toolsweep.grpc.pb.h"
#include "support/text.h"
#include "support/version.h"
#include "tests/cluster/stunt_cluster.h"
#include "tests/testing/errors.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

class Admission : public StuntCluster {
 protected:
  Admission() : ours_(Credentials::OfWorker(credentials())) { Listen(); }

  /// Makes each call of the service, with a ticket that nobody was given.
  std::vector<grpc::Status> CallAll(const std::string& authorization, const std::string& version,
                                    bool tls = true) {
    grpc::ChannelArguments arguments;
    arguments.SetSslTargetNameOverride(kCertificateName);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    const auto stub = wire::Coordinator::NewStub(grpc::CreateCustomChannel(
        pool_->address(),
        tls ? grpc::SslCredentials({ours_.tls.certificate}) : grpc::InsecureChannelCredentials(),
        arguments));
    std::list<grpc::ClientContext> contexts;
    const auto context = [&] {
      contexts.emplace_back().AddMetadata(kVersionMetadata, version);
      if (!authorization.empty()) contexts.back().AddMetadata(kTokenMetadata, authorization);
      return &contexts.back();
    };
    const auto finish = [](const auto& stream) {
      stream->Write({});
      stream->WritesDone();
      return stream->Finish();
    };
    wire::FileList list;
    wire::FileReply reply;
    wire::Answer answer;
    return {stub->ListFiles(context(), {}, &list), stub->ReadFiles(context(), {}, &reply),
            stub->Ask(context(), {}, &answer), finish(stub->Tunnel(context())),
            finish(stub->Work(context()))};
  }

  CommandResult JoinWith(const fs::path& folder) {
    Command command = ToolsweepCommand(
        scratch_.root(), {"worker", "--connect", pool_->address(), "--credentials", folder});
    command.environment["TOOLSWEEP_BROWSER"] = "/bin/false";
    return RunCommand(command, std::chrono::minutes(2));
  }

  Credentials ours_;
};

auto HasCode(grpc::StatusCode code) { return testing::Property(&grpc::Status::error_code, code); }

TEST_F(Admission, EveryCallNeedsTlsAndTheToken) {
  const std::string right = ours_.Authorization();
  EXPECT_THAT(CallAll(right, kVersion, /*tls=*/false), Each(HasCode(grpc::UNAVAILABLE)));
  for (const std::string& wrong : {std::string(), right.substr(0, 40), right + "0"}) {
    EXPECT_THAT(CallAll(wrong, kVersion), Each(HasCode(grpc::UNAUTHENTICATED)));
  }
}

TEST_F(Admission, TheTokenAloneGivesNoFileAnswerOrTunnel) {
  EXPECT_THAT(
      CallAll(ours_.Authorization(), kVersion),
      testing::ElementsAre(HasCode(grpc::ABORTED), HasCode(grpc::ABORTED), HasCode(grpc::ABORTED),
                           HasCode(grpc::PERMISSION_DENIED), testing::_));
}

TEST_F(Admission, AnotherVersionIsRefusedWithBothNamed) {
  for (const grpc::Status& status : CallAll(ours_.Authorization(), "99.1")) {
    EXPECT_THAT(status.error_message(), AllOf(HasSubstr("99.1"), HasSubstr(kVersion)));
  }
  StartRemote("right");
  Do({});
  EXPECT_THAT(notes_, AllOf(HasSubstr("refused a worker at"), HasSubstr("99.1")));
}

TEST_F(Admission, AWorkerWithOtherCredentialsSaysWhichPartIsWrongAndExits) {
  const fs::path other = scratch_.root() / "other";
  CreateCredentials(other);
  CommandResult result = JoinWith(other);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("TLS certificate"));

  PublishFile(other / "certificate.pem", ours_.tls.certificate);
  result = JoinWith(other);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("does not accept this token"));
}

TEST_F(Admission, CredentialsSurviveAnEditorAndAWorkerNeedsNoKey) {
  for (const char* name : {"certificate.pem", "token"}) {
    const std::string text = ReplaceAll(ReadFile(credentials() / name), "\n", "\r\n");
    PublishFile(credentials() / name, "\xEF\xBB\xBF" + text);
  }
  fs::remove(credentials() / "key.pem");
  StartRemote("far");
  EXPECT_EQ(Do({})["worker"], "far");
}

TEST_F(Admission, TheCommandLineOpensNoPortWithoutCredentials) {
  const auto refusal = [&](std::vector<std::string> arguments) {
    const CommandResult result = Toolsweep(repo_.root(), std::move(arguments));
    EXPECT_EQ(result.status, 2);
    return result.err;
  };
  EXPECT_THAT(refusal({"inventory", "--listen", "127.0.0.1:0"}), HasSubstr("--credentials"));
  EXPECT_THAT(refusal({"inventory", "--workers", "0"}), HasSubstr("--listen"));
  EXPECT_THAT(refusal({"inventory", "--listen", "7700", "--credentials", credentials()}),
              HasSubstr("HOST:PORT"));
  EXPECT_THAT(refusal({"inventory", "--listen", "127.0.0.1:0", "--credentials", repo_.root()}),
              HasSubstr("certificate.pem"));
  EXPECT_THAT(refusal({"worker", "--connect", pool_->address()}), HasSubstr("--credentials"));
}

TEST(CredentialsFolder, IsPrivateIgnoredByGitAndNeverOverwritten) {
  const TempRepo repo(FileMap{{"a", ""}});
  repo.CommitAll();
  ASSERT_EQ(Toolsweep(repo.root(), {"credentials", repo.root() / "keys"}).status, 0);
  EXPECT_EQ(repo.Shell("git status --porcelain; stat -c %a keys keys/key.pem keys/token"),
            "700\n600\n600\n");
  const std::string token = repo.Read("keys/token");
  EXPECT_EQ(Toolsweep(repo.root(), {"credentials", repo.root() / "keys"}).status, 2);
  EXPECT_EQ(repo.Read("keys/token"), token);
}

TEST(CredentialsFolder, DamageIsNamed) {
  const TempRepo repo;
  CreateCredentials(repo.root());
  const auto error = [&] { return ErrorOf([&] { Credentials::OfCoordinator(repo.root()); }); };
  repo.Write("key.pem", MakeKeyPair("other").key);
  EXPECT_THAT(error(), HasSubstr("key.pem is not the key of certificate.pem"));
  repo.Write("token", "\n");
  EXPECT_THAT(error(), HasSubstr("token must hold one word"));
  repo.Write("certificate.pem", "nonsense");
  EXPECT_THAT(error(), HasSubstr("is not a certificate"));
}

}  // namespace
}  // namespace toolsweep
