#include <gmock/gmock.h>

#include "support/json.h"
#include "tests/testing/temp_repo.h"
#include "tests/worker/plan/inserted.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

constexpr const char* kKitLayout = "src/routes/+layout.svelte";

RuntimeStart StartAmong(const FileMap& sources, const Json& app) {
  const TempRepo repo(sources);
  const FileIndex files = repo.Index();
  Project project(files);
  const RuntimePlace place = StarterOfApp(app).place(project, app);
  return StarterOfApp(app).start({project, app, place.folder + "/index" + place.extension});
}

/// Also checks that planning again would add nothing.
std::string StartedKitLayout(const std::string& layout) {
  const Json app = {{"stack", "sveltekit"}, {"entry", kKitLayout}};
  std::string started = Inserted(layout, StartAmong({{kKitLayout, layout}}, app).insertions);
  for (const Insertion& edit : StartAmong({{kKitLayout, started}}, app).insertions)
    EXPECT_TRUE(edit.present) << started;
  return started;
}

TEST(SvelteKitStart, WaitsForTheMountAfterTheInstancesLastImport) {
  EXPECT_EQ(StartedKitLayout("<script module>\r\n  import m from 'm';\r\n</script>\r\n"
                             "<script>\r\n  import a from \"a\" // why\r\n  a()\r\n</script>"),
            "<script module>\r\n  import m from 'm';\r\n</script>\r\n"
            "<script>\r\n  import a from \"a\" // why\r\n"
            "  import { onMount as whenMounted } from \"svelte\"\r\n"
            "  whenMounted(() => void import(\"../webmcp/index.js\"))\r\n  a()\r\n</script>");
}

TEST(SvelteKitStart, LayoutWithoutAScriptGetsOne) {
  EXPECT_EQ(StartedKitLayout("<!-- <script></script> -->\n<slot />"),
            "<script>\n\timport { onMount as whenMounted } from 'svelte';\n"
            "\twhenMounted(() => void import('../webmcp/index.js'));\n</script>\n\n"
            "<!-- <script></script> -->\n<slot />");
}

TEST(SvelteKitStart, AppWithoutALayoutGetsOneForItsVersion) {
  const auto layout = [](const char* version) {
    return StartAmong({{"package.json", Json{{"devDependencies", {{"svelte", version}}}}.dump()}},
                      {{"stack", "sveltekit"}})
        .new_files.at(kKitLayout);
  };
  EXPECT_THAT(layout("^4.2.0"), testing::EndsWith("<slot />\n"));
  EXPECT_THAT(layout("^5.4.0"), testing::EndsWith("{@render children()}\n"));
}

TEST(AstroStart, EachDocumentGetsABundledScript) {
  const std::string layout =
      "---\n---\n<html>\n<head>\n  <title>A</title>\n</head><body></body></html>";
  const RuntimeStart start = StartAmong({{"src/layouts/Base.astro", layout},
                                         {"src/pages/print.astro", layout},
                                         {"src/pages/index.astro", "<Base />"}},
                                        {{"stack", "astro"}, {"entry", "src/layouts/Base.astro"}});
  ASSERT_EQ(start.insertions.size(), 2);
  EXPECT_THAT(
      Inserted(layout, {start.insertions[0]}),
      testing::HasSubstr("</title>\n  <script src=\"../webmcp/index.ts\"></script>\n</head>"));
}

}  // namespace
}  // namespace toolsweep
