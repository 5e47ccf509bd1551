#include <gtest/gtest.h>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

TinyApp AstroPage(const std::string& page, FileMap others = {}) {
  others["src/pages/index.astro"] = page;
  return TinyApp(others);
}

TEST(Astro, MarkupInsideExpressionsIsHtml) {
  const TinyApp app = AstroPage(R"(---
const {notes} = Astro.props;
---
{notes.length < 9 && notes.map((note) => (
  <h2 title="{">Don't miss <a href={note.url}>{note.title}</a></h2><br>
  <!-- <form method="post" action="/old"></form> -->
  <form method="post" action="/pin"><input name="reason"><button>Pin note</button></form>
))})");
  EXPECT_THAT(app.Summaries(), ElementsAre("pin_note server"));
  EXPECT_EQ(app.tool()["source"][0], "src/pages/index.astro:7");
  EXPECT_THAT(app.shard()["problems"], testing::IsEmpty());
}

TEST(Astro, ScriptListensOnTheMarkup) {
  const TinyApp app = AstroPage(R"(<button id="like">Like post</button>
<script>
  const button = document.querySelector<HTMLElement>("#like")!;
  button.addEventListener("click", () => fetch("/likes", {method: "POST"}));
</script>)");
  EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /likes"));
}

TEST(Astro, LinkedAndImportedScriptsListenToo) {
  for (const char* script :
       {R"(<script src="../like.ts" />)", "<script>import '../like';</script>"}) {
    const TinyApp app = AstroPage(std::string(script) + R"(<button id="like">Like post</button>)",
                                  {{"src/like.ts", R"(document.getElementById("like")
        .addEventListener("click", () => fetch("/likes", {method: "POST"}));)"}});
    EXPECT_THAT(EffectsOfTool(app), ElementsAre("POST /likes")) << script;
  }
}

TEST(Astro, FormIsGatedByTheFrontmatterThatAnswersIt) {
  const auto gate = [](const std::string& call) {
    return StringAt(AstroPage("---\nif (Astro.request.method === 'POST') await " + call +
                              ";\n---\n<form method=\"POST\"><button>Tidy</button></form>")
                        .tool(),
                    "gate");
  };
  EXPECT_EQ(gate("db.delete(Notes)"), "destructive");
  EXPECT_EQ(gate("db.update(Notes)"), "");
}

TEST(Astro, ActionsAreFollowedFromFormsAndIslands) {
  const FileMap actions = {{"src/actions/index.ts", R"(import {defineAction} from "astro:actions";
    export const server = {notes: {tidy: defineAction({handler: () => db.delete(Notes)}),
                                   pin: defineAction({handler: () => db.update(Notes)})}};)"}};
  const std::string import = "import {actions} from 'astro:actions';\n";
  const auto form = [&](const std::string& name) {
    return AstroPage("---\n" + import + "---\n<form method=\"POST\" action={actions.notes." + name +
                         "}><button>Go</button></form>",
                     actions);
  };
  EXPECT_EQ(form("tidy").tool()["gate"], "destructive");
  EXPECT_EQ(StringAt(form("pin").tool(), "gate"), "");

  FileMap island = actions;
  island["src/Tidy.tsx"] =
      import + "export const Tidy = () => <b onClick={() => actions.notes.tidy.orThrow()}>Go</b>;";
  EXPECT_EQ(TinyApp(island).tool()["gate"], "destructive");
}

}  // namespace
}  // namespace toolsweep
