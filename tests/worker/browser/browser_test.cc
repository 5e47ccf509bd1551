#include "worker/browser/browser.h"

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "tests/testing/browser_choice.h"
#include "tests/testing/test_site.h"
#include "worker/browser/page.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

TEST(ChosenBrowser, IsNamedIfItIsMissing) {
  const BrowserChoice choice("/no/such/browser");
  EXPECT_THAT([] { Browser browser(false); }, ThrowsMessage<Error>(HasSubstr("/no/such/browser")));
}

TEST(ChosenBrowser, IsNamedIfItDoesNotStart) {
  const BrowserChoice choice("false");
  EXPECT_THAT([] { Browser browser(false); },
              ThrowsMessage<Error>(HasSubstr("false did not start")));
}

pid_t ProcessOf(Browser& browser) {
  const Json info = browser.devtools().Call("", "SystemInfo.getProcessInfo");
  for (const Json& process : info["processInfo"]) {
    if (process["type"] == "browser") return process["id"];
  }
  return -1;
}

bool HasEnded(const Fd& process) {
  pollfd exit{process.get(), POLLIN, 0};
  return poll(&exit, 1, 20000) == 1;
}

TEST(BrowserLife, EndsWithItsObjectAndLeavesNoProfile) {
  auto browser = std::make_unique<Browser>(false);
  const fs::path profile = browser->profile();
  const Fd process(static_cast<int>(syscall(SYS_pidfd_open, ProcessOf(*browser), 0)));
  EXPECT_THAT(browser->version(), HasSubstr("Chrome/"));
  browser.reset();
  EXPECT_TRUE(HasEnded(process));
  EXPECT_FALSE(fs::exists(profile));
}

