// Less direct ways to bind a handler or to hold a field, and the names that tools get.
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TinyApp PageWithPin(const std::string& markup, const std::string& script = "") {
  return TinyApp(
      FileMap{{"a.html", "<body>" + markup +
                             "<script>function pinNote() { fetch('/pins', { method: 'POST' }) }\n" +
                             script + "</script></body>"}});
}

std::vector<std::string> ParamsOfOnlyTool(const TinyApp& app) {
  std::vector<std::string> params;
  for (const auto& entry : app.tool()["inputSchema"]["properties"].items())
    params.push_back(entry.key());
  return params;
}

TEST(Bindings, AnAddressMayBeCodeOrARequest) {
  EXPECT_THAT(PageWithPin("<a href='javascript:pinNote()'>Pin note</a>").Summaries(),
              ElementsAre("pin_note server"));
  EXPECT_THAT(PageWithPin("<button hx-post=/pins>Pin note</button>").Summaries(),
              ElementsAre("pin_note server"));
  EXPECT_THAT(PageWithPin("<a href='/pinNote()'>Pin note</a>").tools(), IsEmpty());
}

TEST(Bindings, ADelegatedListenerServesTheElementsThatItPicksOut) {
  for (const char* script : {
           "$(document).on('click', '.pin', pinNote)",
           "document.addEventListener('click', (e) => { if (e.target.id === 'p') pinNote() })",
           "document.onclick = on; function on(e) { if (e.target.classList.contains('pin')) "
           "pinNote() }",
       }) {
    const TinyApp app =
        PageWithPin("<button id=p class=pin>Pin</button><button>No</button>", script);
    EXPECT_THAT(app.marked().at("a.html"), HasSubstr("<button data-mcp-pin-note-")) << script;
    EXPECT_THAT(app.Reasons(), ElementsAre("has no handler of its own")) << script;
  }
}

TEST(Bindings, AScriptMayFindItsElementInManyWays) {
  for (const char* script : {
           "for (const b of document.querySelectorAll('.pin')) b.onclick = pinNote",
           "Array.from(document.querySelectorAll('.pin')).forEach((b) => { b.onclick = pinNote })",
           "[...document.querySelectorAll('.pin')].forEach((b) => { b.onclick = pinNote })",
           "pinner.onclick = pinNote",
           "document.forms[1].querySelector('button').onclick = pinNote",
       }) {
    const TinyApp app = PageWithPin(
        "<form method=dialog><button>No</button></form>"
        "<form method=dialog><button id=pinner class=pin>Pin</button></form>",
        std::string(";") + script);
    EXPECT_THAT(app.Summaries(), ElementsAre("pin_note server")) << script;
    EXPECT_THAT(app.marked().at("a.html"), HasSubstr("<button>No")) << script;
  }
  EXPECT_THAT(PageWithPin("", "document.getElementById('elsewhere').onclick = pinNote").tools(),
              IsEmpty());
}

