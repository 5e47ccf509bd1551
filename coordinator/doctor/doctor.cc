#include "coordinator/doctor/doctor.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "coordinator/doctor/git_probe.h"
#include "coordinator/doctor/login_probes.h"
#include "coordinator/phases/detection.h"
#include "coordinator/phases/summary.h"
#include "coordinator/phases/verify/app_server.h"
#include "shards/secrets.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/spelling.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::string_view kInstallBrowser =
    "Install Chromium 156 or later (on Debian: apt install chromium-headless-shell), or name one "
    "in TOOLSWEEP_BROWSER.";

std::vector<Url> DeclaredOrigins(const Json& app, const std::string& base_url) {
  std::vector<std::string> addresses = StringsAt(app, "backendOrigins");
  addresses.push_back(base_url);
  std::vector<Url> origins;
  for (const std::string& address : addresses) {
    const std::optional<Url> url = Url::Parse(address);
    if (!url) throw Error("\"{}\" is not an address such as http://localhost:3000", address);
    origins.push_back(*url);
  }
  return origins;
}

/// A script of the app's package that goes by the name of a back end, as a command; or empty.
std::string BackEndCommand(const fs::path& root, const Json& app) {
  static const RE2 name(R"((?i)(\w+[:-])?(server|api|back-?end|mocks?)([:-](dev|start))?)");
  const std::string text =
      ReadFileIfExists(PathInside(root, JoinPath(RootOf(app), "package.json"))).value_or("{}");
  const Json package = ParseJson(text, "package.json");
  for (const auto& script : Member(package, "scripts").items()) {
    std::string command =
        fmt::format("{} run {}", StringAt(app, "packageManager", "npm"), script.key());
    if (RE2::FullMatch(script.key(), name) && !Contains(StringAt(app, "startCommand"), command)) {
      return command;
    }
  }
  return "";
}

class Doctor {
 public:
  Doctor(const fs::path& root, LocalBrowser& browser, Progress& progress,
         const std::function<void(const Checkup&)>& report)
      : root_(root), browser_(browser), progress_(progress), report_(report) {}

  void Examine(const std::vector<std::string>& app_ids) {
    const bool is_readable = ReadState();
    Report(ProbeGit(root_, manifest_));
    has_webmcp_ = ExamineBrowser();
    if (!is_readable || !FindApps()) return;
    const std::set<std::string> chosen = AppsToStart(app_ids);
    for (const Json* app : manifest_.Apps()) {
      app_ = app;
      if (chosen.contains(AppName(*app))) {
        ExamineApp(*app);
      } else if (app_ids.empty()) {
        Report({"start", Health::kSkipped, "It has no approved tool, so it was not started.",
                fmt::format("toolsweep doctor --app {}", ShellWord(AppName(*app)))});
      }
    }
  }

 private:
  void Report(Checkup checkup) {
    if (app_ != nullptr) {
      checkup.app = AppName(*app_);
      checkup.finding = HideSecrets(std::move(checkup.finding), *app_);
    }
    report_(checkup);
  }

  bool ReadState() {
    try {
      std::optional<Manifest> recorded = ReadManifest(root_);
      Report({"manifest", Health::kOk,
              recorded ? fmt::format("Phase {}, {}.", PhaseName(recorded->phase()),
                                     CountByStatus(*recorded))
                       : "There is none yet, so the apps are taken as detected."});
      if (recorded) manifest_ = std::move(*recorded);
      return true;
    } catch (const Error& error) {
      Report({"manifest", Health::kFailed, error.what(),
              "Correct it, or take the last good version from git."});
      return false;
    }
  }

  bool ExamineBrowser() {
    std::string_view probe = "browser";
    try {
      Report({probe, Health::kOk, browser_.Start()});
      probe = "webmcp";
      browser_.ProveWebMcp();
      Report({probe, Health::kOk, "A tool was registered and called through native WebMCP."});
      return true;
    } catch (const Error& error) {
      Report({probe, Health::kFailed, error.what(), std::string(kInstallBrowser)});
      return false;
    }
  }