TEST(BrowserLife, EndsAndLeavesNoProfileWhenItsOwnerIsKilled) {
  const TempDir folder;
  Pipe report;
  const pid_t owner = fork();
  if (owner == 0) {
    try {
      setenv("TMPDIR", folder.path().c_str(), 1);
      Browser browser(false);
      PublishFile(folder.path() / "profile", browser.profile().string());
      const pid_t pid = ProcessOf(browser);
      if (write(report.write.get(), &pid, sizeof pid) > 0) pause();
    } catch (const Error&) {
      // The parent reads nothing, and fails.
    }
    _exit(1);
  }
  report.write.Close();
  pid_t pid = 0;
  ASSERT_GT(read(report.read.get(), &pid, sizeof pid), 0);
  const Fd process(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
  kill(owner, SIGKILL);
  waitpid(owner, nullptr, 0);

  EXPECT_TRUE(HasEnded(process));
  const fs::path profile = ReadFile(folder.path() / "profile");
  for (int wait = 0; wait < 400 && fs::exists(profile); ++wait) poll(nullptr, 0, 50);
  EXPECT_FALSE(fs::exists(profile));
}

class OpenPage : public testing::Test {
 protected:
  OpenPage() : page_(browser_, {*Url::Parse(site_.origin())}, "globalThis.secret = 7") {
    site_.ServePage("/", "<p>Home</p>");
    site_.Answer("POST /write", {.body = "{}"});
  }

  void Open(const std::string& path) {
    page_.Navigate(site_.origin() + path);
    ASSERT_TRUE(page_.WaitUntil([&] { return !page_.loading(); }, DevTools::kCallLimit));
  }

  TestSite site_;
  TestSite other_site_;
  Browser browser_{false};
  BrowserPage page_;
};

TEST_F(OpenPage, ItsScriptAndThePagesCannotSeeEachOther) {
  site_.ServePage("/", "<script>var mine = 1; document.title = typeof secret</script>");
  Open("/");
  EXPECT_EQ(page_.Evaluate("[document.title, typeof mine, secret]"),
            Json::array({"undefined", "undefined", 7}));
  EXPECT_THAT([&] { page_.Evaluate("missing()"); }, ThrowsMessage<PageError>(HasSubstr("missing")));
}

TEST_F(OpenPage, ReachesNoOtherOriginAndNamesIt) {
  site_.ServePage("/", fmt::format(R"(<img src="{}/a">)", other_site_.origin()));
  site_.Answer("GET /away", RedirectTo(other_site_.origin() + "/a"));
  site_.Answer("GET /worker.js", {.body = fmt::format("fetch('{}/a').finally(() => postMessage(1))",
                                                      other_site_.origin()),
                                  .type = "text/javascript"});
  Open("/");
  page_.Evaluate(
      "new Promise((done) => { new Worker('/worker.js').onmessage = done; }).then(() => 1)");
  page_.Evaluate(fmt::format(
      "new Promise((done) => {{ new WebSocket('{}/a').onclose = done; }}).then(() => 1)",
      other_site_.origin()));
  EXPECT_THAT([&] { Open("/away"); }, ThrowsMessage<PageError>(HasSubstr("blocked origin")));

  EXPECT_THAT(other_site_.Received("GET /a"), IsEmpty());
  EXPECT_THAT(page_.BlockedOrigins(), ElementsAre(other_site_.origin()));
}

TEST_F(OpenPage, ReachesADeclaredOrigin) {
  site_.ServePage("/", fmt::format(R"(<img src="{}/a">)", other_site_.origin()));
  BrowserPage page(browser_, {*Url::Parse(site_.origin()), *Url::Parse(other_site_.origin())}, "");
  page.Navigate(site_.origin());
  EXPECT_TRUE(page.WaitUntil([&] { return !other_site_.Received("GET /a").empty(); },
                             DevTools::kCallLimit));
  EXPECT_THAT(page.BlockedOrigins(), IsEmpty());
}

TEST_F(OpenPage, AWriteBlockStopsWritesOfPagesAndWorkersWhileItLasts) {
  site_.Answer("GET /worker.js",
               {.body = "fetch('/write', {method: 'POST'}).finally(() => postMessage(1))",
                .type = "text/javascript"});
  const std::string post =
      "fetch('/write', {method: 'POST', body: 'x'}).then((r) => r.status, () => 0)";
  Open("/");
  {
    const Browser::WriteBlock block(browser_);
    EXPECT_EQ(page_.Evaluate(post), 0);
    EXPECT_EQ(page_.Evaluate("fetch('/').then((r) => r.status)"), 200);
    page_.Evaluate(
        "new Promise((done) => { new Worker('/worker.js').onmessage = done; }).then(() => 1)");
    page_.Evaluate("navigator.sendBeacon('/write')");
    EXPECT_TRUE(page_.WaitUntil([&] { return block.stopped().size() == 3; }, DevTools::kCallLimit));
  }
  EXPECT_EQ(page_.Evaluate(post), 200);
  EXPECT_THAT(site_.Received("POST /write"), ElementsAre("x"));
}

TEST_F(OpenPage, PagesShareNeitherCookiesNorStorage) {
  Open("/");
  page_.Evaluate("document.cookie = 'a=1'; localStorage.a = 1");
  BrowserPage second(browser_, {*Url::Parse(site_.origin())}, "");
  second.Navigate(site_.origin());
  EXPECT_EQ(second.Evaluate("document.cookie + localStorage.length"), "0");
  EXPECT_EQ(page_.Evaluate("document.cookie + localStorage.length"), "a=11");
}

TEST_F(OpenPage, ToolsAreCalledNativelyAndGoWithTheirDocument) {
  site_.ServePage("/tools", R"(<script>
    document.modelContext.registerTool({name: "double", description: "d", execute: ({n}) => ({n: n * 2})});
    document.modelContext.registerTool({name: "hang", description: "d", execute: () => new Promise(() => {})});
    document.modelContext.registerTool({name: "throw", description: "d", execute() { throw new Error("broken"); }});
  </script>)");
  Open("/tools");
  ASSERT_TRUE(page_.WaitUntil([&] { return page_.tools().size() == 3; }, DevTools::kCallLimit));
  EXPECT_EQ(page_.InvokeTool("double", {{"n", 2}}).output, Json({{"n", 4}}));
  EXPECT_THAT(page_.InvokeTool("hang", Json::object(), Millis{20}).error, HasSubstr("no answer"));
  EXPECT_THAT(page_.InvokeTool("throw", Json::object()).error, HasSubstr("broken"));
  Open("/");
  EXPECT_THAT(page_.tools(), IsEmpty());
}

TEST_F(OpenPage, AnotherFragmentIsLoadedAfreshAndAnHttpErrorIsAPage) {
  Open("/#/a");
  Open("/#/b");
  EXPECT_EQ(site_.Received("GET /").size(), 2);
  EXPECT_EQ(PlaceOf(page_.url()), "/#/b");
  site_.Answer("GET /broken", {.status = 500});
  Open("/broken");
  EXPECT_EQ(page_.DocumentStatus(), 500);
}

}  // namespace
}  // namespace toolsweep
