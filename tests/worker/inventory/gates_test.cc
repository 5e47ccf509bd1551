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

TEST(Gates, AToggleExcusesOnlyItsRemoval) {
  EXPECT_EQ(GateOfRequest("POST", "/plans/${id}/subscribe", "Pay now"), "payment");
  EXPECT_EQ(GateOfRequest("DELETE", "/links/${id}/archive", "Delete archive"), "destructive");
  EXPECT_EQ(GateOfRequest("DELETE", "/links/${id}/archive", "Remove from archive"), "");
  const auto gate = [](const std::string& call) {
    return ButtonApp("import sdk from 'sdk';", "", "async () => { await sdk." + call + "(1); }",
                     "Go")
        .tool()["gate"];
  };
  EXPECT_EQ(gate("deleteBookmark"), "destructive");
  EXPECT_EQ(gate("deleteStar"), nullptr);
}

TEST(Gates, AVerbIsWeighedWithItsObject) {
  EXPECT_EQ(GateOfRequest("POST", "/backups/${id}/restore", "Yes"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/notes/${id}/restore", "Restore"), "");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Backup and restore"), "");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Overwrite existing"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Replace image"), "");
  EXPECT_EQ(GateOfRequest("POST", "/clearEvents", "Yes"), "destructive");
  EXPECT_EQ(GateOfRequest("PUT", "/rpc", "Clear events filter"), "");
  EXPECT_EQ(GateOfRequest("POST", "/websites/reset-stats", "Yes"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Reset to defaults"), "");
  EXPECT_EQ(GateOfRequest("POST", "/disconnect_social_account", "Yes"), "identity");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Connect printer"), "");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Renew subscription"), "payment");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Renew loan"), "");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Create first user"), "identity");
  EXPECT_EQ(GateOfRequest("POST", "/admin/groups/create", "Create group"), "");
}

TEST(Gates, RunningSqlIsDestructive) {
  EXPECT_EQ(GateOfRequest("POST", "/sql/execute", "Go"), "destructive");
  EXPECT_EQ(GateOfPostedForm("<textarea name=sql></textarea><button>Run</button>"), "destructive");
  EXPECT_EQ(GateOfPostedForm("<textarea name=sql></textarea><button>Save</button>"), nullptr);
}

TEST(Gates, MergingRecordsIsDestructive) {
  EXPECT_EQ(GateOfRequest("PUT", "/tags/merge", "Confirm"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Merge contacts"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/pulls/${id}/merge", "Merge"), "");
}

TEST(Gates, ATransferToANewOwnerIsDestructive) {
  EXPECT_EQ(GateOfPostedForm("<input name=new_owner><button>Transfer</button>"), "destructive");
  EXPECT_EQ(GateOfPostedForm("<input name=shelf><button>Transfer</button>"), nullptr);
}

Json GateOfFormIn(const std::string& path, const std::string& field) {
  const std::string form = "<form method=post>" + field + "<button>Continue</button></form>";
  return TinyApp(FileMap{{path, form}}).tool()["gate"];
}

TEST(Gates, AFormIsKnownByItsPlace) {
  EXPECT_EQ(GateOfFormIn("password_reset.html", "<input name=email>"), "identity");
  EXPECT_EQ(GateOfFormIn("email_verification.html", "<input name=key>"), "identity");
  EXPECT_EQ(GateOfFormIn("newsletter_signup.html", "<input name=email>"), nullptr);
  EXPECT_EQ(GateOfFormIn("setup.html", "<input name=username>"), "identity");
  EXPECT_EQ(GateOfFormIn("setup.html", "<input name=site_name>"), nullptr);
  EXPECT_EQ(GateOfFormIn("upgrade.html", "<input name=plan>"), "payment");
  EXPECT_EQ(GateOfFormIn("meals.html", "<input name=plan>"), nullptr);
}

TEST(Gates, EditingAUsersAddressIsIdentity) {
  const auto gate = [](const std::string& path) {
    const std::string form =
        "<form hx-put=" + path + "><input name=email><button>Save</button></form>";
    return TinyApp(FileMap{{"a.html", form}}).tool()["gate"];
  };
  EXPECT_EQ(gate("/admin/users"), "identity");
  EXPECT_EQ(gate("/contacts"), nullptr);
  EXPECT_EQ(gate("/users/invite"), nullptr);
  EXPECT_EQ(GateOfFormIn("profile.html", "<input name=email>"), "identity");
  EXPECT_EQ(GateOfFormIn("profile.html", "<input name=bio>"), nullptr);
}

TEST(Gates, AnAddressThatHoldsASecretIsACredential) {
  EXPECT_EQ(GateOfFormIn("slack.html", "<input name=webhook_url>"), "credentials");
  EXPECT_EQ(GateOfFormIn("a.html", "<input name=url placeholder='https://hooks.slack.com/x'>"),
            "credentials");
  EXPECT_EQ(GateOfFormIn("a.html", "<input name=connection_string>"), "credentials");
  EXPECT_EQ(GateOfFormIn("a.html", "<input name=webhook_url>"), nullptr);
  EXPECT_EQ(GateOfFormIn("slack.html", "<input name=channel>"), nullptr);
}

