#include "worker/verify/recipe.h"

#include "worker/verify/checks/calls.h"
#include "worker/verify/checks/cleanup.h"

namespace toolsweep {
namespace {

class RecipeRun {
 public:
  RecipeRun(Session& session, const Json& assignment, const ToolChecker::Announcer& announce)
      : session_(session),
        assignment_(assignment),
        announce_(announce),
        scene_(session),
        trace_{.tool = Member(Member(assignment, "recipe"), "tool")} {}

  /// Leaves `report` alone if the tool needs no record, or if this role cannot make one.
  void Check(ToolReport& report) {
    const std::string id = IdOf(Member(assignment_, "tool"));
    const bool is_wanted = Find(Member(assignment_, "tool")).empty();
    const std::string place = is_wanted ? Find(trace_.tool) : "";
    if (place.empty()) return void(scene_.Leave());
    trace_.url = session_.app().UrlOf(place);

    if (CanSeed(trace_.tool)) {
      const Seeding seeding(scene_, trace_.tool, id);
      return CheckTool(report);
    }
    if (!IsTrue(session_.host().Ask({{"recipe", id}}), "allowed")) return void(scene_.Leave());
    if (Succeeds([this] { MakeRecord(); })) CheckTool(report);
    // What the tool has left goes with the record.
    if (!trace_.call.writes.empty())
      report.left_behind = TakeRecordBack() ? "" : trace_.DescribeLeftovers();
    scene_.Leave();
    session_.host().Ask({{"recipe", nullptr}});
  }

 private:
  /// What goes wrong with the recipe's tool is reported when that is verified itself.
  static bool Succeeds(const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const Blocker&) {
      throw;
    } catch (const Finding&) {
      return false;
    } catch (const PageError&) {
      return false;
    }
  }

  /// The place that has the tool, or empty.
  std::string Find(const Json& tool) {
    ToolReport found;
    bool is_there = false;
    Succeeds([&] { is_there = ToolLocator(scene_).Find(tool, /*required=*/false, found); });
    return is_there ? found.place : "";
  }

  void MakeRecord() {
    if (!FitExample(scene_, trace_)) scene_.Show(trace_.url);
    RequireStillRegistered(scene_, trace_);
    trace_.removers_before = scene_.probe().Ask("countRemovers");
    CallValidExample(scene_, trace_, Guard::kNone);
  }

  void CheckTool(ToolReport& report) {
    scene_.Leave();
    session_.MarkDirty();
    Json assignment = assignment_;
    // An app may go on to the page of what it has made, and have no other link to it.
    const std::string landed = session_.app().PlaceIn(trace_.after.url);
    if (!landed.empty() && trace_.after.url != trace_.before.url)
      assignment["tool"]["otherRoutes"].push_back(landed);
    const Json spec = {{"tools", Json::array({std::move(assignment)})}};
    std::vector<ToolReport> reports(1);
    try {
      ToolChecker(session_, spec, announce_).Run(reports);
    } catch (const BrowserLost& loss) {
      NoteBrowserLost(report = reports[0], loss);
      throw;
    } catch (const Blocker&) {
      report = reports[0];
      throw;
    }
    report = reports[0];
    session_.MarkDirty();
  }

  bool TakeRecordBack() {
    bool is_gone = false;
    Succeeds([&] {
      const Signs signs = SeekSigns(scene_, trace_, /*thorough=*/true);
      is_gone = CleanUp(scene_, trace_, signs) != Cleanup::kImpossible;
    });
    return is_gone;
  }

  Session& session_;
  const Json& assignment_;
  const ToolChecker::Announcer& announce_;
  Scene scene_;
  RunTrace trace_;
};

}  // namespace

void CheckByRecipes(Session& session, const Json& spec, const ToolChecker::Announcer& announce,
                    std::vector<ToolReport>& reports) {
  for (std::size_t at = 0; at < reports.size(); ++at) {
    const Json& assignment = Member(spec, "tools")[at];
    if (!reports[at].done && assignment.contains("recipe"))
      RecipeRun(session, assignment, announce).Check(reports[at]);
  }
}

}  // namespace toolsweep
