// Writes and gated actions that do not look like one at first sight.
#include "support/text.h"
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

/// "server destructive", "client" or "read" for each tool.
std::vector<std::string> Verdicts(const TinyApp& app) {
  std::vector<std::string> verdicts;
  for (const std::string& summary : app.Summaries())
    verdicts.push_back(summary.substr(summary.find(' ') + 1));
  return verdicts;
}

std::string VerdictOn(const std::string& body, const std::string& label = "Go") {
  return Join(Verdicts(ButtonApp("import axios from 'axios'; import { useRef } from 'react';",
                                 "const ref = useRef(null);", "() => { " + body + " }", label)),
              ", ");
}

std::string VerdictOnPage(const std::string& html) {
  return Join(Verdicts(TinyApp(FileMap{{"a.html", html}})), ", ");
}

std::string VerdictOnMarkup(const std::string& jsx) {
  return Join(Verdicts(TinyApp(FileMap{{"a.jsx", "export const A = () => " + jsx + ";"}})), ", ");
}

TEST(Safety, AnInstanceMayHaveADefaultMethod) {
  EXPECT_EQ(VerdictOn("axios.create({ method: 'post' })('/notes')"), "server");
  EXPECT_EQ(VerdictOn("axios.create({ baseURL: '/api' })('/notes')"), "read");
}

TEST(Safety, AMethodThatALoopCallsCounts) {
  const std::string api = "const api = { drop: (id) => axios.delete(id), show: (id) => id };";
  EXPECT_EQ(VerdictOn(api + "localStorage.a = 1; ids.forEach(api.drop)"), "server destructive");
  EXPECT_EQ(VerdictOn(api + "localStorage.a = 1; ids.forEach(api.show)"), "client");
}

TEST(Safety, AScriptMaySendAFormToItsOwnAddress) {
  const auto form = [](const std::string& address) {
    return VerdictOnPage("<form action=/purge onsubmit=\"event.preventDefault(); fetch(" + address +
                         ", { method: 'POST' })\"></form>");
  };
  EXPECT_EQ(form("this.action"), "server destructive");
  EXPECT_EQ(form("'/notes'"), "server");
}

TEST(Safety, AnArticleDoesNotHideAGatedPhrase) {
  EXPECT_EQ(VerdictOn("axios.post('/x')", "Close my account"), "server destructive");
  EXPECT_EQ(VerdictOn("axios.post('/x')", "Place your order"), "server payment");
  EXPECT_EQ(VerdictOn("axios.post('/x')", "Close my ticket"), "server");
}

TEST(Safety, ARefMayHoldSomethingThatWrites) {
  EXPECT_EQ(VerdictOn("localStorage.setItem('a', 1); ref.current.submit()"), "server");
  EXPECT_EQ(VerdictOn("localStorage.setItem('a', 1); ref.current.focus()"), "client");
}

TEST(Safety, AGetIsAWriteIfItsLabelSaysSo) {
  EXPECT_EQ(VerdictOn("fetch('/item.php')", "Delete item"), "server destructive");
  EXPECT_EQ(VerdictOn("fetch('/item.php')", "Remove filter"), "read");
  EXPECT_EQ(VerdictOnPage("<form action='mailto:a@example.test'><input name=m></form>"), "server");
}

TEST(Safety, AnUnseenCallIsAWriteIfItsLabelSaysSo) {
  EXPECT_EQ(VerdictOn("machine.go()", "Accept request"), "server");
  EXPECT_EQ(VerdictOn("machine.go()", "Next"), "");
  EXPECT_EQ(VerdictOn("dialogs.openConfirmation()", "Accept request"), "");
}

TEST(Safety, SigningOutNeedsNoRequest) {
  EXPECT_EQ(VerdictOn("location.href = '/logout'"), "server identity");
  EXPECT_EQ(VerdictOn("location.href = '/home'"), "");
  EXPECT_EQ(VerdictOn("localStorage.removeItem('authToken')"), "client identity");
  EXPECT_EQ(VerdictOn("localStorage.removeItem('theme')"), "client");
  EXPECT_EQ(VerdictOn("localStorage.clear()"), "client destructive");
}

TEST(Safety, TheCommandMayBeInTheBodyOrInAQuestion) {
  EXPECT_EQ(VerdictOn("axios.post('/rpc', { action: 'deleteUser' })"), "server destructive");
  EXPECT_EQ(VerdictOn("axios.post('/rpc', { title: 'delete me' })"), "server");
  EXPECT_EQ(VerdictOn("axios.post('/q', { query: 'mutation { deleteUser { id } }' })"),
            "server destructive");
  EXPECT_EQ(VerdictOn("axios.post('/q', { query: 'mutation { rename { canDelete } }' })"),
            "server");
  EXPECT_EQ(VerdictOn("if (confirm('Delete it?')) axios.post('/x')"), "server destructive");
  EXPECT_EQ(VerdictOn("if (confirm('Send it?')) axios.post('/x')"), "server");
}

