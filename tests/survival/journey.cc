#include "tests/survival/journey.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "shards/state_dir.h"
#include "support/diff.h"
#include "support/text.h"
#include "tests/testing/free_port.h"
#include "tests/testing/notes_pages.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

constexpr const char* kDraft = "draft.txt";
constexpr const char* kHandEditedOutput = "schema.gen";
constexpr const char* kHandEdit = "my correction\n";

bool OnlyGainedBytes(std::string_view before, std::string_view after) {
  for (const char byte : after) {
    if (before.starts_with(byte)) before.remove_prefix(1);
  }
  return before.empty();
}

/// Without what differs between any two runs: times, random test values and the names of commits.
std::string ComparableJson(const Json& value) {
  static const RE2 commit("[0-9a-f]{40}");
  static const RE2 time(R"(\d{4}-\d\d-\d\d(T[\d:.]+Z)?)");
  static const RE2 test_value(R"(verification\] \w+)");
  std::string sorted = nlohmann::json(value).dump(1);
  RE2::GlobalReplace(&sorted, commit, "COMMIT");
  RE2::GlobalReplace(&sorted, time, "TIME");
  RE2::GlobalReplace(&sorted, test_value, "VALUE");
  return sorted;
}

}  // namespace

int CampaignSize(const char* variable, int quick_share) {
  const char* size = std::getenv(variable);
  return size != nullptr ? std::stoi(size) : quick_share;
}

Journey::Journey(std::string_view last_leg) : root_(fs::canonical(scratch_.root()) / "now/site") {
  for (const auto& [path, content] : NotesPages()) scratch_.Write("now/site/" + path, content);
  fs::create_directory(scratch_.root() / "now/tmp");
  environment_ = {{"TMPDIR", scratch_.root() / "now/tmp"},
                  {"XDG_CACHE_HOME", scratch_.root() / "now/cache"},
                  {"GIT_CONFIG_GLOBAL", "/dev/null"}};
  for (const char* who : {"AUTHOR", "COMMITTER"}) {
    environment_[fmt::format("GIT_{}_NAME", who)] = "Test";
    environment_[fmt::format("GIT_{}_EMAIL", who)] = "test@example.test";
    environment_[fmt::format("GIT_{}_DATE", who)] = "2026-01-01T00:00:00Z";
  }
  Shell(
      fmt::format("echo old | tee routes.gen >{0}; git init -q --template=; git add -A; "
                  "git commit -qm pages; echo mine >{1}; printf %s {2} >{0}",
                  kHandEditedOutput, kDraft, ShellWord(kHandEdit)));

  Travel("inventory", {"run", "--workers", "2"}, 3);
  if (last_leg == "inventory") return;
  DescribeTheApp();
  Travel("gate", {"approve", ToolOf("notes"), "--note", "fine", "--production-effect", "a note"});
  if (last_leg == "gate") return;
  Do({"approve", "--read-only"});
  Do({"reject", "--rest"});
  Do({"policy", "commit-per-batch", "--commit-state"});
  Travel("integrate", {"integrate", "--workers", "1"});
  if (last_leg == "integrate") return;
  // This gives healing something to repair.
  Shell(
      "sed -i 's/ data-mcp-[a-z0-9-]*//' search.html; git commit -qm 'lose a marker' search.html");
  Travel("verify", {"run", "--workers", "1"});
  if (last_leg == "verify") return;
  Travel("remove", {"remove", ToolOf("search"), ToolOf("notes")});
}

void Journey::DescribeTheApp() const {
  const int port = FreeLoopbackPort();
  Json manifest = Json::parse(ReadFile(root_ / kManifestPath));
  // The server leaves its process group, as those behind task runners do.
  manifest["app"].update(
      {{"baseUrl", fmt::format("http://127.0.0.1:{}", port)},
       {"startCommand",
        fmt::format("setsid {} {} ../notes & wait",
                    ShellWord((ToolsweepProgram().parent_path() / "notes_server").native()), port)},
       {"buildCommand",
        fmt::format("echo built | tee routes.gen >{}; sleep 0.1", kHandEditedOutput)}});
  PublishFile(root_ / kManifestPath, PrettyJson(manifest));
}

void Journey::Travel(const std::string& name, const std::vector<std::string>& arguments,
                     int status) {
  using Clock = std::chrono::steady_clock;
  fs::copy(scratch_.root() / "now", scratch_.root() / name, fs::copy_options::recursive);
  Leg& leg = legs_.emplace_back(Leg{name, arguments, status});
  WatchedRun run = Start(arguments);
  Clock::time_point last;
  while (run.NextCall()) {
    if (!leg.calls.empty()) {
      leg.calls.back().until_next =
          std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - last);
    }
    const Json manifest = Json::parse(ReadFileIfExists(root_ / kManifestPath).value_or("{}"));
    const std::string phase = StringAt(Member(manifest, "pipeline"), "phase", "detect");
    leg.calls.push_back({arguments.front() == "run" ? phase : name});
    last = Clock::now();
    run.Answer();
  }
  if (run.Finish() != status) throw Error("the undisturbed {} failed:\n{}", name, run.Output());
  leg.result = Result();
}

void Journey::Rewind(const Leg& leg) const {
  orphans_.KillAll();
  fs::remove_all(scratch_.root() / "now");
  fs::copy(scratch_.root() / leg.name, scratch_.root() / "now", fs::copy_options::recursive);
}

