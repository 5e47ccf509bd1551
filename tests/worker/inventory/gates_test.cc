#include <fmt/format.h>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

std::string GateOfRequest(const char* method, const char* path, const char* label) {
  const std::string handler = fmt::format("() => fetch(`{}`, {{ method: '{}' }})", path, method);
  const TinyApp app = ButtonApp("", "", handler, label);
  EXPECT_EQ(app.tool()["status"], app.tool()["gate"].is_null() ? "discovered" : "rejected");
  return StringAt(app.tool(), "gate");
}

TEST(Gates, FollowTheEffectWhateverTheLabelSays) {
  EXPECT_EQ(GateOfRequest("POST", "/logout", "Continue"), "identity");
  EXPECT_EQ(GateOfRequest("POST", "/api-keys", "Continue"), "credentials");
  EXPECT_EQ(GateOfRequest("GET", "/hooks/${id}/secret", "Show"), "credentials");
  EXPECT_EQ(GateOfRequest("POST", "/cart/checkout", "Continue"), "payment");
  EXPECT_EQ(GateOfRequest("DELETE", "/notes/${id}", "Continue"), "destructive");
  EXPECT_EQ(GateOfRequest("DELETE", "/notes/archive", "Continue"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/sites/${id}/transfer", "Continue"), "destructive");
}

TEST(Gates, FollowTheLabelWhateverTheEffectSays) {
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Sign out"), "identity");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Pay now"), "payment");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "{member ? 'Leave team' : 'Join team'}"), "destructive");
}

TEST(Gates, SpareWhatOnlyLooksAlike) {
  EXPECT_EQ(GateOfRequest("DELETE", "/notes/${id}/star", "Remove star"), "");
  EXPECT_EQ(GateOfRequest("POST", "/invites/${password}/accept", "Accept"), "");
  EXPECT_EQ(GateOfRequest("POST", "/feeds", "Create RSS subscription"), "");
  EXPECT_EQ(GateOfRequest("POST", "/authors", "Sign document"), "");
  EXPECT_EQ(GateOfRequest("GET", "/payments", "Refresh payments"), "");
}

TEST(Gates, AReadThatLeadsElsewhereIsNotARead) {
  const TinyApp app = ButtonApp("", "", "async () => { location.href = await fetch('/payment') }");
  EXPECT_EQ(app.tool()["mutating"], "server");
  EXPECT_EQ(app.tool()["gate"], "payment");
}

TEST(Gates, ATypedConfirmationMeansThereIsNoWayBack) {
  const TinyApp app(
      FileMap{{"a.html", "<form method=post action=/stats/reset><input name=confirm></form>"}});
  EXPECT_EQ(app.tool()["gate"], "destructive");
}

TEST(Gates, APasswordFieldIsEnoughAndTheNoteSaysSo) {
  const TinyApp app(FileMap{{"a.html",
                             "<form method=post action=/x><input name=user><input name=password "
                             "type=password></form>"}});
  EXPECT_EQ(app.tool()["gate"], "identity");
  EXPECT_THAT(StringAt(app.tool(), "notes"), HasSubstr("the field \"password\""));
}

TEST(Gates, ASubmitButtonCarriesTheEffectOfItsForm) {
  const TinyApp app(FileMap{{"a.jsx", R"(export const A = () =>
    <form onSubmit={() => fetch('/notes', { method: 'DELETE' })}>
      <button type="submit" onClick={() => fetch('/seen', { method: 'PUT' })}>Next</button></form>;)"}});
  ASSERT_EQ(app.tools().size(), 2U);
  for (const Json& tool : app.tools()) EXPECT_EQ(tool["gate"], "destructive");
}

TEST(Gates, AHiddenCommandOfANativeFormCounts) {
  const TinyApp app(FileMap{{"a.html",
                             "<form method=post action=/notes/1><input type=hidden name=_method "
                             "value=DELETE><button>OK</button></form>"}});
  EXPECT_EQ(app.tool()["gate"], "destructive");
}

Json GateOfPostedForm(const std::string& content) {
  return TinyApp(FileMap{{"a.html", "<form method=post action=/x>" + content + "</form>"}})
      .tool()["gate"];
}

TEST(Gates, ConfirmingAnAccountsAddressIsIdentity) {
  EXPECT_EQ(GateOfPostedForm("<input name=code><button>Confirm email</button>"), "identity");
  EXPECT_EQ(GateOfPostedForm("<button>Resend unlock instructions</button>"), "identity");
  EXPECT_EQ(GateOfPostedForm("<button>Confirm booking</button>"), nullptr);
}

TEST(Gates, ClearingTheTrashOrTheDataIsDestructive) {
  const auto gate = [](const std::string& label) {
    return ButtonApp("", "", "() => fetch('/x', {method: 'PUT'})", label).tool()["gate"];
  };
  EXPECT_EQ(gate("Clear trash"), "destructive");
  EXPECT_EQ(gate("Clear data and resync"), "destructive");
  EXPECT_EQ(gate("Clear date"), nullptr);
}

TEST(Gates, ABoxThatDeletesRecordsGatesItsForm) {
  EXPECT_EQ(GateOfPostedForm("<input type=checkbox name=delete_old_events>"), "destructive");
  EXPECT_EQ(GateOfPostedForm("<input type=checkbox name=delete_avatar>"), nullptr);
}

TEST(Gates, ClearingRecordsOnTheServerIsDestructive) {
  EXPECT_EQ(GateOfPostedForm("<button>Clear queues</button>"), "destructive");
  EXPECT_EQ(GateOfPostedForm("<button>Discard</button>"), "destructive");
  EXPECT_EQ(GateOfPostedForm("<button>Clear cache</button>"), nullptr);
  const auto gate = [](const std::string& path) {
    return ButtonApp("", "", "() => fetch('" + path + "', {method: 'POST'})", "Clear alerts")
        .tool()["gate"];
  };
  EXPECT_EQ(gate("/clear-alerts"), "destructive");
  EXPECT_EQ(gate("/preferences"), nullptr);
}

}  // namespace
}  // namespace toolsweep
