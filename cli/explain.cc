#include "cli/explain.h"

#include <re2/re2.h>

#include <algorithm>

#include "coordinator/phases/cache/kept_listing.h"
#include "shards/ids.h"
#include "support/error.h"
#include "support/hand_written.h"
#include "support/paths.h"
#include "support/spelling.h"
#include "worker/inventory/explanation.h"
#include "worker/survey/app_scope.h"
#include "worker/syntax/tree_packing.h"

namespace toolsweep {
namespace {

int FirstLineOf(const Json& verdict) { return LineOfSource(StringAt(verdict, "source")); }

int LastLineOf(const Json& verdict) { return verdict.value("lastLine", FirstLineOf(verdict)); }

/// Those that start on the line, or else the innermost ones around it.
Json VerdictsAtLine(const Json& verdicts, int line) {
  int nearest = 0;
  for (const Json& verdict : verdicts) {
    if (FirstLineOf(verdict) <= line && line <= LastLineOf(verdict))
      nearest = std::max(nearest, FirstLineOf(verdict));
  }
  Json found = Json::array();
  for (const Json& verdict : verdicts) {
    if (FirstLineOf(verdict) == nearest && line <= LastLineOf(verdict)) found.push_back(verdict);
  }
  return found;
}

class Explainer {
 public:
  Explainer(const fs::path& root, Manifest& manifest)
      : manifest_(manifest),
        files_(ListFiles(root)),
        trees_(TreeStoreOf(root)),
        project_(files_, &trees_) {}

  Json OfTool(const Json& tool) {
    const std::string path = OwnFile(tool);
    const bool can_look = IsAnalysed(tool) && files_.Contains(path);
    for (Json& verdict : can_look ? VerdictsIn(manifest_.AppOf(tool), path) : Json::array()) {
      if (IdOf(Member(verdict, "tool")) == IdOf(tool) && !verdict.contains("note"))
        return {{"verdicts", Json::array({std::move(verdict)})}};
    }
    const Json verdict = {
        {"tool", tool},
        {"note", IsAnalysed(tool)
                     ? "Its action is no longer in the code as it was. Run `toolsweep inventory`."
                     : "A person or another program wrote this entry."}};
    return {{"verdicts", Json::array({verdict})}};
  }

  Json OfPlace(const std::string& subject) {
    static const RE2 kWithLine(R"((.+?):(\d{1,9})(?::\d+)?)");
    std::string path;
    int line = 0;
    if (!RE2::FullMatch(subject, kWithLine, &path, &line)) path = subject;
    if (fs::path(path).is_absolute()) path = fs::path(path).lexically_relative(files_.root());
    path = JoinPath("", path);
    Json explanation = {{"verdicts", Json::array()}, {"passesThrough", ToolsThrough(path, line)}};
    if (const std::string reason = WhyLeftOut(path, subject); !reason.empty()) {
      explanation["leftOut"] = reason;
      return explanation;
    }
    const Json verdicts = VerdictsIn(AppOfFile(path), path);
    explanation["verdicts"] = line == 0 ? verdicts : VerdictsAtLine(verdicts, line);
    if (const std::string& problem = project_.Load(path).problem(); !problem.empty())
      explanation["problem"] = problem;
    return explanation;
  }

 private:
  static FileIndex ListFiles(const fs::path& root) {
    const std::optional<Git> git = Git::Open(root);
    std::optional<Snapshot> recalled = KeptListing(root, git ? &*git : nullptr).Recall();
    return recalled ? std::move(recalled->files) : SnapshotOf(root, git ? &*git : nullptr).files;
  }

