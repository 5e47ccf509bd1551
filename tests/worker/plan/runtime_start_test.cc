#include "worker/plan/runtime_start.h"

#include <gmock/gmock.h>

#include "support/lint_header.h"
#include "tests/testing/errors.h"
#include "tests/worker/syntax/lone_file.h"

namespace toolsweep {
namespace {

/// Also checks that planning again would add nothing.
std::string WithRuntimeStarted(const std::string& path, std::string text, const std::string& index,
                               bool server_component = false) {
  const RuntimeStart start = PlanRuntimeStart(LoneFile(path, text), index, server_component);
  for (auto edit = start.insertions.rbegin(); edit != start.insertions.rend(); ++edit) {
    EXPECT_FALSE(edit->present);
    text.insert(edit->offset, edit->text);
  }
  const RuntimeStart again = PlanRuntimeStart(LoneFile(path, text), index, server_component);
  for (const Insertion& edit : again.insertions) EXPECT_TRUE(edit.present) << text;
  return text;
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
  const RuntimeStart start =
      PlanRuntimeStart(LoneFile("l.tsx", "<body></body>"), "w/index.ts", true);
  EXPECT_THAT(start.new_files.at("w/client.ts"),
              testing::StartsWith(std::string(kLintHeader) + "\"use client\""));
}

TEST(RuntimeStart, ServerLayoutRendersAClientComponent) {
  EXPECT_EQ(
      WithRuntimeStarted("app/layout.tsx",
                         "import './a.css';\nexport default (p) => <body>{p.children}</body>;",
                         "app/webmcp/index.ts", true),
      "import './a.css';\nimport { WebMcpTools } from './webmcp/client';\n"
      "export default (p) => <body>{p.children}<WebMcpTools /></body>;");
  EXPECT_THAT(ErrorOf([] { PlanRuntimeStart(LoneFile("l.tsx", "a();"), "w/index.ts", true); }),
              testing::HasSubstr("no <body>"));
}

}  // namespace
}  // namespace toolsweep
