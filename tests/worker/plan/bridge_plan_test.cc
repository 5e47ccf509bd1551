#include "worker/plan/bridge/bridge_plan.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <re2/re2.h>

#include "shards/tool.h"
#include "support/json.h"
#include "support/text.h"
#include "tests/testing/temp_repo.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/bridge/page_scope.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kSavesTheme = "localStorage.setItem('theme', 'dark')";

/// The control of the first tool in `path`, with " here" if it is kept to its page; or the refusal.
std::string BridgedControl(const FileMap& files, const std::string& path,
                           const std::string& stack = "static-html") {
  const TempRepo repo(files);
  const FileIndex index = repo.Index();
  Project project(index);
  const Json app = {{"root", path.starts_with("web/") ? "web" : "."}, {"stack", stack}};
  const Json routes = Json::array({{{"path", "/" + path}}});
  Json tool = DiscoverIn(project, app, {{"path", path}, {"routes", routes}}).at(0).tool;
  Json analysed = {{"drive", Fingerprint(tool, "drive")}};
  for (const std::string_view key : kContractKeys) analysed[key] = Fingerprint(tool, key);
  tool["analysed"] = std::move(analysed);

  const Json plan =
      PlanBridgedDrives(project, {{"app", app}, {"tools", Json::array({tool})}})["tools"][0];
  if (IsTrue(plan, "needsEdit")) return "needs an edit: " + StringAt(plan, "refusal");
  const Json& drive = Member(plan, "drive");
  return StringAt(drive, "control", StringAt(plan, "refusal")) +
         (drive.contains("page") ? " here" : "");
}

std::string WholePage(const std::string& body) {
  return "<!doctype html><html><body>" + body + "</body></html>";
}

/// index.html, with a button that `selector` finds and whatever else `files` hold.
std::string ControlOnPage(const std::string& body, const std::string& selector, FileMap files = {},
                          const std::string& more_code = "") {
  files["index.html"] = WholePage(body + R"(<script src="app.js"></script>)");
  files["app.js"] =
      fmt::format("document.querySelector('{}').addEventListener('click', () => {});{}", selector,
                  kSavesTheme, more_code);
  return BridgedControl(files, "index.html");
}

/// Those of a few sample addresses that a pattern for `drive.page` matches.
std::string AddressesMatching(const std::string& page) {
  const RE2 pattern(page);
  std::vector<std::string> paths;
  for (const char* path : {"/", "/index.html?q=1", "/a", "/a.html#top", "/a-html", "/a/", "/a/7",
                           "/b/a.html", "/b?to=/a", "/caf%C3%A9%20(1).html"}) {
    if (RE2::PartialMatch(fmt::format("https://shop.test{}", path), pattern))
      paths.emplace_back(path);
  }
  return Join(paths, " ");
}

/// The drive that the bridge serves for a tool that a person has written into the manifest.
Json DriveOfHandWritten(const std::string& entry, const std::string& base_url = "") {
  const TempRepo repo(FileMap{{"a.html", WholePage(R"(<button id="go">Dark</button>)")}});
  const FileIndex index = repo.Index();
  Project project(index);
  const Json app = {{"root", "."}, {"stack", "static-html"}, {"baseUrl", base_url}};
  Json tool = ParseJson(entry, "the test's tool");
  tool["id"] = "go_dark";
  tool["drive"]["control"] = "#go";

  const Json plan =
      PlanBridgedDrives(project, {{"app", app}, {"tools", Json::array({tool})}})["tools"][0];
  EXPECT_EQ(StringAt(plan, "refusal"), "");
  return Member(plan, "drive");
}

TEST(BridgePlan, APagesControlIsFoundByWhatItAloneHas) {
  EXPECT_EQ(
      ControlOnPage(R"(<label for="dark">Look</label><button id="dark">Dark</button>)", "#dark"),
      R"(button[id="dark"] here)");
  EXPECT_EQ(
      ControlOnPage(R"(<button class="btn dark">Dark</button><button class="btn">Wipe</button>)",
                    ".dark"),
      R"(button[class~="dark"] here)");
  EXPECT_EQ(ControlOnPage(R"(<nav id="top"><button class="btn">Dark</button></nav>)"
                          R"(<button class="btn">Wipe</button>)",
                          "#top .btn"),
            R"(:is(nav[id="top"] button[class~="btn"]) here)");
  EXPECT_EQ(ControlOnPage("<button>Dark</button>", "button"), "button here");
  EXPECT_EQ(
      BridgedControl({{"index.html",
                       WholePage(R"x(<button onclick="go('a')">Dark</button><button>No</button>)x"
                                 "<script>function go() { localStorage.clear() }</script>")}},
                     "index.html"),
      R"x(button[onclick="go('a')"] here)x");
}

