#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

std::string GateBehind(const std::string& label, const std::string& handler) {
  return StringAt(ButtonApp("import { store } from 'elsewhere';", "", handler, label).tool(),
                  "gate");
}

TEST(FalseAlarms, UndoingAMarkIsNoDeletionUnlessTheAppSaysSo) {
  const std::string deletes = "fetch('/links/1', { method: 'DELETE' })";
  EXPECT_EQ(GateBehind("Unpublish", "() => " + deletes), "");
  EXPECT_EQ(GateBehind("Unpublish", "() => confirm('Delete it for good?') && " + deletes),
            "destructive");
  EXPECT_EQ(GateBehind("Disable", "() => " + deletes), "destructive");
  EXPECT_EQ(GateBehind("Archive", "() => " + deletes), "destructive");
}

TEST(FalseAlarms, RemovingAFilterIsNoDeletionUnlessTheServerKeepsIt) {
  EXPECT_EQ(GateBehind("Remove filter", "() => store.removeCondition()"), "");
  EXPECT_EQ(GateBehind("Remove filter", "() => fetch('/rules/1', { method: 'DELETE' })"),
            "destructive");
}

TEST(FalseAlarms, TakingBackWorkAfterAFailureIsNoDeletion) {
  const std::string posts = "() => fetch('/notes', { method: 'POST' })";
  EXPECT_EQ(GateBehind("Post", posts + ".catch(() => store.deleteNote())"), "");
  EXPECT_EQ(GateBehind("Post", posts + ".then(() => store.deleteNote())"), "destructive");
}

TEST(FalseAlarms, ADownloadIsGatedOnlyIfItHoldsASecret) {
  EXPECT_EQ(GateBehind("Download recovery codes", "() => { link.download = 'a' }"), "credentials");
  EXPECT_EQ(GateBehind("Download report", "() => { link.download = 'a' }"), "");
}

TEST(FalseAlarms, AFormIsGatedByAButtonThatOnlyChoosesWhatItDoes) {
  const auto gate_with = [](const std::string& type) {
    return StringAt(TinyApp(FileMap{{"a.jsx", R"(import { useState } from 'react';
      export function A() { const [kind, setKind] = useState('');
        return <form onSubmit={() => fetch('/t', { method: 'POST', body: kind })}><button type="submit">Request</button>
          <button type=")" + type + R"(" onClick={() => setKind('b')}>Pay</button></form>; })"}})
                        .tool(),
                    "gate");
  };
  EXPECT_EQ(gate_with("submit"), "payment");
  EXPECT_EQ(gate_with("button"), "");
}

TEST(FalseAlarms, ARememberedTabIsNoAction) {
  const char* const keeps = "() => localStorage.setItem('a', 'b')";
  EXPECT_THAT(ButtonApp("", "", keeps, "Collapse").Reasons(),
              ElementsAre("only changes what is shown"));
  EXPECT_EQ(ButtonApp("", "", keeps, "Use metric units").tools().size(), 1);
}

TEST(RouteActions, TheBranchOfTheIntentNamesAndGatesTheForm) {
  const TinyApp app(FileMap{{"note.jsx", R"(import { Form } from 'react-router';
    export async function action({ request }) {
      switch (await intentOf(request)) { case 'a': return archiveNote(); case 'b': return deleteNote(); } }
    export default function Page() { return <>
      <Form method="post"><input type="hidden" name="intent" value="a" /><button>OK</button></Form>
      <Form method="post"><input type="hidden" name="intent" value="b" /><button>OK</button></Form></>; })"}});
  EXPECT_THAT(app.Summaries(),
              ElementsAre("archive_note server", "delete_note server destructive"));
}

}  // namespace
}  // namespace toolsweep