TEST(Safety, AServerActionThatOnlyDeletesIsDestructive) {
  const auto verdicts = [](const std::string& body) {
    return Verdicts(ButtonApp("async function go() { 'use server'; " + body + " }", "", "go"));
  };
  EXPECT_THAT(verdicts("await db.note.deleteMany()"), ElementsAre("server destructive"));
  EXPECT_THAT(verdicts("await db.tag.deleteMany(); await db.tag.createMany()"),
              ElementsAre("server"));
}

TEST(Safety, LabelsInOtherLanguagesAreGated) {
  for (const char* label : {"Löschen", "Supprimer le compte", "删除", "Удалить"})
    EXPECT_EQ(VerdictOn("axios.post('/x')", label), "server destructive") << label;
  EXPECT_EQ(VerdictOn("axios.post('/x')", "Cerrar sesión"), "server identity");
  for (const char* label : {"Speichern", "Créer", "保存"})
    EXPECT_EQ(VerdictOn("axios.post('/x')", label), "server") << label;
}

TEST(Safety, RegisteringIsIdentityOnlyForAnAccount) {
  EXPECT_EQ(VerdictOn("axios.post('/api/register')"), "server identity");
  EXPECT_EQ(VerdictOn("axios.post(`/events/${id}/register`)"), "server");
  EXPECT_EQ(VerdictOn("axios.post('/newsletter')", "Sign up"), "server");
}

TEST(Safety, AFieldsTypeCountsInAnyCase) {
  EXPECT_EQ(VerdictOnPage("<FORM METHOD=POST><INPUT TYPE=PASSWORD NAME=clave></FORM>"),
            "server identity");
  EXPECT_EQ(VerdictOnPage("<form method=post><input name=n autocomplete=cc-number></form>"),
            "server payment");
  EXPECT_EQ(VerdictOnPage("<FORM METHOD=POST><INPUT TYPE=TEXT NAME=clave></FORM>"), "server");
}

TEST(Safety, AClickAlsoDoesWhatItBubblesUpTo) {
  const auto card = [](const std::string& stop) {
    return VerdictOnMarkup(
        "<div onClick={() => fetch('/n', { method: 'DELETE' })}><button onClick={(e) => { " + stop +
        " fetch('/n') }}>Reload</button></div>");
  };
  EXPECT_EQ(card(""), "server destructive, server destructive");
  EXPECT_EQ(card("e.stopPropagation();"), "server destructive, read");
}

TEST(Safety, AButtonWithoutATypeAlsoSubmits) {
  const auto form = [](const std::string& type) {
    return VerdictOnMarkup("<form onSubmit={() => fetch('/pay', { method: 'POST' })}><button " +
                           type +
                           " onClick={() => localStorage.setItem('a', 1)}>Keep</button></form>");
  };
  EXPECT_EQ(form(""), "server payment, server payment");
  EXPECT_EQ(form("type='button'"), "server payment, client");
}

TEST(Safety, AClickAlsoDoesWhatAParentGivesTheElementAroundIt) {
  const auto verdicts = [](const std::string& outer, const std::string& event,
                           const std::string& type) {
    return Verdicts(
               TinyApp(FileMap{
                   {"a.jsx", "const Box = ({ onGo }) => <" + outer + " " + event +
                                 "={onGo}><button type='" + type +
                                 "' onClick={() => localStorage.setItem('a', 1)}>Keep</button></" +
                                 outer + R"(>;
        export const A = () => <Box onGo={() => fetch('/pay', { method: 'POST' })} />;)"}}))
        .at(0);
  };
  EXPECT_EQ(verdicts("form", "onSubmit", "submit"), "server payment");
  EXPECT_EQ(verdicts("form", "onSubmit", "button"), "client");
  EXPECT_EQ(verdicts("div", "onClick", "button"), "server payment");
  EXPECT_EQ(verdicts("div", "onDrop", "button"), "client");
}

TEST(Safety, ASubmitButtonWhoseFormIsUnknownMayWrite) {
  EXPECT_EQ(VerdictOnMarkup("<button type='submit' onClick={() => { localStorage.a = 1 }} />"),
            "server");
}

TEST(Safety, EachSubmitButtonOfANativeFormHasItsOwnMeaning) {
  const auto form = [](const std::string& buttons) {
    return VerdictOnPage("<form method=post action=/notes>" + buttons + "</form>");
  };
  EXPECT_EQ(form("<button formaction=/notes/purge>Go</button>"), "server destructive");
  EXPECT_EQ(form("<button name=op value=keep>A</button><button name=op value=delete>B</button>"),
            "server, server destructive");
  EXPECT_EQ(form("<button>A</button><button>B</button>"), "server");
}

TEST(Safety, AScriptThatNeverStopsTheBrowserAddsToItsRequest) {
  const auto form = [](const std::string& stop) {
    return VerdictOnPage("<form method=post action=/purge onsubmit=\"" + stop +
                         " fetch('/log', { method: 'POST' })\"></form>");
  };
  EXPECT_EQ(form(""), "server destructive");
  EXPECT_EQ(form("event.preventDefault();"), "server");
}

}  // namespace
}  // namespace toolsweep
