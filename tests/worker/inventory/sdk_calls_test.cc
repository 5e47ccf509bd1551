#include <gtest/gtest.h>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

TinyApp SdkButton(const std::string& call) {
  return ButtonApp(R"(import {Client, Users} from "@acme/cloud";
                      import * as generated from "@acme/sdk";
                      import {Canvas} from "paint";
                      const client = new Client();
                      const sdk = {project: {users: new Users(client)}};)",
                   "", "async () => { await " + call + "; }", "Go");
}

TEST(SdkCalls, MethodNameTellsReadFromWrite) {
  EXPECT_EQ(SdkButton("sdk.project.users.list()").tool()["mutating"], false);
  EXPECT_EQ(SdkButton("client.collection('posts').getList()").tool()["mutating"], false);
  EXPECT_EQ(SdkButton("generated.getSavedPosts()").tool()["mutating"], false);
  EXPECT_EQ(SdkButton("sdk.project.users.updateName(1)").tool()["mutating"], "server");
  EXPECT_EQ(SdkButton("generated.getOrCreateUser()").tool()["mutating"], "server");
  EXPECT_EQ(SdkButton("generated.frobnicate()").tool()["mutating"], "server");
}

TEST(SdkCalls, SettingAResourceWritesAndConfiguringTheClientDoesNot) {
  const std::string top = R"(import {api} from "@acme/sdk";)";
  EXPECT_EQ(ButtonApp(top, "", "() => api.setDefaultAddress(1)").tool()["mutating"], "server");
  EXPECT_THAT(ButtonApp(top, "", "() => api.setToken(1)").tools(), testing::IsEmpty());
}

TEST(SdkCalls, OtherPackagesAreNotTakenToRead) {
  EXPECT_EQ(SdkButton("new Canvas().getImage()").tool()["mutating"], "server");
}

TEST(SdkCalls, ResourceAndMethodGate) {
  EXPECT_EQ(SdkButton("sdk.project.users.delete(1)").tool()["gate"], "destructive");
  EXPECT_EQ(SdkButton("client.account.updateEmail(email)").tool()["gate"], "identity");
  EXPECT_EQ(SdkButton("client.account.createSession(id)").tool()["gate"], "identity");
  EXPECT_EQ(SdkButton("client.project.createKey(name)").tool()["gate"], "credentials");
  EXPECT_EQ(SdkButton("client.collection('payments').create({})").tool()["gate"], "payment");
  EXPECT_EQ(StringAt(SdkButton("client.messaging.updateEmail(id)").tool(), "gate"), "");
}

TEST(SdkCalls, GeneratedClientsShowTheirRequests) {
  EXPECT_THAT(EffectsOfTool(ButtonApp(R"(import {createClient} from "@hey-api/client-fetch";)", "",
                                      R"(() => createClient().patch({url: "/pets"}))")),
              testing::ElementsAre("PATCH /pets"));
  EXPECT_THAT(
      EffectsOfTool(ButtonApp(R"(import {runtime} from "@oazapfts/runtime"; const o = runtime();)",
                              "", R"(() => o.fetchJson("/pets", o.json({method: "PUT"})))")),
      testing::ElementsAre("PUT /pets"));
}

TEST(Telemetry, NeedsBothItsAddressAndItsSender) {
  const auto app = [](const std::string& sender, const std::string& path) {
    return ButtonApp("const " + sender + " = () => fetch('" + path + "', {method: 'POST'});", "",
                     sender);
  };
  EXPECT_THAT(app("trackEvent", "/analytics").tools(), testing::IsEmpty());
  EXPECT_EQ(app("enableReports", "/analytics").tool()["mutating"], "server");
  EXPECT_EQ(app("trackEvent", "/calendar").tool()["mutating"], "server");
}

}  // namespace
}  // namespace toolsweep
