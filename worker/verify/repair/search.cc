#include "worker/verify/repair/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <set>

#include "shards/tool_kind.h"
#include "support/text.h"
#include "worker/verify/repair/rehearsal.h"

namespace toolsweep {
namespace {

/// Each costs a load of the page.
constexpr int kMostSurveys = 12;
constexpr std::size_t kMostChanges = 3;

/// A drive, and how it came from the one that failed.
struct DriveCandidate {
  Json drive;
  std::vector<std::string> kinds;
  std::vector<std::string> changes;

  DriveCandidate Then(Json next, std::string kind, std::string change) const {
    DriveCandidate result{std::move(next), kinds, changes};
    result.kinds.push_back(std::move(kind));
    result.changes.push_back(std::move(change));
    return result;
  }
};

std::string DescribeControl(const Json& drive) {
  const Json& names = Member(drive, "names");
  const bool is_named = names.size() > Member(drive, "open").size() && !names.back().empty();
  return StringAt(drive, "control") +
         (is_named ? " named " + CompactJson(names.back().front()) : "");
}

std::string DescribeCommit(const Json& drive) {
  const std::string commit = StringAt(drive, "commit");
  if (commit == "submit")
    return fmt::format("It submits by pressing {}.", StringAt(drive, "submit"));
  const char* verb = commit == "click"   ? "clicks"
                     : commit == "enter" ? "presses Enter in"
                                         : "changes and leaves";
  return fmt::format("It {} {}.", verb, DescribeControl(drive));
}

std::string DescribeFields(const Json& before, const Json& after) {
  std::vector<std::string> moved;
  const Json& fields = Member(after, "fields");
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != Member(before, "fields")[i]) moved.push_back(CompactJson(fields[i]));
  }
  return fmt::format("It finds its fields by {}.", Join(moved, ", "));
}

class RepairSearch {
 public:
  RepairSearch(Rehearsal& rehearsal, const Json& spec)
      : rehearsal_(rehearsal), tried_(Member(spec, "tried")) {}

  /// Breadth first, so that the repair with the fewest changes wins.
  std::optional<DriveCandidate> Run(const Json& drive) {
    std::deque<DriveCandidate> waiting = {{drive}};
    for (int surveys = 0; surveys < kMostSurveys && !waiting.empty(); ++surveys) {
      const DriveCandidate way = std::move(waiting.front());
      waiting.pop_front();
      const Json survey = rehearsal_.Survey("surveyWay", way.drive);
      if (IsTrue(survey, "clear")) {
        if (std::optional<DriveCandidate> found = Complete(way)) return found;
      } else if (way.changes.size() < kMostChanges) {
        Widen(way, survey, waiting);
      }
    }
    return std::nullopt;
  }

 private:
  void Widen(const DriveCandidate& way, const Json& survey, std::deque<DriveCandidate>& waiting) {
    // A control that is in sight is likelier than one that an untried step may show.
    for (const Json& drive : Member(survey, "anchors")) {
      waiting.push_front(
          way.Then(drive, "anchor", fmt::format("Its control is {}.", DescribeControl(drive))));
    }
    std::set<std::string> openers;
    for (const Json& opening : Member(survey, "openings")) {
      const std::string opener = StringAt(opening, "opener");
      // What could be pressed before is tried on its own. Only what has just appeared goes on top.
      if (known_openers_.contains(opener)) continue;
      openers.insert(opener);
      waiting.push_back(way.Then(opening["drive"], "opening",
                                 opener.empty() ? "It needs no opening step."
                                                : fmt::format("It first presses {}.", opener)));
    }
    known_openers_.merge(openers);
  }

  /// For a way that leads to a control: the fields and the last step that make it work.
  std::optional<DriveCandidate> Complete(DriveCandidate way) {
    const Json survey = rehearsal_.Survey("surveyControl", way.drive);
    const Json& refitted = Member(survey, "fields");
    if (refitted.is_object() && nlohmann::json(refitted) != nlohmann::json(way.drive)) {
      way = way.Then(refitted, "field", DescribeFields(way.drive, refitted));
    }
    if (!way.changes.empty() && Works(way.drive)) return way;
    for (const Json& drive : Member(survey, "commits")) {
      if (Works(drive)) return way.Then(drive, "submit", DescribeCommit(drive));
    }
    return std::nullopt;
  }

  bool Works(const Json& drive) {
    const auto is_same = [&](Json other) {
      other.erase("page");
      return nlohmann::json(other) == nlohmann::json(drive);
    };
    return std::none_of(tried_.begin(), tried_.end(), is_same) &&
           rehearsal_.FindFault(drive).empty();
  }

  Rehearsal& rehearsal_;
  const Json& tried_;
  std::set<std::string> known_openers_;
};

}  // namespace

Json SearchForRepair(Session& session, const Json& spec) {
  const Json& tool = Member(spec, "tool");
  Rehearsal rehearsal(session, spec);
  if (!IsDeclarative(tool) && !rehearsal.HasRuntime()) {
    return {{"lacksRuntime", true}, {"fault", "its page does not start the runtime"}};
  }
  Json result = {{"page", session.probe().Ask("pagePattern", {StringAt(tool, "route")})}};
  Json drive = Member(tool, "drive");
  drive.erase("page");
  const std::string fault = rehearsal.FindFault(drive);
  result["works"] = fault.empty();
  result["fault"] = fault;
  if (fault.empty() || !IsTrue(spec, "search")) return result;
  if (const std::optional<DriveCandidate> found = RepairSearch(rehearsal, spec).Run(drive)) {
    result["repair"] = {{"kind", found->kinds.front()},
                        {"what", Join(found->changes, " ")},
                        {"drive", found->drive}};
  }
  return result;
}

}  // namespace toolsweep
