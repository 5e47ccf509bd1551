#include "coordinator/review/desk.h"

#include <sys/stat.h>

#include "coordinator/phases/live_progress.h"
#include "coordinator/review/decisions.h"
#include "coordinator/review/page_data.h"
#include "shards/scope.h"
#include "shards/state_dir.h"
#include "support/error.h"
#include "support/git.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool HasSameAppsAndAreas(const Manifest& a, const Manifest& b) {
  return Member(a.document(), "app") == Member(b.document(), "app") &&
         Member(a.document(), "apps") == Member(b.document(), "apps") && a.areas() == b.areas();
}

}  // namespace

const Edition::Row& Edition::RowNamed(const std::string& id) const {
  const auto found = row_by_id.find(id);
  if (found == row_by_id.end()) throw InputError("no tool is named {}", Shorten(id, 128));
  return rows[found->second];
}

Desk::Desk(fs::path root) : root_(std::move(root)), top_(root_) {
  if (const std::optional<Git> git = Git::Open(root_)) {
    has_git_ = true;
    prefix_ = git->prefix();
    for (std::size_t depth = Split(prefix_, '/').size(); depth > 0; --depth)
      top_ = top_.parent_path();
  }
  stamp_ = StampOfManifest();
  Publish(ReadManifest(root_).value_or(Manifest()));
}

std::shared_ptr<const Edition> Desk::edition() const {
  const std::lock_guard lock(edition_mutex_);
  return edition_;
}

std::string Desk::StampOfManifest() const {
  struct stat file {};
  if (stat((root_ / kManifestPath).c_str(), &file) != 0) return "";
  return fmt::format("{} {} {}.{}", file.st_ino, file.st_size, file.st_ctim.tv_sec,
                     file.st_ctim.tv_nsec);
}

void Desk::Refresh() {
  // The stamp first: a write after it then causes one more reading, and is never missed.
  const std::string stamp = StampOfManifest();
  if (std::exchange(stamp_, stamp) == stamp) return;
  try {
    Publish(ReadManifest(root_).value_or(Manifest()));
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

void Desk::Publish(Manifest manifest) {
  const std::shared_ptr<const Edition> last = edition();
  bool same_setting = HasSameAppsAndAreas(manifest, last->manifest);
  if (std::string text = ReadCodeOwners(top_); text != owners_text_) {
    owners_ = CodeOwners(text);
    owners_text_ = std::move(text);
    same_setting = false;
  }
  const auto next = std::make_shared<Edition>();
  next->number = last->number + 1;
  next->manifest = std::move(manifest);
  const Scope scope = ScopeOf(next->manifest);
  bool same_ids = true;
  for (const Json& tool : next->manifest.tools()) {
    // Until the inventory has finished, a new tool has no name of its own.
    if (!scope.HoldsTool(tool) || tool.contains("candidateIds")) continue;
    const std::size_t index = next->rows.size();
    next->row_by_id.emplace(IdOf(tool), index);
    same_ids = same_ids && index < last->rows.size() && IdOf(*last->rows[index].tool) == IdOf(tool);
    if (same_ids && same_setting && *last->rows[index].tool == tool) {
      next->rows.emplace_back(last->rows[index]).tool = &tool;
    } else {
      next->rows.push_back({ListRowOf(next->manifest, tool, owners_.Of(prefix_ + OwnFile(tool))),
                            &tool, next->number});
    }
  }
  same_ids = same_ids && next->rows.size() == last->rows.size();
  next->listed_since = same_ids ? last->listed_since : next->number;
  problem_.clear();
  const std::lock_guard lock(edition_mutex_);
  edition_ = next;
}

Json Desk::News(std::uint64_t since) {
  const std::lock_guard lock(disk_mutex_);
  Refresh();
  const std::shared_ptr<const Edition> now = edition();
  Json news = {{"edition", now->number}, {"problem", problem_}, {"live", ReadLiveProgress(root_)}};
  if (since == now->number) return news;
  const bool complete = since == 0 || since < now->listed_since;
  Json rows = Json::array();
  for (const Edition::Row& row : now->rows) {
    if (complete || row.since > since) rows.push_back(row.shown);
  }
  Json overview = OverviewOf(now->manifest);
  overview["name"] = root_.filename().string();
  overview["hasGit"] = has_git_;
  news["overview"] = std::move(overview);
  news["complete"] = complete;
  news["rows"] = std::move(rows);
  return news;
}

Json Desk::Decide(const Json& decisions) {
  if (!decisions.is_array()) throw InputError("the decisions must come as an array");
  const std::lock_guard lock(disk_mutex_);
  Json results = Json::array();
  Manifest manifest;
  {
    StateDir state(root_);
    manifest = state.Load().value_or(Manifest());
    bool changed = false;
    for (const Json& decision : decisions) {
      try {
        results.push_back(ApplyDecision(manifest, decision, has_git_));
        changed = true;
      } catch (const InputError& refusal) {
        results.push_back({{"refused", refusal.what()}});
      }
    }
    if (!changed) return results;
    if (const std::optional<std::string> copy = state.Save(manifest))
      results.front()["commentsKeptIn"] = *copy;
    stamp_ = StampOfManifest();
  }
  Publish(std::move(manifest));
  return results;
}

}  // namespace toolsweep
