#pragma once

#include <gmock/gmock.h>

#include "tests/testing/test_site.h"
#include "tests/testing/tool_entries.h"
#include "worker/verify/probe.h"

namespace toolsweep {

/// A page with the runtime and one tool, called as an agent would. The page's scripts have
/// `save(value)`, which posts to /save, and every form that is submitted is saved.
class RuntimePage : public testing::Test {
 protected:
  RuntimePage() { site_.Answer("POST /save", {.body = "{}"}); }

  void Load(const std::string& tool, const std::string& html) {
    site_.ServePage("/", R"(<script>
      const save = (value) => fetch("/save", {method: "POST", body: JSON.stringify(value)});
      addEventListener("submit", (event) => {
        if (event.defaultPrevented || event.target.hasAttribute("action")) return;
        event.preventDefault();
        save(Object.fromEntries(new FormData(event.target)));
      });
    </script><h1>Page</h1>)" +
                             html + ExposeScript({ToolEntry(tool)}));
    probe_.Load(site_.origin());
  }

  Json Call(const std::string& input = "{}") {
    EXPECT_TRUE(BecomesRegistered(true));
    return page().InvokeTool("act", ParseJson(input, "the test's input")).output;
  }
  std::string StatusOf(const std::string& input = "{}") { return StringAt(Call(input), "status"); }

  bool BecomesRegistered(bool wanted) {
    return page().WaitUntil([&] { return page().tools().contains("act") == wanted; },
                            Millis{10000});
  }

  /// In the page's own world.
  Json Run(const std::string& script) {
    const Json params = {{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}};
    return Member(Member(page().Call("Runtime.evaluate", params), "result"), "value");
  }

  std::vector<std::string> Saved() const { return site_.Received("POST /save"); }
  BrowserPage& page() { return probe_.page(); }

  TestSite site_;
  Browser browser_{false};
  Probe probe_{browser_, {*Url::Parse(site_.origin())}};
};

}  // namespace toolsweep
