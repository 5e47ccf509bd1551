#include "shards/manifest.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <unordered_map>

#include "shards/scope.h"
#include "shards/validation.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {

Manifest::Manifest()
    : document_{{"webmcpify", 3},
                {"app", Json::object()},
                {"apps", Json::object()},
                {"pipeline",
                 {{"phase", "detect"},
                  {"setup",
                   {{"runtimeVendored", Json::array()},
                    {"harnessInstalled", Json::array()},
                    {"originTrialNoted", Json::array()}}},
                  {"baselineSha", nullptr},
                  {"baselineDirty", Json::array()},
                  {"commitPolicy", nullptr},
                  {"commitWebmcpifyDir", nullptr},
                  {"blockers", Json::array()}}},
                {"areas", Json::array()},
                {"tools", Json::array()},
                {"routeCoverage", Json::array()},
                {"log", Json::array()}} {}

Manifest::Manifest(std::string_view text, std::string_view origin)
    : document_(ParseJson(text, origin)) {
  if (std::optional<Flaw> flaw = FindManifestFlaw(document_)) {
    throw InputError("{}:{}: {}", origin, LineOfJsonValue(text, flaw->pointer), flaw->cause);
  }
  if (Member(document_, "app").is_null()) document_["app"] = Json::object();
  for (const char* key : {"areas", "tools", "log"}) {
    if (Member(document_, key).is_null()) document_[key] = Json::array();
  }
}

Phase Manifest::phase() const { return ParsePhase(StringAt(pipeline(), "phase")).value(); }

void Manifest::set_phase(Phase phase) {
  if (phase == this->phase()) return;
  Log(fmt::format("phase: {} -> {}", PhaseName(this->phase()), PhaseName(phase)));
  pipeline()["phase"] = PhaseName(phase);
}

std::vector<Json*> Manifest::Apps() {
  std::vector<Json*> apps = {&document_["app"]};
  if (Member(document_, "apps").is_object()) {
    for (Json& app : document_["apps"]) apps.push_back(&app);
  }
  return apps;
}

const Json& Manifest::AppOfArea(const Json& area) const {
  const Json& other = Member(Member(document_, "apps"), StringAt(area, "app"));
  return other.is_object() ? other : document_["app"];
}

const Json& Manifest::AppOf(const Json& tool) const {
  // Loops over all tools ask this. The memo is only a guess, as areas may change at any time.
  thread_local std::unordered_map<std::string, std::size_t> place_of_area;
  const std::string wanted = StringAt(tool, "area");
  const auto guess = [&]() -> const Json* {
    const std::size_t place = place_of_area[wanted];
    return place < areas().size() && IdOf(areas()[place]) == wanted ? &areas()[place] : nullptr;
  };
  if (guess() == nullptr) {
    for (std::size_t place = areas().size(); place-- > 0;)
      place_of_area[IdOf(areas()[place])] = place;
  }
  const Json* area = guess();
  return area != nullptr ? AppOfArea(*area) : document_["app"];
}

const Json& Manifest::AppAround(std::string_view path, const Json& otherwise) {
  const Json* nearest = &otherwise;
  for (const Json* app : Apps()) {
    const bool is_nearer =
        !IsWithin(path, RootOf(*nearest)) || RootOf(*app).size() > RootOf(*nearest).size();
    if (IsWithin(path, RootOf(*app)) && is_nearer) nearest = app;
  }
  return *nearest;
}

Json* Manifest::FindTool(std::string_view id) {
  for (Json& tool : tools()) {
    if (IdOf(tool) == id) return &tool;
  }
  return nullptr;
}

std::vector<Json*> Manifest::ToolsWith(Status status) {
  const Scope scope = ScopeOf(*this);
  std::vector<Json*> found;
  for (Json& tool : tools()) {
    if (StatusOf(tool) == status && scope.HoldsTool(tool)) found.push_back(&tool);
  }
  return found;
}

std::size_t Manifest::CountWith(Status status) const {
  const Scope scope = ScopeOf(*this);
  return std::count_if(tools().begin(), tools().end(), [&](const Json& tool) {
    return StatusOf(tool) == status && scope.HoldsTool(tool);
  });
}

void Manifest::Log(std::string_view event) {
  document_["log"].push_back(fmt::format("{} {}", Today(), event));
}

void Manifest::SetBlockers(std::string_view topic, const std::vector<std::string>& blockers) {
  const std::string prefix = fmt::format("[{}] ", topic);
  Json kept = Json::array();
  for (const Json& blocker : Member(pipeline(), "blockers")) {
    const bool replaced = blocker.is_string() && blocker.get<std::string>().starts_with(prefix);
    if (!replaced) kept.push_back(blocker);
  }
  for (const std::string& blocker : blockers) kept.push_back(prefix + blocker);
  pipeline()["blockers"] = std::move(kept);
}

std::vector<std::string> Manifest::Blockers() const {
  std::vector<std::string> blockers;
  for (const Json& blocker : Member(pipeline(), "blockers")) {
    blockers.push_back(JsonAsText(blocker));
  }
  return blockers;
}

std::string Today() { return fmt::format("{:%F}", fmt::gmtime(std::time(nullptr))); }

bool IsPending(const Json& area) {
  return AsciiLower(StringAt(area, "status", "pending")) == "pending";
}

std::vector<std::string> PathsOf(const Json& area) {
  std::vector<std::string> paths = StringsAt(area, "paths");
  for (std::string& path : paths) {
    const bool is_glob = path.ends_with("/**") || path.ends_with("/*");
    path = JoinPath("", is_glob ? DirName(path) : path);
  }
  return paths;
}

std::string RootOf(const Json& app) { return JoinPath("", StringAt(app, "root")); }

std::string AppName(const Json& app) { return StringAt(app, "id", "app"); }

Json AppForAnalysis(const Json& app) {
  return {{"id", AppName(app)}, {"root", RootOf(app)}, {"entry", StringAt(app, "entry")}};
}

}  // namespace toolsweep