  Json VerdictsIn(const Json& app, const std::string& path) {
    Json verdicts = ExplainFile(project_, app, path);
    for (Json& verdict : verdicts) {
      if (!verdict.contains("tool")) continue;
      const Json& tools = manifest_.tools();
      const auto known = std::find_if(tools.begin(), tools.end(), [&](const Json& tool) {
        return Member(tool, "identity") == verdict["tool"]["identity"];
      });
      if (known != tools.end()) {
        verdict["tool"] = *known;
      } else {
        verdict["note"] = "The manifest has no entry for it as the code is now.";
      }
    }
    std::stable_sort(verdicts.begin(), verdicts.end(),
                     [](const Json& a, const Json& b) { return FirstLineOf(a) < FirstLineOf(b); });
    return verdicts;
  }

  /// The area under which the manifest lists something of the file, or null.
  const Json* RecordedArea(const std::string& path) const {
    std::string id;
    for (const Json& entry : Member(manifest_.document(), "routeCoverage")) {
      for (const Json& element : Member(entry, "withoutTool")) {
        if (id.empty() && FileOfSource(StringAt(element, "source")) == path)
          id = StringAt(entry, "area");
      }
    }
    for (const Json& tool : manifest_.tools()) {
      if (id.empty() && OwnFile(tool) == path) id = StringAt(tool, "area");
    }
    const Json& areas = manifest_.areas();
    const auto area =
        std::find_if(areas.begin(), areas.end(), [&](const Json& one) { return IdOf(one) == id; });
    return area != areas.end() ? &*area : nullptr;
  }

  const Json& AppOfFile(const std::string& path) {
    if (const Json* area = RecordedArea(path)) return manifest_.AppOfArea(*area);
    return manifest_.AppAround(path, *manifest_.Apps().front());
  }

  std::string WhyLeftOut(const std::string& path, const std::string& subject) {
    if (!files_.Contains(path)) {
      std::error_code unreadable;
      if (fs::is_regular_file(files_.root() / path, unreadable) && !path.starts_with(".."))
        return "git ignores it, or it is part of a dependency or of build output";
      const std::string tool = DidYouMean(subject, IdsOf(manifest_.tools()));
      throw InputError("{} is neither a tool nor a file in {}.{}", subject, files_.root().string(),
                       tool.empty() ? DidYouMean(path, files_.paths()) : tool);
    }
    if (RecordedArea(path) != nullptr) return {};
    if (!IsParsable(path)) return "its language is not one that toolsweep reads";
    if (const auto kind = WhyNotHandWritten(path, project_.Text(path)))
      return fmt::format("it is {} code", *kind);
    const Json& app = AppOfFile(path);
    AppScope scope(project_, {{"app", app}});
    if (scope.RoleOf(path) != FolderRole::kSource)
      return "its name or folder marks it as a test, a story, or code that no page is built from";
    const bool is_elsewhere =
        !scope.Owns(path) && MayBindAction({project_, path, project_.Text(path)});
    return is_elsewhere ? "no app renders it" : "";
  }

  /// The tools of other elements whose way to their effect leads through the place.
  Json ToolsThrough(const std::string& path, int line) const {
    Json ids = Json::array();
    for (const Json& tool : manifest_.tools()) {
      const std::vector<std::string> sources = StringsAt(tool, "source");
      const auto is_here = [&](const std::string& source) {
        return FileOfSource(source) == path && (line == 0 || LineOfSource(source) == line);
      };
      if (std::any_of(sources.begin(), sources.end(), is_here) && !is_here(sources.front()))
        ids.push_back(IdOf(tool));
    }
    return ids;
  }

  Manifest& manifest_;
  FileIndex files_;
  SharedStore trees_;
  Project project_;
};

}  // namespace

Json Explain(const fs::path& root, Manifest& manifest, const std::string& subject) {
  if (manifest.phase() == Phase::kDetect)
    throw InputError("there is nothing to explain yet. Next: toolsweep inventory");
  Explainer explainer(root, manifest);
  const Json* tool = manifest.FindTool(subject);
  return tool != nullptr ? explainer.OfTool(*tool) : explainer.OfPlace(subject);
}

}  // namespace toolsweep
