#include "worker/verify/tool_check.h"

#include <algorithm>
#include <deque>
#include <map>

#include "worker/verify/checks/contract.h"
#include "worker/verify/checks/route_check.h"
#include "worker/verify/checks/shared_page.h"
#include "worker/verify/checks/write_trial.h"

namespace toolsweep {
namespace {

bool IsForbidden(const Subject& subject) {
  return StringAt(subject.assignment, "presence") == "forbidden";
}

bool IsRequired(const Subject& subject) {
  return StringAt(subject.assignment, "presence") != "optional" && !IsForbidden(subject);
}

}  // namespace

void ToolChecker::Run(std::vector<ToolReport>& reports) {
  std::deque<Subject> subjects;
  for (std::size_t at = 0; at < reports.size(); ++at) {
    if (!reports[at].done) subjects.push_back({Member(spec_, "tools")[at], reports[at] = {}});
  }
  SignIn& sign_in = scene_.session().sign_in();
  if (!docket_.Attempt(subjects.front(), [&] { sign_in.Begin(); })) return;
  const int login = sign_in.serial();

  std::map<std::string, std::vector<Subject*>> by_place;
  std::vector<Subject*> missing;
  for (Subject& subject : subjects) {
    if (Locate(subject)) {
      by_place[subject.report.place].push_back(&subject);
    } else if (!subject.report.done) {
      missing.push_back(&subject);
    }
  }
  for (Subject* subject : missing) CheckSeeded(*subject);
  for (const auto& page : by_place) CheckOnPage(page.second);
  for (Subject& subject : subjects) RetryIfSignedOut(subject, login);

  for (Subject& subject : subjects) {
    if (subject.report.done) continue;
    const int current = sign_in.serial();
    Write(subject);
    RetryIfSignedOut(subject, current);
  }
  scene_.Leave();
}

/// True if the tool is on its page and as it was approved.
bool ToolChecker::Locate(Subject& subject) {
  bool found = false;
  return docket_.Attempt(subject, [&] {
    found = locator_.Find(subject.tool(), IsRequired(subject), subject.report);
    if (found) Admit(subject);
  }) && found;
}

void ToolChecker::Admit(Subject& subject) {
  ToolReport& report = subject.report;
  if (IsForbidden(subject)) {
    const std::string& role = scene_.session().app().role;
    throw CheckFailed(Diagnosis::kRoleLeak, "registered on {} for {}, who should not have it",
                      report.place, role.empty() ? "a visitor" : "role " + role);
  }
  report.Pass();
  const Json registered = scene_.page().tools().at(IdOf(subject.tool()));
  report.check = "schema";
  CheckSchema(subject.tool(), registered);
  report.Pass();
  report.check = "annotations";
  CheckAnnotations(subject.tool(), registered);
  report.Pass();
}

/// For a tool that its page lacks. A role that must lack a row's tool proves nothing on an empty
/// list either.
void ToolChecker::CheckSeeded(Subject& subject) {
  std::unique_ptr<Seeding> seeding;
  docket_.Attempt(subject, [&] {
    scene_.Show(scene_.session().app().UrlOf(subject.report.place));
    seeding = SeedFor(subject.tool(), subject.report.place);
    if (seeding) return Admit(subject);
    if (IsRequired(subject)) locator_.ReportMissing(subject.tool(), subject.report.place);
    locator_.RequireWorkingPage();
    docket_.Conclude(subject, "absent");
  });
  if (!subject.report.done) CheckOnPage({&subject});
  if (!subject.report.done) Write(subject);
}

void ToolChecker::CheckOnPage(const std::vector<Subject*>& subjects) {
  const std::string url = scene_.session().app().UrlOf(subjects.front()->report.place);
  CheckRouteChange(scene_, docket_, url, subjects);
  std::vector<Subject*> harmless = subjects;
  std::erase_if(harmless, [](const Subject* subject) {
    return subject->report.done || MutationOf(subject->tool()) == Mutation::kServer;
  });
  SharedPage(scene_, docket_, url).Run(std::move(harmless));
}

void ToolChecker::Write(Subject& subject) {
  WriteTrial(scene_, docket_, subject, [&] { announce_(subject.assignment); }).Run();
  if (subject.report.wrote) locator_.ForgetLinks();
}

/// A login that expires in the middle of a check is no fault of the tool, which gets a second try.
void ToolChecker::RetryIfSignedOut(Subject& subject, int login) {
  ToolReport& report = subject.report;
  if (login == 0 || report.outcome != "failed" || subject.production() ||
      !report.left_behind.empty())
    return;
  try {
    scene_.Open(scene_.session().app().UrlOf(report.place));
  } catch (const PageError&) {
    return;  // The failure that is in the report says more.
  }
  if (scene_.session().sign_in().serial() == login) return;
  report = {};
  if (Locate(subject)) {
    CheckOnPage({&subject});
    if (!report.done) Write(subject);
  } else if (!report.done) {
    CheckSeeded(subject);
  }
}

/// Null if no other tool of the page adds an entry that makes this one appear.
std::unique_ptr<Seeding> ToolChecker::SeedFor(const Json& tool, const std::string& place) {
  Json creators = Member(spec_, "neighbours");
  for (const Json& assignment : Member(spec_, "tools"))
    creators.push_back(Member(assignment, "tool"));
  for (const Json& creator : creators) {
    if (!CanSeed(creator) || !scene_.page().tools().contains(IdOf(creator))) continue;
    auto seeding = std::make_unique<Seeding>(scene_, creator, IdOf(tool));
    if (scene_.page().tools().contains(IdOf(tool))) return seeding;
    seeding.reset();
    scene_.Show(scene_.session().app().UrlOf(place));
  }
  return nullptr;
}

}  // namespace toolsweep
