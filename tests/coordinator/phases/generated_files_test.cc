#include "coordinator/phases/integrate/generated_files.h"

#include <gmock/gmock.h>

#include "support/lint_header.h"
#include "tests/testing/sample_manifest.h"

namespace toolsweep {
namespace {

TEST(GeneratedScripts, AllStartWithTheLintHeader) {
  const Json tool = SampleTool("save", Json::object());
  for (const char* extension : {".ts", ".js"}) {
    const RuntimeFolder folder{"webmcp", extension};
    GeneratedFiles files = VendoredRuntime(folder, {"webmcp.d.ts", "webmcp-jsx.d.ts"});
    ASSERT_FALSE(files.empty());
    files.merge(ToolTables(folder, {&tool}));
    for (const auto& [path, text] : files) EXPECT_TRUE(text.starts_with(kLintHeader)) << path;
  }
}

TEST(GeneratedScripts, OnlyJavaScriptIsExemptFromTypeChecks) {
  for (const std::string extension : {".ts", ".js"}) {
    for (const auto& [path, text] : VendoredRuntime({"webmcp", extension}, {}))
      EXPECT_EQ(text.find("\n// @ts-nocheck\n") != std::string::npos, extension == ".js") << path;
  }
}

}  // namespace
}  // namespace toolsweep
