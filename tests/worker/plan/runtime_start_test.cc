#include <gmock/gmock.h>

#include "support/json.h"
#include "support/lint_header.h"
#include "tests/testing/errors.h"
#include "tests/testing/temp_repo.h"
#include "tests/worker/plan/inserted.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

RuntimeStart StartOfEntry(const std::string& path, const std::string& text,
                          const std::string& index, const std::string& stack) {
  const TempRepo repo(FileMap{{path, text}});
  const FileIndex files = repo.Index();
  Project project(files);
  const Json app = {{"stack", stack}, {"entry", path}};
  return StarterOfApp(app).start({project, app, index});
}

std::string RuntimeFolderFor(const std::string& stack, const std::string& entry) {
  const FileIndex files("/", {});
  Project project(files);
  const Json app = {{"stack", stack}, {"entry", entry}};
  return StarterOfApp(app).place(project, app).folder;
}

/// Also checks that planning again would add nothing.
std::string WithRuntimeStarted(const std::string& path, std::string text, const std::string& index,
                               const std::string& stack = "react") {
  const RuntimeStart start = StartOfEntry(path, text, index, stack);
  for (const Insertion& edit : start.insertions) EXPECT_FALSE(edit.present);
  text = Inserted(text, start.insertions);
  const RuntimeStart again = StartOfEntry(path, text, index, stack);
  for (const Insertion& edit : again.insertions) EXPECT_TRUE(edit.present) << text;
  return text;
}

TEST(RuntimeStart, TheRuntimeStaysOutOfFoldersWhoseFilesAreRoutes) {
  EXPECT_EQ(RuntimeFolderFor("react", "src/app/main.tsx"), "src/app/webmcp");
  EXPECT_EQ(RuntimeFolderFor("next-app", "src/app/[locale]/layout.tsx"), "src/webmcp");
  EXPECT_EQ(RuntimeFolderFor("next-pages", "pages/_app.js"), "webmcp");
  EXPECT_EQ(RuntimeFolderFor("tanstack-start", "src/routes/__root.tsx"), "src/webmcp");
  EXPECT_EQ(RuntimeFolderFor("static-html", "pages/index.html"), "pages/webmcp");
}

TEST(RuntimeStart, ImportFollowsTheLastOneInItsStyle) {
  EXPECT_EQ(WithRuntimeStarted("src/main.tsx", "import a from 'a' // why\r\nrun()\r\n",
                               "src/webmcp/index.ts"),
            "import a from 'a' // why\r\nimport './webmcp/index'\r\nrun()\r\n");
  EXPECT_EQ(WithRuntimeStarted("pages/_app.js", "import {\n b } from \"b\";\n", "webmcp/index.js"),
            "import {\n b } from \"b\";\nimport \"../webmcp/index.js\";\n");
}

TEST(RuntimeStart, ImportStaysBehindADirectiveAndAByteOrderMark) {
  EXPECT_EQ(WithRuntimeStarted("a.ts", "'use client';\nrun();\n", "webmcp/index.ts"),
            "'use client';\nimport './webmcp/index';\nrun();\n");
  EXPECT_EQ(WithRuntimeStarted("a.ts", "\xEF\xBB\xBFrun();\n", "webmcp/index.ts"),
            "\xEF\xBB\xBFimport \"./webmcp/index\";\nrun();\n");
}

TEST(RuntimeStart, PageGetsAScriptTagAtTheEndOfItsHeadOrItsEnd) {
  const std::string tag = R"(<script type="module" src="./webmcp/index.js"></script>)";
  EXPECT_EQ(WithRuntimeStarted("a.html", "<HEAD>\n  <title>a</title>\n</HEAD>\n<body></body>",
                               "webmcp/index.js"),
            "<HEAD>\n  <title>a</title>\n  " + tag + "\n</HEAD>\n<body></body>");
  EXPECT_EQ(WithRuntimeStarted("a.html", "<p>a</p>\n", "webmcp/index.js"),
            "<p>a</p>\n" + tag + "\n");
}

TEST(RuntimeStart, TheClientComponentIsExemptFromTheAppsLintRules) {
  const RuntimeStart start = StartOfEntry("l.tsx", "<body></body>", "w/index.ts", "next-app");
  EXPECT_THAT(start.new_files.at("w/client.ts"),
              testing::StartsWith(std::string(kLintHeader) + "\"use client\""));
}

TEST(RuntimeStart, ServerLayoutRendersAClientComponent) {
  EXPECT_EQ(
      WithRuntimeStarted("app/layout.tsx",
                         "import './a.css';\nexport default (p) => <body>{p.children}</body>;",
                         "app/webmcp/index.ts", "next-app"),
      "import './a.css';\nimport { WebMcpTools } from './webmcp/client';\n"
      "export default (p) => <body>{p.children}<WebMcpTools /></body>;");
  EXPECT_THAT(ErrorOf([] { StartOfEntry("l.tsx", "a();", "w/index.ts", "next-app"); }),
              testing::HasSubstr("no <body>"));
}

}  // namespace
}  // namespace toolsweep
