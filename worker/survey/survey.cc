#include "worker/survey/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/hand_written.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "support/paths.h"
#include "worker/survey/angular_routes.h"
#include "worker/survey/configured_routes.h"
#include "worker/survey/file_routes.h"
#include "worker/survey/reach.h"
#include "worker/survey/server_routes.h"
#include "worker/survey/svelte_routes.h"
#include "worker/survey/vue_routes.h"

namespace toolsweep {
namespace {

struct Fitness {
  bool is_empty = false;
  bool may_bind_action = false;
  /// Why it is left out although it may: "generated", "minified" and so on.
  std::string_view kind_of_code;

  explicit Fitness(const SourceText& source)
      : is_empty(source.text.empty()), may_bind_action(!is_empty && MayBindAction(source)) {
    if (!may_bind_action) return;
    kind_of_code = WhyNotHandWritten(source.path, source.text).value_or("");
    // A page may well be minified, and is still the only source that there is.
    if (IsHtmlPath(source.path) && kind_of_code != "generated") kind_of_code = "";
  }

  bool IsCandidate() const { return may_bind_action && kind_of_code.empty(); }

  std::uint32_t Answer() const {
    if (!kind_of_code.empty()) return static_cast<std::uint32_t>(HashOf(kind_of_code));
    return is_empty ? 2 : static_cast<std::uint32_t>(may_bind_action);
  }
};

/// HTML that is no page is a template of something that we do not read.
bool IsOwnSource(AppScope& app, std::string_view path) {
  return !IsHtmlPath(path) && app.Owns(path) && app.RoleOf(path) == FolderRole::kSource;
}

class Surveyor {
 public:
  Surveyor(Project& project, const Json& spec) : app_(project, spec), graph_(app_) {}

  Json Run() {
    if (!app_.entry().empty()) tree_.routes[0].files = {graph_.At(app_.entry())};
    TemplatesOfApp(app_).empty() ? AddBrowserRoutes() : AddServerRoutes(app_, graph_, tree_);
    PresumeSessions(tree_);
    reach_ = FindPageReach(tree_, graph_);

    Json routes = Json::array();
    for (const Page& page : reach_.pages)
      routes.push_back({{"path", page.path}, {"file", page.file}});
    Json files = Json::array();
    for (std::string_view path : SourceFiles()) {
      if (IsCandidate(path)) files.push_back(Describe(path));
    }
    Json problems = Json::array();
    for (const SurveyProblem& problem : problems_) {
      problems.push_back({{"path", problem.path}, {"reason", problem.reason}});
    }
    Json survey = {{"root", app_.root().empty() ? "." : app_.root()}};
    survey["routes"] = std::move(routes);
    survey["files"] = std::move(files);
    survey["problems"] = std::move(problems);
    return survey;
  }

 private:
  void AddBrowserRoutes() {
    AddFileRoutes(app_, graph_, tree_);
    problems_ = AddConfiguredRoutes(app_, graph_, tree_);
    for (const auto add_routes : {AddAngularRoutes, AddSvelteRoutes, AddVueRoutes}) {
      for (SurveyProblem& problem : add_routes(app_, graph_, tree_))
        problems_.push_back(std::move(problem));
    }
  }

  /// The app's own source, and what it reaches outside.
  std::set<std::string_view> SourceFiles() {
    std::set<std::string_view> paths;
    ImportGraph::Modules pages;
    for (const Route& route : tree_.routes) {
      if (route.is_page) pages.insert(pages.end(), route.files.begin(), route.files.end());
    }
    // What a page renders is product, even in a folder called "stories". What only the entry
    // imports from such a folder is a mock.
    for (ImportGraph::Module* file : graph_.Reach(pages)) {
      if (app_.RoleOf(file->path) != FolderRole::kForeign) paths.insert(file->path);
    }
    for (const auto& reached : reach_.pages_of_file) {
      if (app_.RoleOf(reached.first->path) == FolderRole::kSource)
        paths.insert(reached.first->path);
    }
    for (const std::string& path : app_.project().files().Under(app_.root())) {
      if (IsOwnSource(app_, path)) paths.insert(path);
    }
    ChooseServerSources(app_, paths);
    return paths;
  }

  bool IsCandidate(std::string_view path) {
    Project& project = app_.project();
    std::optional<Fitness> fitness;
    project.Ask(kFitnessForInventory, "", path,
                [&](const SourceText& source) { return fitness.emplace(source).Answer(); });
    if (fitness->is_empty && !project.ReadError(path).empty())
      problems_.push_back({std::string(path), std::string(project.ReadError(path))});
    if (!fitness->kind_of_code.empty() && reach_.pages_of_file.contains(graph_.At(path))) {
      problems_.push_back(
          {std::string(path), fmt::format("skipped as {} code", fitness->kind_of_code)});
    }
    return fitness->IsCandidate();
  }

  Json Describe(std::string_view path) {
    Json routes = Json::array();
    for (const std::size_t position : reach_.pages_of_file[graph_.At(path)]) {
      const Page& page = reach_.pages[position];
      Json& route = routes.emplace_back();
      route["path"] = page.path;
      route["auth"] = page.access.ToJson();
    }
    Json file;
    file["path"] = path;

    file["routes"] = std::move(routes);
    if (!app_.Owns(path)) file["package"] = app_.PackageOf(path);
    return file;
  }

  AppScope app_;
  ImportGraph graph_;
  RouteTree tree_;
  PageReach reach_;
  std::vector<SurveyProblem> problems_;
};

}  // namespace

const FileQuestion kFitnessForInventory{
    .kind = "fitness", .answer = [](const SourceText& source, std::string_view /*argument*/) {
      return Fitness(source).Answer();
    }};

Json SurveyApp(Project& project, const Json& spec) { return Surveyor(project, spec).Run(); }

void ParseAhead(Project& project, const Json& spec) {
  AppScope app(project, spec);
  const std::span<const std::string> paths = project.files().Under(app.root());
  const std::size_t shares = std::max(spec.value("shares", 1), 1);
  for (std::size_t at = spec.value("share", 0); at < paths.size(); at += shares) {
    ThrowIfInterrupted();
    const std::string& path = paths[at];
    if (!IsOwnSource(app, path)) continue;
    if (Fitness({project, path, project.Text(path)}).IsCandidate()) project.Load(path);
  }
}

}  // namespace toolsweep
