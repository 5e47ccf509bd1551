#include "tests/worker/verify/runtime_page.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using RuntimeWays = RuntimePage;

TEST_F(RuntimeWays, ReachesIntoOpenShadowRootsThatComeLater) {
  Load(R"({"properties": {"t": {}}, "drive": {"control": "[data-mcp-go]", "commit": "click",
         "fields": [{"param": "t", "label": "Title"}]}})",
       R"html(<div id=outer></div><script>
       const root = outer.attachShadow({mode: "open"});
       setTimeout(() => {
         root.innerHTML = "<p></p><button data-mcp-go>Go</button>";
         root.firstChild.attachShadow({mode: "open"}).innerHTML = "<label>Title <input></label>";
       }, 300);
       let title;
       outer.oninput = (event) => title = event.composedPath()[0].value;
       outer.onclick = () => save(title);
       </script>)html");
  EXPECT_EQ(StatusOf(R"({"t":"milk"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("milk")"));
}

TEST_F(RuntimeWays, EditsARowByDoubleClickAndCommitsByLeavingTheField) {
  Load(R"({"properties": {"key": {}, "t": {}}, "drive": {"open": ["[data-mcp-e]"], "doubleClick": 0,
         "control": "li input", "commit": "change", "row": true, "fields": [{"param": "t"}]}})",
       R"html(<ul><li><b data-mcp-e=1>One</b><li><b data-mcp-e=2>Two</b></ul><script>
       onclick = () => save("clicked");
       ondblclick = ({target}) => {
         const input = target.parentElement.appendChild(document.createElement("input"));
         input.onblur = () => save(`${target.innerText} to ${input.value}`);
       };</script>)html");
  EXPECT_EQ(StatusOf(R"({"key":"2","t":"Deux"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("Two to Deux")"));
}

TEST_F(RuntimeWays, ChoosesARowThatAMenuReveals) {
  Load(R"({"properties": {"key": {}}, "drive": {"open": ["#sort"], "control": "[data-mcp-o]",
         "commit": "click", "row": true, "rowStep": 1}})",
       R"html(<button id=sort onclick="menu.hidden = false">Sort</button>
       <div id=menu hidden onkeydown="menu.hidden = true" onclick="save(event.target.innerText)">
       <button data-mcp-o>Name</button><button data-mcp-o>Date</button></div>)html");
  EXPECT_EQ(Call(R"({"key":"Size"})")["rows"].size(), 2);
  EXPECT_EQ(Run("menu.hidden"), true);
  EXPECT_EQ(StatusOf(R"({"key":"date"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("Date")"));
}

TEST_F(RuntimeWays, PressesOnlyTheItemWithTheWholeName) {
  Load(
      R"({"drive": {"control": "[data-mcp-i]", "names": [["Archive"]], "commit": "click"}})",
      R"html(<p onclick="save(event.target.innerText)"><button data-mcp-i>Archive and delete</button>
       <button data-mcp-i id=plain>Archive</button>)html");
  EXPECT_EQ(StatusOf(), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("Archive")"));
  Run("plain.remove()");
  EXPECT_TRUE(BecomesRegistered(false));
}

TEST_F(RuntimeWays, TwoControlsAreAmbiguousUnlessEitherWillDo) {
  const std::string page = R"html(<button onclick="save(1)">Go</button><button>Go</button>)html";
  Load(R"({"drive": {"control": "button", "commit": "click"}})", page);
  EXPECT_EQ(StatusOf(), "ambiguous");
  Load(R"({"drive": {"control": "button", "commit": "click", "either": true}})", page);
  EXPECT_EQ(StatusOf(), "ok");
}

TEST_F(RuntimeWays, ASharedControlCountsOnlyIfTheOpenerRevealedIt) {
  Load(R"({"drive": {"open": ["#archive"], "control": "[data-mcp-ok]", "shared": true,
         "commit": "click"}})",
       R"html(<button data-mcp-ok onclick="save('delete')">Yes</button>
       <button id=archive onclick="ours.hidden = false">Archive</button>
       <button data-mcp-ok id=ours hidden onclick="save('archive')">Yes</button>)html");
  EXPECT_EQ(StatusOf(), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("archive")"));
}

TEST_F(RuntimeWays, PicksFromADropdownButNeverAMenusOtherItems) {
  Load(R"({"properties": {"v": {}}, "drive": {"control": "p button", "commit": "change",
         "fields": [{"param": "v"}]}})",
       R"html(<p id=p onclick="list.hidden = false"></p>
       <ul id=list hidden onkeydown="list.hidden = true" onclick="save(event.target.innerText)">
       <li role=option>High<li role=menuitem>Delete</ul><script>
       const button = () => document.createElement("button");
       p.appendChild(button()).appendChild(button()).append("Low");</script>)html");
  EXPECT_EQ(StatusOf(R"({"v":"Delete"})"), "invalid");
  EXPECT_THAT(Saved(), IsEmpty());
  EXPECT_EQ(StatusOf(R"({"v":"high"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("High")"));
}

TEST_F(RuntimeWays, FillsEditableText) {
  Load(R"({"properties": {"text": {}}, "drive": {"control": "#go", "commit": "click",
         "fields": [{"param": "text", "id": "editor"}]}})",
       R"html(<div id=editor contenteditable=true oninput="text = editor.innerText">old</div>
       <button id=go onclick="save(text)">Go</button>)html");
  EXPECT_EQ(StatusOf(R"({"text":"<b>new"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("<b>new")"));
}

TEST_F(RuntimeWays, ChoosesAButtonWithoutTextByItsName) {
  Load(R"({"properties": {"key": {}}, "drive": {"control": "nav button", "commit": "click",
         "row": true}})",
       R"html(<nav onclick="save(event.target.ariaLabel)">
       <button aria-label="Previous page"></button><button aria-label="Next page"></button></nav>)html");
  EXPECT_EQ(Call(R"({"key":"last"})")["rows"][1]["text"], "next page");
  EXPECT_EQ(StatusOf(R"({"key":"next"})"), "ok");
  EXPECT_THAT(Saved(), ElementsAre(R"("Next page")"));
}

}  // namespace
}  // namespace toolsweep
