#include "cli/doctor_browser.h"

#include "support/page_script.h"
#include "support/text.h"
#include "worker/browser/page.h"

namespace toolsweep {
namespace {

constexpr Millis kTimeForFirstPage{30000};
constexpr Millis kQuietSpell{400};

std::string DoctorScript() {
  return fmt::format("globalThis.doctor = {};", LinkTemplates("doctor/page.js"));
}

/// After the load, scripts may yet add a token, ask the back end or move on to a login page.
void AwaitQuietNetwork(BrowserPage& page) {
  const auto count = [&] { return page.network().requests().size(); };
  const auto deadline = std::chrono::steady_clock::now() + kTimeForFirstPage;
  while (std::chrono::steady_clock::now() < deadline) {
    const bool was_busy = page.loading() || page.network().IsBusy(count());
    const std::size_t before = count();
    if (!page.WaitUntil([&] { return count() != before; }, kQuietSpell) && !was_busy) return;
  }
}

/// A page works without its fonts and pictures, so only data and code count.
void NoteFailedRequests(BrowserPage& page, PageFacts& facts) {
  for (const Request& request : page.network().requests()) {
    const std::optional<Url> url = Url::Parse(request.url);
    if (!url || (!request.CarriesData() && request.type != "Script")) continue;
    if (request.status == 0 && !page.MayReach(request.url)) {
      facts.blocked_origins.insert(url->Origin());
    } else if (request.status >= 500) {
      facts.failed_requests.insert(fmt::format("{} (HTTP {})", request.Summary(), request.status));
    } else if (Contains(request.error, "ERR_CONNECTION")) {
      facts.failed_requests.insert(
          fmt::format("{} (no answer from {})", request.Summary(), url->Origin()));
    }
  }
}

class LocalChromium : public LocalBrowser {
 public:
  std::string Start() override {
    browser_.emplace(/*headed=*/false);
    return fmt::format("{}, from {}.", browser_->version(), FindBrowser(false).string());
  }

  void ProveWebMcp() override {
    // The browser answers for this page itself, so no socket is opened.
    const std::string url = fmt::format("http://localhost{}", kEmptyPagePath);
    BrowserPage page(*browser_, {}, DoctorScript());
    page.Navigate(url);
    if (const Json refusal = page.Evaluate("doctor.registerProbe()"); !refusal.is_null()) {
      throw Error("{} cannot register a tool: {}", browser_->version(), CompactJson(refusal));
    }
    const Json input = {{"echo", true}};
    const ToolReply reply = page.InvokeTool(page.Evaluate("doctor.PROBE_TOOL"), input);
    if (reply.output != input) {
      throw Error("{} cannot call a tool: {}", browser_->version(), reply.error);
    }
  }

  PageFacts Visit(const std::string& url, const std::vector<Url>& origins) override {
    const Browser::WriteBlock block(*browser_);
    BrowserPage page(*browser_, origins, DoctorScript());
    // The page's own policy must not keep the probe from reading its headers.
    page.Call("Page.setBypassCSP", {{"enabled", true}});
    page.Navigate(url);
    AwaitQuietNetwork(page);
    const std::optional<Url> shown = Url::Parse(page.url());
    if (!shown || page.shows_error_page()) {
      throw Error("{} shows no page. Its HTTP status is {}.", url, page.DocumentStatus());
    }
    const Json found = page.Evaluate("doctor.inspect()");
    PageFacts facts = {.url = *shown,
                       .status = page.DocumentStatus(),
                       .script_error = page.script_error(),
                       .is_secure = IsTrue(found, "secure"),
                       .refusal = StringAt(found, "refusal"),
                       .permissions_policy = StringAt(found, "permissionsPolicy"),
                       .tokens = StringsAt(found, "tokens")};
    NoteFailedRequests(page, facts);
    return facts;
  }

 private:
  std::optional<Browser> browser_;
};

}  // namespace

std::unique_ptr<LocalBrowser> MakeLocalBrowser() { return std::make_unique<LocalChromium>(); }

}  // namespace toolsweep