TEST(Gates, ExportingTokensHandsOutASecret) {
  const auto gate = [](const std::string& label) {
    return ButtonApp("", "", "() => fetch('/dump')", label).tool()["gate"];
  };
  EXPECT_EQ(gate("Export user tokens"), "credentials");
  EXPECT_EQ(gate("Export users"), nullptr);
}

TEST(Gates, ASearchOnAPageForAddingOnlyReads) {
  const auto mutating = [](const std::string& path, const std::string& content) {
    const std::string form = "<form method=get action=" + path + ">" + content + "</form>";
    return TinyApp(FileMap{{"a.html", form}}).tool()["mutating"];
  };
  const std::string search = "<input name=user_query><button>Search</button>";
  EXPECT_EQ(mutating("/group/add-users", search), false);
  EXPECT_EQ(mutating("/group/import", search), "server");
  EXPECT_EQ(mutating("/group/add", "<input name=q><button>Add</button>"), "server");
  EXPECT_EQ(mutating("/group/add", "<input name=id>" + search), "server");
}

TEST(Gates, AMenuItemWithACallbackIsGated) {
  const auto app = [](const std::string& naming) {
    return TinyApp(
        FileMap{{"src/Row.tsx",
                 "import {Menu} from 'ui'; export function Row() { const items = [{" + naming +
                     ": 'Delete', callback: () => fetch('/notes/1', {method: 'DELETE'})}]; return "
                     "<Menu items={items} />; }"}});
  };
  EXPECT_EQ(app("title").tool()["gate"], "destructive");
  EXPECT_TRUE(app("event").tools().empty());
}

TEST(Gates, AFieldCalledPasswordIsOneWhateverItsWidget) {
  EXPECT_EQ(GateOfPostedForm("<input type=checkbox name=password>"), "identity");
  EXPECT_EQ(GateOfPostedForm("<input type=checkbox name=allow_password>"), nullptr);
}

TEST(Gates, ReloadingAfterAChildsWriteIsNotOfferedAsARead) {
  const auto app = [](const std::string& event) {
    return TinyApp(FileMap{
        {"src/Files.tsx", "import {Files} from 'ui'; export function Page() { return <Files " +
                              event + "={() => fetch('/files')} />; }"}});
  };
  EXPECT_TRUE(app("onUploaded").tools().empty());
  EXPECT_EQ(app("onReload").tool()["mutating"], false);
}

TEST(Gates, APriceOnAnOrderIsAPayment) {
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Subscribe for 4.99 USD/month"), "payment");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Book for €20"), "payment");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Set budget to €20"), "");
  EXPECT_EQ(GateOfRequest("POST", "/rpc", "Subscribe to 4 feeds"), "");
}

TEST(Gates, AccessToOtherServicesIsGated) {
  EXPECT_EQ(GateOfRequest("POST", "/integrations/maps/disable", "Disconnect"), "destructive");
  EXPECT_EQ(GateOfRequest("POST", "/calls/end", "Disconnect"), "");
  EXPECT_EQ(GateOfRequest("POST", "/maps/authorize", "Connect"), "identity");
  EXPECT_EQ(GateOfRequest("POST", "/requests/authorize", "Approve"), "");
  EXPECT_EQ(GateOfRequest("POST", "/licenses/activate", "Go"), "credentials");
  EXPECT_EQ(GateOfRequest("POST", "/update-tracker-token", "Save"), "credentials");
  EXPECT_EQ(GateOfRequest("POST", "/updateNoteWithToken", "Save"), "");
}

TEST(Gates, AFormThatOnlySeemsToReadIsNotTrusted) {
  const auto tool = [](const std::string& content) {
    return TinyApp(FileMap{{"a.html", "<form action=/x>" + content + "</form>"}}).tool();
  };
  const std::string token = "<input type=hidden name=csrf_token>";
  EXPECT_EQ(tool(token + "<input name=note><button>OK</button>")["mutating"], "server");
  EXPECT_EQ(tool(token + "<input name=q><button>OK</button>")["mutating"], false);
  EXPECT_EQ(tool("<input name=note><button>OK</button>")["mutating"], false);
  EXPECT_EQ(tool("<input name=note><button>Delete</button>")["gate"], "destructive");
  EXPECT_EQ(tool("<input name=bot_token><button>Look up</button>")["gate"], "credentials");
}

TEST(Gates, FollowTheAddressThatAControlHandsToAScript) {
  const auto gate = [](const std::string& address) {
    const std::string page = "<button id=b data-url='" + address +
                             "'>Turn off</button><script>"
                             "document.getElementById('b').addEventListener('click', (event) => "
                             "fetch(target(event), {method: 'POST'}));</script>";
    return TinyApp(FileMap{{"a.html", page}}).tool()["gate"];
  };
  EXPECT_EQ(gate("/settings/two_factor_off"), "identity");
  EXPECT_EQ(gate("/settings/digest_off"), nullptr);
}

}  // namespace
}  // namespace toolsweep
