#include "cli/doctor_browser.h"

#include "support/page_script.h"
#include "worker/browser/page.h"

namespace toolsweep {
namespace {

constexpr Millis kTimeForFirstPage{10000};

std::string DoctorScript() {
  return fmt::format("globalThis.doctor = {};", LinkTemplates("doctor/page.js"));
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
    // Scripts may yet add a token, ask other origins or move on to a login page.
    page.WaitUntil(
        [&] { return !page.loading() && !page.network().IsBusy(page.network().requests().size()); },
        kTimeForFirstPage);
    const std::optional<Url> shown = Url::Parse(page.url());
    if (!shown || page.shows_error_page()) {
      throw Error("{} shows no page. Its HTTP status is {}.", url, page.DocumentStatus());
    }
    const Json found = page.Evaluate("doctor.inspect()");
    return {.url = *shown,
            .status = page.DocumentStatus(),
            .script_error = page.script_error(),
            .blocked_origins = page.BlockedOrigins(),
            .is_secure = IsTrue(found, "secure"),
            .refusal = StringAt(found, "refusal"),
            .permissions_policy = StringAt(found, "permissionsPolicy"),
            .tokens = StringsAt(found, "tokens")};
  }

 private:
  std::optional<Browser> browser_;
};

}  // namespace

std::unique_ptr<LocalBrowser> MakeLocalBrowser() { return std::make_unique<LocalChromium>(); }

}  // namespace toolsweep