WatchedRun Journey::Start(const std::vector<std::string>& arguments) const {
  Command command = ToolsweepCommand(root_, arguments);
  command.environment = environment_;
  return {command, root_, scratch_.root()};
}

void Journey::Do(const std::vector<std::string>& arguments) const {
  WatchedRun run = Start(arguments);
  if (run.Finish() != 0) throw Error("{} failed:\n{}", arguments.front(), run.Output());
}

std::string Journey::Shell(const std::string& line) const {
  Command command = ShellCommand("set -e; " + line, root_);
  command.environment = environment_;
  command.foreground = true;
  CommandResult result = RunCommand(command, std::chrono::minutes(5));
  if (!result.ok()) throw Error("`{}` failed: {}", line, result.err);
  return std::move(result.out);
}

std::string Journey::ToolOf(const std::string& page) const {
  for (const Manifest manifest = ReadManifest(root_).value(); const Json& tool : manifest.tools()) {
    if (OwnFile(tool) == page + ".html") return IdOf(tool);
  }
  throw Error("{}.html has no tool", page);
}

std::string Journey::NotesOnServer() const {
  const std::string notes = ReadFileIfExists(root_ / "../notes").value_or("");
  return Count(Split(notes, '\n').size(), "note");
}

std::string Journey::Damage(const Leg& leg) const {
  std::string damage;
  for (const auto& [path, content] : NotesPages()) {
    if (!OnlyGainedBytes(content, ReadFileIfExists(root_ / path).value_or(""))) {
      damage += fmt::format("{} has lost bytes\n", path);
    }
  }
  if (ReadFileIfExists(root_ / kDraft) != "mine\n") damage += "the draft has changed\n";
  bool edit_is_kept = ReadFileIfExists(root_ / kHandEditedOutput) == kHandEdit;
  std::error_code no_folder;
  for (const auto& entry : fs::recursive_directory_iterator(root_ / kStateFolder, no_folder)) {
    edit_is_kept |= entry.is_regular_file() && Contains(ReadFile(entry.path()), kHandEdit);
  }
  if (!edit_is_kept) damage += "the edit that the build overwrites is nowhere\n";
  const std::optional<std::string> manifest = ReadFileIfExists(root_ / kManifestPath);
  if (manifest ? !Json::accept(*manifest) : &leg != &legs_.front())
    damage += "the manifest is lost\n";
  if (NotesOnServer() > "1 note") damage += fmt::format("the server has {}\n", NotesOnServer());
  return damage;
}

bool Journey::SettleUnknownWrite() const {
  const Manifest manifest = ReadManifest(root_).value_or(Manifest());
  for (const Json& tool : manifest.tools()) {
    if (StatusOf(tool) != Status::kSkipped ||
        StringAt(Member(tool, "failure"), "check") != "outcome")
      continue;
    fs::remove(root_ / "../notes");
    Do({"retry", IdOf(tool)});
    return true;
  }
  return false;
}

std::map<std::string, std::string> Journey::Result() const {
  std::map<std::string, std::string> result = {
      {"the server", NotesOnServer()},
      {"git's status", Shell("git --no-optional-locks status --porcelain")},
      {"the commits", Shell("git log --format=%s --name-status")}};
  for (auto entry = fs::recursive_directory_iterator(root_); entry != fs::end(entry); ++entry) {
    const std::string path = entry->path().lexically_relative(root_);
    if (path == ".git" || path.starts_with(".webmcpify/progress.") || path == ".webmcpify/logs") {
      entry.disable_recursion_pending();
    } else if (!path.starts_with(kStateFolder)) {
      result[path] = entry->is_directory() ? "a folder" : ReadFile(entry->path());
    } else if (path == kManifestPath) {
      Json manifest = Json::parse(ReadFile(entry->path()));
      result["the pipeline"] = ComparableJson(std::exchange(manifest["pipeline"], nullptr));
      // It tells how the result came about.
      manifest.erase("log");
      result[path] = ComparableJson(manifest);
    } else if (entry->is_regular_file()) {
      result[path] = entry->file_size() > 0 ? "a file" : "an empty file";
    }
  }
  return result;
}

std::string Journey::Differences(const Leg& leg, bool write_was_retried) const {
  std::map<std::string, std::pair<std::string, std::string>> sides;
  for (const auto& [what, value] : leg.result) sides[what].first = value + '\n';
  for (const auto& [what, value] : Result()) sides[what].second = value + '\n';
  if (write_was_retried) {
    // That was a second wave, with its own baseline, audit and commit.
    sides.erase("the pipeline");
    const std::string record = Shell("git log -1 --format=%s --name-status");
    std::string& commits = sides["the commits"].second;
    if (commits.starts_with(record)) commits.erase(0, record.size());
  }
  std::string differences;
  for (const auto& [what, both] : sides) differences += UnifiedDiff(what, both.first, both.second);
  return Shorten(differences, 3000);
}

std::string Journey::StateElsewhere() const {
  return NotesOnServer() + Shell("git rev-parse HEAD; git ls-files --stage");
}

std::vector<std::string> Journey::TemporaryFiles() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(environment_.at("TMPDIR"))) {
    names.push_back(entry.path().filename());
  }
  return names;
}

}  // namespace toolsweep