TEST(BridgePlan, AnotherPageWithTheSameIdKeepsTheToolToItsOwn) {
  const std::string ours = R"(<button id="go">Dark</button><button>Other</button>)";
  const std::string theirs = R"(<button id="go">Delete my account</button>)";
  EXPECT_EQ(ControlOnPage(ours, "#go", {{"close.html", WholePage(theirs)}}),
            R"(button[id="go"] here)");
  EXPECT_EQ(ControlOnPage(ours, "#go",
                          {{"close.html", WholePage(R"(<script src="close.js"></script>)")},
                           {"close.js", fmt::format("box.innerHTML = '{}'", theirs)}}),
            R"(button[id="go"] here)");
  // A piece may be loaded into any page.
  EXPECT_THAT(
      ControlOnPage(ours, "#go", {{"dialog.html", theirs}}),
      StartsWith("needs an edit: the id of <button> at index.html:1 may also be given to an "
                 "element by dialog.html:1"));
  EXPECT_THAT(ControlOnPage(ours, "#go", {{"dialog.pug", "button#go Delete my account"}}),
              HasSubstr("by dialog.pug"));
}

TEST(BridgePlan, WhateverAScriptMayCreateCountsAsAnotherElement) {
  const std::string body = R"(<button id="go">Dark</button><button>Other</button>)";
  for (const char* code : {
           R"(box.innerHTML = '<button id="go">Delete</button>')",
           R"(box.innerHTML = "<BUTTON ID=go>Delete</BUTTON>")",
           "box.innerHTML = `<button title='${a}' id='${row.slug}'>Delete</button>`",
           R"(box.innerHTML = '<button id="g' + rest + '">Delete</button>')",
           R"(html += '<button id="'; html += slug)",
           "const b = document.createElement('button'); b.id = row.slug",
           "const b = document.createElement(tag); b.setAttribute('id', slug)",
           "make('button', {id: 'go'})",
       }) {
    EXPECT_THAT(ControlOnPage(body, "#go", {}, code), HasSubstr("by app.js")) << code;
  }
  for (const char* code : {
           "box.innerHTML = `<button id='row-${slug}'>Delete</button>`",
           "box.innerHTML = `<li id='${slug}'>A row</li>`",
           "const li = document.createElement('li'); li.id = row.slug; row.id = next",
           "if (document.getElementById('go').id === 'go') say('Ready to go')",
       }) {
    EXPECT_EQ(ControlOnPage(body, "#go", {}, code), R"(button[id="go"] here)") << code;
  }
  EXPECT_THAT(ControlOnPage(R"(<button class="go">Dark</button><button>Other</button>)", ".go", {},
                            "other.classList.add('go')"),
              HasSubstr("by app.js"));
}

TEST(BridgePlan, AControlThatAScriptMakesMustHaveAClassOfItsOwn) {
  const auto control_beside = [](const std::string& other) {
    return BridgedControl(
        {{"index.html", WholePage(other + R"(<script src="app.js"></script>)")},
         {"app.js", fmt::format("function add() {{ const b = document.createElement('button');"
                                "b.className = 'pin'; b.textContent = 'Pin';"
                                "b.addEventListener('click', () => {}); list.append(b) }}",
                                kSavesTheme)}},
        "app.js");
  };
  EXPECT_EQ(control_beside(""), ".pin here");
  EXPECT_THAT(control_beside(R"(<a class="pin danger">Delete</a>)"), StartsWith("needs an edit"));
}

TEST(BridgePlan, AComponentNeedsANameThatReachesItsControl) {
  const auto control_of = [](const std::string& element, const std::string& other = "") {
    return BridgedControl(
        {{"app.jsx", fmt::format("import {{ Chip }} from 'widgets';"
                                 "function Button(props) {{ return <button {{...props}} /> }}"
                                 "function Boxed({{ id, ...rest }}) {{ return <p id={{id}}><button "
                                 "{{...rest}} /></p> }}"
                                 "export function App({{ row }}) {{ const dark = () => {};"
                                 "return <main><{} onClick={{dark}} title='Dark' />{}</main> }}",
                                 kSavesTheme, element, other)}},
        "app.jsx", "react-vite");
  };
  EXPECT_EQ(control_of("button data-testid='dark'"), R"(button[data-testid="dark"])");
  EXPECT_EQ(control_of("Button id='dark'", "<li id={row.id} />"), R"(button[id="dark"])");
  EXPECT_EQ(control_of("Chip data-testid='dark'"), R"([data-testid="dark"])");
  for (const char* element :
       {"button", "button className='dark'", "Boxed id='dark'", "Chip id='dark'"})
    EXPECT_THAT(control_of(element), HasSubstr("has no id or other attribute of its own"))
        << element;
  for (const char* other :
       {"<Button id={row.id} />", "<Chip id='dark' />", "<Chip inputId='dark' />",
        "<button id={row.on ? 'dark' : 'light'} />"}) {
    EXPECT_THAT(control_of("button id='dark'", other), HasSubstr("may also be given")) << other;
  }
}

