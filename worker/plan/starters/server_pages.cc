// A server hands out the runtime among its static files, and the layout of each page loads it.
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "support/error.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/plan/starter.h"
#include "worker/syntax/languages/pages/template_site.h"

namespace toolsweep {
namespace {

/// A folder whose files the server hands out as they are.
struct StaticFolder {
  std::string path;
  /// How a template writes the address of one, with "%s" for its path in the folder.
  std::string address;
};

TemplateSite& SiteOfEntry(Project& project, const Json& app) {
  TemplateSite* site = TemplateSite::Of(project, EntryOfApp(project, app).path());
  if (site == nullptr)
    throw Error("the app's `entry` must name the template that is its base layout");
  return *site;
}

/// Django and Flask serve the folder that lies beside the templates of an app or a blueprint.
std::string StaticFolderBeside(const FileIndex& files, std::string_view root,
                               std::string_view entry) {
  std::string_view holder = entry;
  for (std::string_view folder = entry; folder.size() > root.size(); folder = DirName(folder)) {
    if (BaseName(folder) == "templates") holder = folder;
  }
  for (std::string_view folder = DirName(holder);; folder = DirName(folder)) {
    if (!files.Under(JoinPath(folder, "static")).empty()) return JoinPath(folder, "static");
    if (folder.size() <= root.size()) return JoinPath(DirName(holder), "static");
  }
}

/// Goes by a style sheet or script that a template links, and that the repository holds.
std::optional<StaticFolder> StaticFolderByExample(TemplateSite& site, std::string_view entry) {
  static const RE2 kLinked(R"re((?:href|src)=["'](/[\w./-]+\.(?:css|js))["'?])re", RE2::Latin1);
  for (const std::string_view path : site.app().folder().templates) {
    re2::StringPiece rest(site.app().Text(path));
    for (std::string address; RE2::FindAndConsume(&rest, kLinked, &address);) {
      for (std::size_t at = 1; at != 0; at = address.find('/', at) + 1) {
        const std::string_view file =
            site.app().FindSource(std::string_view(address).substr(at), entry);
        if (file.empty()) continue;
        // What lies beside the folder that an address starts with need not be served.
        const std::size_t inner = std::max(at, address.find('/', 1) + 1);
        return StaticFolder{JoinPath("", file.substr(0, file.size() - (address.size() - inner))),
                            address.substr(0, inner) + "%s"};
      }
    }
  }
  return std::nullopt;
}

std::optional<StaticFolder> FindStaticFolder(Project& project, const Json& app) {
  static const RE2 kPlainAddress(R"((?:/[\w.-]+)*/)");
  if (const std::string address = StringAt(app, "staticUrl"); !address.empty()) {
    if (!RE2::FullMatch(address, kPlainAddress))
      throw Error("the app's `staticUrl` must be a path that starts and ends with \"/\"");
    return StaticFolder{JoinPath("", StringAt(app, "staticFolder")), address + "%s"};
  }
  TemplateSite& site = SiteOfEntry(project, app);
  const ServerFolder& server = site.app().folder();
  const std::string entry = StringAt(app, "entry");
  if (server.stack == "django" || server.stack == "flask") {
    const char* keyword = Contains(project.Text(entry), "static', path=") ? "path" : "filename";
    return StaticFolder{StaticFolderBeside(project.files(), server.root, entry),
                        server.stack == "django"
                            ? "{% static '%s' %}"
                            : fmt::format("{{{{ url_for('static', {}='%s') }}}}", keyword)};
  }
  if (server.stack == "go" || server.stack == "nunjucks") return StaticFolderByExample(site, entry);
  return StaticFolder{JoinPath(server.root, "public"),
                      server.stack == "laravel" ? "{{ asset('%s') }}" : "/%s"};
}

RuntimePlace PlaceAmongStaticFiles(Project& project, const Json& app) {
  // A declarative tool needs no runtime, so a missing folder is no reason to refuse it.
  const std::optional<StaticFolder> folder = FindStaticFolder(project, app);
  return {JoinPath(folder ? folder->path : StringAt(app, "root"), "webmcp"), ".js"};
}

std::size_t EndOfBodyIn(std::string_view text) { return AsciiLower(text).rfind("</body>"); }

/// The template that ends the document in which `path` is shown.
std::string_view LayoutAround(Project& project, TemplateSite& site, std::string_view path,
                              std::string_view entry) {
  for (const std::string_view page : {site.PageAround(path), entry}) {
    for (const std::string_view part : site.RenderedWith(page)) {
      if (EndOfBodyIn(project.Text(part)) != std::string_view::npos) return part;
    }
  }
  return entry;
}

/// The page's content security policy may let only scripts with its nonce run.
std::string NonceIn(std::string_view layout) {
  static const RE2 kNonce(R"(<script\b[^<>]*?(\snonce="[^"\n]*"))", RE2::Latin1);
  std::string nonce;
  RE2::PartialMatch(layout, kNonce, &nonce);
  return nonce;
}

Insertion PlanTemplateScript(const SourceFile& layout, const std::string& address) {
  // Not the one that an earlier run has put before its script.
  static const RE2 kLoadsStatic(R"(\{%\s*load\s[^%]*\bstatic\b[^%]*%\}(?:[^<]|<[^s]))",
                                RE2::Latin1);
  const std::string_view text = layout.text();
  std::size_t close = EndOfBodyIn(text);
  // A layout from a package has the document, and this one fills in its blocks.
  if (close == std::string_view::npos) close = text.rfind("{% endblock");
  if (close == std::string_view::npos) {
    throw Error("{} has no </body> before which the runtime could be loaded", layout.path());
  }
  const bool must_load = address.starts_with("{% static") && !RE2::PartialMatch(text, kLoadsStatic);
  return PlanLastChild(layout, close,
                       fmt::format(R"({}<script type="module" src="{}"{}></script>)",
                                   must_load ? "{% load static %}" : "", address, NonceIn(text)),
                       Contains(text, address));
}

RuntimeStart StartFromLayouts(const StartRequest& request) {
  const std::optional<StaticFolder> folder = FindStaticFolder(request.project, request.app);
  if (!folder || !IsWithin(request.runtime_index, folder->path)) {
    throw Error(
        "no folder of static files was found for the runtime; set the app's `staticFolder` and "
        "`staticUrl`");
  }
  const std::string address = ReplaceAll(
      folder->address, "%s", RelativePath(folder->path, request.runtime_index).substr(2));
  TemplateSite& site = SiteOfEntry(request.project, request.app);
  const std::string entry = StringAt(request.app, "entry");
  std::set<std::string_view> layouts;
  for (const std::string& path : request.tool_files) {
    if (TemplateSite::Of(request.project, path) == &site)
      layouts.insert(LayoutAround(request.project, site, path, entry));
  }
  if (layouts.empty()) layouts.insert(entry);
  RuntimeStart start;
  for (const std::string_view layout : layouts)
    start.insertions.push_back(PlanTemplateScript(request.project.Load(layout), address));
  return start;
}

}  // namespace

Starter ServerPagesStarter() {
  return {.stacks = {"django", "flask", "rails", "laravel", "symfony", "go", "nunjucks"},
          .place = PlaceAmongStaticFiles,
          .start = StartFromLayouts};
}

}  // namespace toolsweep
