#include "worker/browser/browser.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/text.h"
#include "worker/browser/url.h"

namespace toolsweep {
namespace {

constexpr Millis kTimeToExit{3000};

// If we are killed outright no destructor runs, so a shell around the browser removes the profile.
// It does so only on that signal: after a failed start we still need the log.
constexpr const char* kLauncherScript = R"(trap 'sleep 0.5; rm -rf -- "$0"' TERM; "$@")";

std::vector<std::string> BrowserFlags(const fs::path& profile, bool headed) {
  std::vector<std::string> flags = {
      "--remote-debugging-pipe",
      "--user-data-dir=" + profile.string(),
      "--enable-features=WebMCP",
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
  };
  if (!headed) flags.insert(flags.end(), {"--headless", "--disable-gpu"});
  // Chromium will not start its sandbox as root.
  if (geteuid() == 0) flags.emplace_back("--no-sandbox");
  return flags;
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

Browser::Browser(bool headed) {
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
  Command command{.arguments = {"/bin/sh", "-c", kLauncherScript, profile(), FindBrowser(headed)}};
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

void Browser::OnRequestPaused(const Json& params) {
  Request request = Request::From(Member(params, "request"));
  const std::string id = StringAt(params, "requestId");
  if (PlaceOf(request.url) == kEmptyPagePath) {
    const Json headers = Json::array({{{"name", "Content-Type"}, {"value", "text/html"}}});
    devtools_->Send(
        "", "Fetch.fulfillRequest",
        {{"requestId", id}, {"responseCode", 200}, {"responseHeaders", headers}, {"body", ""}});
  } else if (block_ != nullptr && request.IsWrite() && !(block_->lets_pass_ && block_->lets_pass_(request))) {
    block_->stopped_.push_back(std::move(request));
    devtools_->Send("", "Fetch.failRequest",
                    {{"requestId", id}, {"errorReason", "BlockedByClient"}});
  } else {
    devtools_->Send("", "Fetch.continueRequest", {{"requestId", id}});
  }
}

}  // namespace toolsweep