  /// As the next run would, but in memory.
  bool FindApps() {
    try {
      const std::optional<Git> git = Git::Open(root_);
      if (!RecordApps(manifest_, SnapshotOf(root_, git ? &*git : nullptr))) {
        throw Error("There is no web front end in {}.", root_.string());
      }
    } catch (const Error& error) {
      Report({"apps", Health::kFailed, error.what(),
              "Run toolsweep in the repository of a web app, or name that with -C."});
      return false;
    }
    Report({"apps", Health::kOk, fmt::format("Found {}.", Join(AppIds(), ", "))});
    constexpr std::string_view kTopic = "[detect] ";
    for (const std::string& blocker : manifest_.Blockers()) {
      if (!blocker.starts_with(kTopic)) continue;
      // Detection words each as "cause; remedy".
      const std::string text = blocker.substr(kTopic.size());
      const std::size_t cut = text.find("; ");
      Report({"apps", Health::kWarning, text.substr(0, cut),
              cut != std::string::npos ? text.substr(cut + 2) : "See docs/detection.md."});
    }
    return true;
  }

  std::vector<std::string> AppIds() {
    std::vector<std::string> ids;
    for (const Json* app : manifest_.Apps()) ids.push_back(AppName(*app));
    return ids;
  }

  std::set<std::string> AppsToStart(const std::vector<std::string>& wanted) {
    const std::vector<std::string> ids = AppIds();
    for (const std::string& id : wanted) {
      if (std::count(ids.begin(), ids.end(), id) > 0) continue;
      throw InputError("there is no app {}.{} The apps are: {}", id, DidYouMean(id, ids),
                       Join(ids, ", "));
    }
    if (!wanted.empty()) return {wanted.begin(), wanted.end()};
    std::set<std::string> chosen;
    for (const Json& tool : manifest_.tools()) {
      if (IsAccepted(tool)) chosen.insert(AppName(manifest_.AppOf(tool)));
    }
    if (chosen.empty()) chosen.insert(ids.front());
    return chosen;
  }

  void ExamineApp(const Json& app) {
    for (Checkup& checkup : ProbeLogins(root_, manifest_, app)) Report(std::move(checkup));
    progress_.Note("Waiting for the app to answer...");
    const TempDir scratch;
    std::optional<AppServer> server;
    try {
      server.emplace(root_, app, scratch.path() / "app.log");
    } catch (const InsecureContext& error) {
      return Report({"secure-context", Health::kFailed, error.what(), kSecureContextRemedy});
    } catch (const Error& error) {
      return Report({"start", Health::kFailed, error.what(),
                     fmt::format("Make the app start by hand, then correct its startCommand and "
                                 "baseUrl in {}.",
                                 kManifestPath)});
    }
    Report({"start", Health::kOk,
            fmt::format("It {} at {}.", server->was_running() ? "was running already" : "answers",
                        server->base_url())});
    ExaminePage(app, server->base_url());
  }

  void ExaminePage(const Json& app, const std::string& base_url) {
    if (!has_webmcp_) {
      return Report({"page", Health::kSkipped, "There is no browser to load it in.",
                     "Mend the browser first."});
    }
    try {
      const PageFacts facts = browser_.Visit(base_url, DeclaredOrigins(app, base_url));
      for (Checkup& checkup : ProbePage(facts, BackEndCommand(root_, app), std::time(nullptr)))
        Report(std::move(checkup));
    } catch (const Error& error) {
      Report({"page", Health::kFailed, error.what(),
              "Set baseUrl to the address at which the page ends up, and list other origins in "
              "backendOrigins. Over HTTPS, the browser must trust the certificate."});
    }
  }

  const fs::path& root_;
  LocalBrowser& browser_;
  Progress& progress_;
  const std::function<void(const Checkup&)>& report_;
  Manifest manifest_;
  const Json* app_ = nullptr;
  bool has_webmcp_ = false;
};

}  // namespace

void RunDoctor(const fs::path& root, const std::vector<std::string>& app_ids, LocalBrowser& browser,
               Progress& progress, const std::function<void(const Checkup&)>& report) {
  Doctor(root, browser, progress, report).Examine(app_ids);
}

}  // namespace toolsweep
