#include "support/folder_role.h"

#include <unordered_set>

namespace toolsweep {

FolderRole RoleOfFolder(std::string_view name) {
  static const std::unordered_set<std::string_view> kTesting = {
      "test",     "tests",     "testing",      "test-utils",        "spec",         "specs",
      "e2e",      "cypress",   "playwright",   "integration-tests", "mock",         "mocks",
      "fixture",  "fixtures",  "testdata",     "stories",           "storybook",    "__tests__",
      "__test__", "__mocks__", "__fixtures__", "__stories__",       "__snapshots__"};
  static const std::unordered_set<std::string_view> kForeign = {"dist",
                                                                "build",
                                                                "out",
                                                                "target",
                                                                "coverage",
                                                                "htmlcov",
                                                                "lcov-report",
                                                                "playwright-report",
                                                                "storybook-static",
                                                                "_site",
                                                                "_build",
                                                                "generated",
                                                                "__generated__",
                                                                "vendor",
                                                                "vendors",
                                                                "third_party",
                                                                "third-party",
                                                                "bower_components",
                                                                "jspm_packages",
                                                                "site-packages",
                                                                "webmcp"};
  if (kTesting.contains(name)) return FolderRole::kTesting;
  const bool hidden = name.starts_with('.') && name != ".client" && name != ".server";
  return hidden || kForeign.contains(name) ? FolderRole::kForeign : FolderRole::kSource;
}

}  // namespace toolsweep