TEST(Bindings, FieldsWithoutNamesStayApart) {
  const TinyApp app(FileMap{{"a.jsx", R"(export const A = () =>
    <form onSubmit={() => fetch('/me', { method: 'PUT' })}><input placeholder="Your city" />
      <input type="email" placeholder="a@example.test" /><input placeholder="Jane Doe" /><textarea /></form>;)"}});
  EXPECT_THAT(ParamsOfOnlyTool(app), ElementsAre("city", "email", "value", "value2"));
}

TEST(Bindings, ControlsThatOnlyExistLaterAreListed) {
  for (const char* script : {
           "$(document).on('click', '.later', pinNote)",
           "document.getElementById(config.id).onclick = pinNote",
           "list.innerHTML = `<li><button onclick=\"pinNote(${id})\">Pin</button></li>`",
       }) {
    const TinyApp app = PageWithPin("", script);
    EXPECT_THAT(app.Summaries(), ElementsAre("pin_note server")) << script;
    // Only markup in a string has a place for a marker.
    EXPECT_EQ(app.tool()["drive"].is_null(), !std::string_view(script).starts_with("list."))
        << script;
  }
  EXPECT_THAT(PageWithPin("", "hint.textContent = 'Use onclick to call pinNote()'").tools(),
              IsEmpty());
}

TEST(Bindings, AHandlerMayBeInAnObjectOfProps) {
  const auto tools = [](const std::string& markup) {
    return TinyApp(FileMap{{"a.jsx",
                            "const pinNote = () => fetch('/pins', { method: 'POST' });"
                            "export const A = () => " +
                                markup}})
        .Summaries();
  };
  EXPECT_THAT(tools("React.createElement('button', { onClick: pinNote }, 'Pin')"),
              ElementsAre("pin_note server"));
  EXPECT_THAT(tools("<b {...{ onClick: pinNote }} />"), ElementsAre("pin_note server"));
  EXPECT_THAT(tools("React.createElement('img', { onLoad: pinNote })"), IsEmpty());
}

TEST(Bindings, AnInputThatNothingUsesHasAReason) {
  EXPECT_THAT(PageWithPin("<input id=a><input type=button value=B><input type=hidden>").Reasons(),
              ElementsAre("has no handler of its own", "has no handler of its own"));
  EXPECT_THAT(PageWithPin("<form method=post><input name=a></form>").Reasons(), IsEmpty());
}

TEST(Bindings, FieldsComeFromComponentsListsAndOutsideTheForm) {
  const TinyApp app(FileMap{{"a.jsx", R"(
    const Line = ({ name }) => <p><input name={name} /></p>;
    const Address = () => <div><input name="street" /><input placeholder="Find a place" /></div>;
    export const A = () => <><form id="f" onSubmit={() => fetch('/me', { method: 'PUT' })}>
      <Line name="title" /><Address />{['city', 'zip'].map((part) => <input name={part} />)}
    </form><input form="f" name="note" /><input form="other" name="stray" /></>;)"}});
  EXPECT_THAT(ParamsOfOnlyTool(app), ElementsAre("title", "street", "city", "zip", "note"));
}

TEST(Bindings, AStyledFormIsStillAForm) {
  const TinyApp app(
      FileMap{{"a.jsx", R"(import { Formik } from 'formik'; import { styled } from 'css';
    const Wide = styled(Formik)((theme) => ({ width: theme.wide }));
    export const A = () => <Wide onSubmit={() => fetch('/me', { method: 'PUT' })}><input name="city" /></Wide>;)"}});
  EXPECT_THAT(ParamsOfOnlyTool(app), ElementsAre("city"));
}

TEST(Bindings, APagersHandlerTellsItsParameters) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { Table } from 'widgets';
    export const A = () => <Table onPageChange={(page, perPage, event) => fetch(`/n?p=${page}`)} />;)"}});
  EXPECT_THAT(ParamsOfOnlyTool(app), ElementsAre("page", "perPage"));
}

std::string NameOfPost(const std::string& path, const std::string& label) {
  return StringAt(
      ButtonApp("", "", "() => fetch('" + path + "', { method: 'POST' })", label).tool(), "id");
}

TEST(ToolNames, EndWhereTheirPhraseDoes) {
  EXPECT_EQ(NameOfPost("/x", "Unlink channels from API key"), "unlink_channels");
  EXPECT_EQ(NameOfPost("/x", "Add to cart"), "add_to_cart");
  EXPECT_EQ(NameOfPost("/orders", "OK"), "create_order");
  EXPECT_EQ(NameOfPost("/profile", "Save"), "save_profile");
}

TEST(ToolNames, AlternativesHoldNoFolderWordsAndKeepParticlesInPlace) {
  const TinyApp app(FileMap{{"components/layout/top-bar.jsx",
                             "export const Checkin = () => <button onClick={() => fetch('/x', { "
                             "method: 'POST' })}>Log in</button>;"}});
  const std::vector<std::string> ids = StringsAt(app.tool(), "candidateIds");
  EXPECT_THAT(ids, ElementsAre("log_in", "log_in_from_checkin"));
}

TEST(ToolNames, AViewIsOfManyThings) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { useState } from 'react';
    export function CategoryFilters() { const [filter, setFilter] = useState(); const [page, setPage] = useState();
      return <><select aria-label="Status" onChange={(e) => setFilter(e.target.value)} />
        <button onClick={() => setPage(page + 1)}>Next</button></>; })"}});
  EXPECT_THAT(app.Summaries(),
              ElementsAre("filter_categories_by_status read", "show_next_page_of_categories read"));
}

}  // namespace
}  // namespace toolsweep
