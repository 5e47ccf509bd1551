#include "worker/browser/browser.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/base64.h"
#include "support/text.h"
#include "support/url.h"

namespace toolsweep {
namespace {

constexpr Millis kTimeToExit{3000};

std::vector<std::string> BrowserFlags(const fs::path& profile, bool headed) {
  std::vector<std::string> flags = {
      "--remote-debugging-pipe",
      "--user-data-dir=" + profile.string(),
      // With the network in the browser's own process, each request makes fewer stops.
      "--enable-features=WebMCP,NetworkServiceInProcess2",
      "--no-first-run",
      "--no-default-browser-check",
      "--no-startup-window",
      "--password-store=basic",
      // Nothing but the app under test may be contacted.
      fmt::format("--proxy-server={}", kNowhereProxy),
      "--proxy-bypass-list=<-loopback>",
      "--host-resolver-rules=MAP *.invalid ~NOTFOUND",
      "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
      "--disable-background-networking",
      "--disable-breakpad",
      "--disable-component-update",
      "--disable-default-apps",
      "--disable-extensions",
      "--disable-quic",
      "--disable-sync",
      // Each role has a tab, and all of them must run at full speed.
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
      "--disable-dev-shm-usage",
      // These cost time on every page load and change nothing that a page can see.
      "--disable-features=BackForwardCache,RenderDocument,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
      // A document lasts for a second, so only code that runs very often repays being optimised.
      "--js-flags=--invocation-count-for-maglev=10000,--invocation-count-for-turbofan=60000",
  };
  if (!headed) flags.insert(flags.end(), {"--headless", "--disable-gpu"});
  // Chromium will not start its sandbox as root.
  if (geteuid() == 0) flags.emplace_back("--no-sandbox");
  return flags;
}

/// The parameters of Fetch.fulfillRequest. Any origin may read the answer.
Json MadeUpAnswer(const Json& paused, int status, std::string_view type, std::string_view body) {
  const std::string origin = StringAt(Member(Member(paused, "request"), "headers"), "Origin", "*");
  const Json headers = {{{"name", "Content-Type"}, {"value", type}},
                        {{"name", "Access-Control-Allow-Origin"}, {"value", origin}},
                        {{"name", "Access-Control-Allow-Credentials"}, {"value", "true"}}};
  return {{"requestId", Member(paused, "requestId")},
          {"responseCode", status},
          {"responseHeaders", headers},
          {"body", EncodeBase64(body)}};
}

}  // namespace

fs::path FindBrowser(bool headed) {
  if (const char* chosen = std::getenv("TOOLSWEEP_BROWSER"); chosen != nullptr && *chosen != '\0') {
    const std::optional<fs::path> program =
        Contains(chosen, "/") ? fs::path(chosen) : FindOnPath(chosen);
    if (program && access(program->c_str(), X_OK) == 0) return *program;
    throw Error("TOOLSWEEP_BROWSER names {}, which is not a program", chosen);
  }
  for (const char* name : {"chromium-headless-shell", "chrome-headless-shell", "chromium",
                           "chromium-browser", "google-chrome"}) {
    if (headed && Contains(name, "headless")) continue;
    if (std::optional<fs::path> program = FindOnPath(name)) return *program;
  }
  throw Error("no Chromium on PATH; install one, or set TOOLSWEEP_BROWSER to its path");
}

Browser::Browser(bool headed, std::string proxy) : proxy_(std::move(proxy)) {
  Launch(headed);
  try {
    version_ = StringAt(devtools_->Call("", "Browser.getVersion"), "product");
  } catch (const BrowserLost&) {
    const std::string log = ReadFileIfExists(profile() / "output.log").value_or("");
    throw Error("{} did not start: {}", FindBrowser(headed).string(), OneLine(LastLines(log, 3)));
  }

  devtools_->Listen("", [this](const std::string& event, const Json& params) {
    if (event == "Fetch.requestPaused") OnRequestPaused(params);
  });
  // Scripts, styles and images cannot write, and pausing each of them would slow every load.
  Json patterns = Json::array();
  for (const char* type : {"Document", "XHR", "Fetch", "Ping", "Other"}) {
    patterns.push_back({{"resourceType", type}});
  }
  devtools_->Call("", "Fetch.enable", {{"patterns", patterns}});
}

Browser::~Browser() {
  // An orderly exit, so that no process still writes to the profile while it is being removed.
  devtools_->Close();
  process_->Wait(kTimeToExit);
}

void Browser::Launch(bool headed) {
  Command command{.arguments = {FindBrowser(headed)}};
  // So that all that it leaves behind goes with the profile.
  command.environment["TMPDIR"] = profile();
  for (std::string& flag : BrowserFlags(profile(), headed))
    command.arguments.push_back(std::move(flag));

  // A socket in place of the two pipes: writing to it after the browser has died raises no signal.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    ThrowSystemError("create", "a socket");
  devtools_.emplace(Fd(ends[0]));
  const Fd theirs(ends[1]);
  const fs::path log_path = profile() / "output.log";
  const Fd log(open(log_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!log) ThrowSystemError("create", log_path);

  command.descriptors = {{1, log.get()}, {2, log.get()}, {3, theirs.get()}, {4, theirs.get()}};
  process_.emplace(command);
}

bool Browser::Admit(Request request) {
  const bool stops = WouldStop(request);
  (stops ? block_->stopped_ : sent_).push_back(std::move(request));
  return !stops;
}

void Browser::OnRequestPaused(const Json& params) {
  Request request = Request::From(Member(params, "request"));
  request.type = StringAt(params, "resourceType");
  const std::string id = StringAt(params, "requestId");
  if (PlaceOf(request.url) == kEmptyPagePath) {
    devtools_->Send("", "Fetch.fulfillRequest", MadeUpAnswer(params, 200, "text/html", ""));
  } else if (Admit(std::move(request))) {
    devtools_->Send("", "Fetch.continueRequest", {{"requestId", id}});
  } else if (block_->status_ != 0) {
    const std::string_view body = R"({"error":"Internal Server Error"})";
    devtools_->Send("", "Fetch.fulfillRequest",
                    MadeUpAnswer(params, block_->status_, "application/json", body));
  } else {
    devtools_->Send("", "Fetch.failRequest",
                    {{"requestId", id}, {"errorReason", "BlockedByClient"}});
  }
}

}  // namespace toolsweep
