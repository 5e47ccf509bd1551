#include "tests/worker/inventory/server_pages.h"

namespace toolsweep {
namespace {

constexpr const char* kNativeForm =
    R"(<form method="post" action="/notes"><input name="text" /><button>Add note</button></form>)";

std::string KindOnPage(const std::string& from, const std::string& to,
                       const std::string& after = "") {
  return TinyApp(FileMap{{"index.html", ReplaceAll(kNativeForm, from, to) + after}})
      .tools()
      .at(0)["kind"];
}

TEST(Declarative, AFormThatTheBrowserSubmitsIsDeclarativeInEveryFrontEnd) {
  EXPECT_EQ(KindOnPage("Add", "Add"), "declarative");
  EXPECT_EQ(TinyApp(FileMap{{"a.jsx", fmt::format("export const A = () => {};", kNativeForm)}})
                .tool()["kind"],
            "declarative");
  EXPECT_EQ(
      TinyApp(FileMap{{"a.vue", fmt::format("<template><div>{}</div></template>", kNativeForm)}})
          .tool()["kind"],
      "declarative");
  EXPECT_EQ(TinyApp(FileMap{{"a.svelte", kNativeForm}}).tool()["kind"], "declarative");
}

TEST(Declarative, AFormThatAScriptTakesOverIsNot) {
  EXPECT_EQ(KindOnPage("<form", "<form hx-post=\"/notes\""), "imperative");
  EXPECT_EQ(KindOnPage("<form", "<form id=\"f\"",
                       "<script>f.onsubmit = (event) => check(event);</script>"),
            "imperative");
  EXPECT_EQ(TinyApp(FileMap{{"a.svelte", ReplaceAll(kNativeForm, "<form", "<form use:enhance")}})
                .tool()["kind"],
            "imperative");
  const FileMap site = {{"manage.py", "django"}, {"templates/a.html", kNativeForm}};
  EXPECT_EQ(TinyApp(site).tool()["kind"], "declarative");
  EXPECT_EQ(
      TinyApp(WithFiles(site, {{"package.json", R"({"dependencies": {"@hotwired/turbo": "8"}})"}}))
          .tool()["kind"],
      "imperative");
}

TEST(Declarative, NorIsOneThatTheBrowserWouldDescribeWrongly) {
  EXPECT_EQ(KindOnPage("<button", R"(<input type="hidden" name="text"><button)"), "imperative");
  EXPECT_EQ(KindOnPage("<button", R"(<input aria-label="Tag"><button)"), "imperative");
  EXPECT_EQ(KindOnPage("</form>", R"(<button name="draft">Keep draft</button></form>)"),
            "imperative");
}

}  // namespace
}  // namespace toolsweep
