#include <gmock/gmock.h>

#include "tests/testing/temp_repo.h"
#include "worker/inventory/inventory.h"

namespace toolsweep {
namespace {

std::size_t ToolsOfPageThatLoads(const std::string& script) {
  const TempRepo repo(
      {{"manage.py", "django"},
       {"shop/assets/index.js",
        "document.querySelector('#pin').addEventListener('click', () => fetch('/pin', {method: "
        "'POST'}));"},
       {"shop/templates/base.html",
        "<body><button id='pin' type='button'>Pin</button><script src=\"{% static '" + script +
            "' %}\"></script></body>"}});
  const FileIndex files = repo.Index();
  Project project(files);
  return DiscoverIn(project, {{"stack", "django"}}, {{"path", "shop/templates/base.html"}}).size();
}

TEST(OwnScriptTag, IsNotTakenForAScriptOfTheAppWithTheSameName) {
  EXPECT_EQ(ToolsOfPageThatLoads("built/index.js"), 1);
  EXPECT_EQ(ToolsOfPageThatLoads("webmcp/index.js"), 0);
}

}  // namespace
}  // namespace toolsweep
