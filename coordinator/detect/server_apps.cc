#include "coordinator/detect/server_apps.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <tuple>

#include "support/paths.h"
#include "support/server_folders.h"
#include "support/text.h"

namespace toolsweep {
namespace {

struct ServerStack {
  Stack stack;
  /// The start command is known if this file is in the app's root.
  std::string_view program;
  int port = 0;
};

const std::vector<ServerStack>& ServerStacks() {
  static const std::vector<ServerStack> kStacks = {
      {{.id = "django", .start = "python3 manage.py runserver 127.0.0.1:8000"}, "manage.py", 8000},
      {{.id = "flask", .start = "python3 -m flask run"}, "", 5000},
      {{.id = "rails", .start = "bin/rails server --binding 127.0.0.1"}, "bin/rails", 3000},
      {{.id = "laravel", .start = "php artisan serve"}, "artisan", 8000},
      {{.id = "symfony", .start = "php -S 127.0.0.1:8000 -t public"}, "public/index.php", 8000},
      {{.id = "go"}},
      {{.id = "nunjucks"}},
  };
  return kStacks;
}

const ServerStack* ServerStackCalled(std::string_view id) {
  const auto found =
      std::ranges::find(ServerStacks(), id, [](const ServerStack& one) { return one.stack.id; });
  return found == ServerStacks().end() ? nullptr : &*found;
}

/// Of the templates that end a document, the one most plainly named as the layout of all.
std::optional<std::string> BaseLayoutOf(const FileIndex& files, const ServerFolder& folder) {
  static const RE2 kUsualName(R"(^_?(?:base|layout|application|app|main|default|footer)\.)");
  const auto rank = [&](std::string_view path) {
    // Rails' own may leave the document to a partial.
    const bool ends_document = path.ends_with("views/layouts/application.html.erb") ||
                               Contains(AsciiLower(ReadHint(files, path)), "</body>");
    return std::tuple(ends_document, !Contains(path, "admin"),
                      RE2::PartialMatch(BaseName(path), kUsualName),
                      -std::ranges::count(path, '/'));
  };
  std::vector<decltype(rank(""))> ranks;
  std::ranges::transform(folder.templates, std::back_inserter(ranks), rank);
  return std::string(folder.templates[std::ranges::max_element(ranks) - ranks.begin()]);
}

/// The package that listens, and the port that its code spells.
AppCommands CommandsOfGoModule(const FileIndex& files, const std::string& root) {
  static const RE2 kAddress(R"re("(?:localhost|127\.0\.0\.1|0\.0\.0\.0)?:(\d{4,5})")re");
  static const RE2 kPlainFolder(R"([\w./-]*)");
  AppCommands commands;
  for (const std::string& path : files.Under(root)) {
    const std::string folder = RelativePath(root, DirName(path));
    if (BaseName(path) != "main.go" || LiesAside(DirName(path)) ||
        !RE2::FullMatch(folder, kPlainFolder))
      continue;
    int port = 0;
    const bool listens = RE2::PartialMatch(ReadHint(files, path), kAddress, &port);
    if (listens || DirName(path) == root)
      commands.start = "go run " + (DirName(path) == root ? "." : folder);
    if (!listens) continue;
    commands.port = port;
    break;
  }
  return commands;
}

/// Flask finds its app by itself in a file with one of these names.
bool FlaskFindsApp(const FileIndex& files, const std::string& root) {
  return std::ranges::any_of(
      Words{"app.py", "wsgi.py", ".flaskenv", "app/__init__.py"}, [&](std::string_view name) {
        return Contains(AsciiLower(ReadHint(files, JoinPath(root, name))), "flask");
      });
}

}  // namespace

std::vector<AppFolder> FindServerApps(const FileIndex& files) {
  static const RE2 kActs(
      R"((?i)<(?:x-)?form\b|form_(?:with|for|tag|start)\b|button_to|(?:quick|render)_form|crispy)"
      R"(|Form::open|\s(?:hx-(?:post|put|patch|delete)|wire:click))",
      RE2::Latin1);
  std::vector<AppFolder> apps;
  for (ServerFolder& folder : FindServerFolders(files)) {
    const auto acts = [&](std::string_view path) {
      return RE2::PartialMatch(ReadHint(files, path), kActs);
    };
    if (std::ranges::none_of(folder.templates, acts)) continue;
    apps.push_back(
        {folder.root, &ServerStackCalled(folder.stack)->stack, BaseLayoutOf(files, folder)});
    apps.back().templates = std::move(folder.templates);
  }
  return apps;
}

std::optional<AppCommands> CommandsOfServerApp(const FileIndex& files, const AppFolder& app) {
  const ServerStack* server = ServerStackCalled(app.stack->id);
  if (server == nullptr || app.stack->id == "nunjucks") return std::nullopt;
  if (app.stack->id == "go") return CommandsOfGoModule(files, app.root);
  const auto has = [&](std::string_view name) { return files.Contains(JoinPath(app.root, name)); };
  if (server->program.empty() ? !FlaskFindsApp(files, app.root) : !has(server->program))
    return AppCommands();
  // The packages of a Python project may be in an environment that only its manager knows.
  std::string_view runner;
  if (app.stack->start.starts_with("python") && has("uv.lock")) runner = "uv run --no-sync ";
  if (app.stack->start.starts_with("python") && has("poetry.lock")) runner = "poetry run ";
  return AppCommands{.start = fmt::format("{}{}", runner, app.stack->start), .port = server->port};
}

}  // namespace toolsweep