TEST(BridgePlan, AFormIsAlsoFoundByAFieldThatItAloneAlwaysHolds) {
  const auto form_with = [](const std::string& content, const std::string& other = "") {
    return BridgedControl(
        {{"app.jsx",
          fmt::format("import {{ Dialog }} from 'widgets'; export const App = ({{ on }}) => <main>"
                      "<form onSubmit={{() => {}}}>{}<button>Save</button></form>{}</main>",
                      kSavesTheme, content, other)}},
        "app.jsx", "react-vite");
  };
  const std::string field = "<input name='tint' />";
  EXPECT_EQ(form_with("<p>" + field + "</p>"), R"(form:has(input[name="tint"]):not(:has(form)))");
  EXPECT_THAT(form_with(field, "<form>" + field + "</form>"), StartsWith("needs an edit"));
  EXPECT_THAT(form_with("{on && " + field + "}"), StartsWith("needs an edit"));
  EXPECT_THAT(form_with("<Dialog>" + field + "</Dialog>"), StartsWith("needs an edit"));
}

TEST(BridgePlan, ThePackagesThatAnAppUsesCountAndSoDoOtherAppsConstants) {
  const auto control_beside = [](const std::string& dependencies, const std::string& other) {
    return BridgedControl(
        {{"package.json", R"({"workspaces": ["*"]})"},
         {"web/package.json", fmt::format(R"({{"dependencies": {{{}}}}})", dependencies)},
         {"web/app.jsx",
          fmt::format(
              "export const App = () => <button id='dark' onClick={{() => {}}}>Dark</button>",
              kSavesTheme)},
         {"other/package.json", R"({"name": "other"})"},
         {"other/row.jsx", "export const Row = ({ row }) => " + other}},
        "web/app.jsx", "react-vite");
  };
  EXPECT_EQ(control_beside("", "<button id={row.id} />"), R"(button[id="dark"])");
  EXPECT_THAT(control_beside(R"("other": "*")", "<button id={row.id} />"),
              HasSubstr("by other/row.jsx:1"));
  EXPECT_THAT(control_beside("", "<button id='dark' />"), HasSubstr("by other/row.jsx"));
}

TEST(BridgePlan, APagesPatternMatchesItsAddressesAndNoOthers) {
  const auto matching = [](const std::string& base, const std::string& route) {
    return AddressesMatching(PatternOfRoutes({{"baseUrl", base}}, {route}));
  };
  EXPECT_EQ(matching("", "/"), "/ /index.html?q=1");
  EXPECT_EQ(matching("", "/a.html"), "/a /a.html#top");
  EXPECT_EQ(matching("", "/a/index.html"), "/a /a/");
  EXPECT_EQ(matching("", "/a/:id"), "/a/7");
  EXPECT_EQ(matching("http://localhost/b/", "/a.html"), "/b/a.html");
  EXPECT_EQ(matching("", "/café (1).html"), "/caf%C3%A9%20(1).html");
}

TEST(BridgePlan, AHashRoutesPatternLooksAtTheFragment) {
  const auto matching = [](const std::string& route) {
    const RE2 pattern(PatternOfRoutes(Json::object(), {route}));
    std::vector<std::string> places;
    for (const char* place : {"/", "/?q=1", "/#/", "/#/a", "/?q=1#/a?tab=2", "/#/a/7", "/a"}) {
      if (RE2::PartialMatch(fmt::format("https://shop.test{}", place), pattern))
        places.emplace_back(place);
    }
    return Join(places, " ");
  };
  EXPECT_EQ(matching("/#/"), "/ /?q=1 /#/");
  EXPECT_EQ(matching("/#/a"), "/#/a /?q=1#/a?tab=2");
  EXPECT_EQ(matching("/#/a/:id"), "/#/a/7");
}

TEST(BridgePlan, AHandWrittenToolIsKeptToItsRoutes) {
  const auto offered_on = [](const std::string& entry, const std::string& base_url) {
    const Json drive = DriveOfHandWritten(entry, base_url);
    EXPECT_EQ(StringAt(drive, "control"), "#go") << entry;
    return AddressesMatching(StringAt(drive, "page"));
  };
  EXPECT_EQ(offered_on(R"({"route": "/a.html"})", ""), "/a /a.html#top");
  EXPECT_EQ(offered_on(R"({"route": "/a.html", "otherRoutes": ["/a/:id"]})", ""),
            "/a /a.html#top /a/7");
  EXPECT_EQ(offered_on(R"({"route": "/a.html"})", "http://localhost/b/"), "/b/a.html");
  // Without a route, it still stays inside its app.
  EXPECT_EQ(offered_on("{}", "http://localhost/b/"), "/b/a.html /b?to=/a");
}

TEST(BridgePlan, AHandWrittenToolsOwnPagePatternHoldsBesideItsRoutes) {
  const std::string of_route = StringAt(DriveOfHandWritten(R"({"route": "/a.html"})"), "page");
  const Json drive = DriveOfHandWritten(R"({"route": "/a.html", "drive": {"page": "#top"}})");
  // A lookahead, which the browser can match and RE2 cannot.
  EXPECT_EQ(StringAt(drive, "page"), "^(?=.*(?:#top))" + of_route);
}

}  // namespace
}  // namespace toolsweep
