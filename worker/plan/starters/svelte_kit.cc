// SvelteKit: https://svelte.dev/docs/kit/routing#layout
#include <fmt/format.h>
#include <re2/re2.h>

#include "shards/manifest.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/plan/starter.h"

namespace toolsweep {
namespace {

RuntimePlace PlaceInSvelteKitSource(Project& /*project*/, const Json& app) {
  return {JoinPath(RootOf(app), "src/webmcp"), IsTrue(app, "typescript") ? ".ts" : ".js"};
}

/// A form that is used before it is hydrated loses its handlers, so the tools wait for the mount.
/// That also keeps the runtime off the server.
std::string MountingLines(const std::string& specifier, std::string_view line_start,
                          std::string_view style) {
  const char quote = style.find('"') < style.find('\'') ? '"' : '\'';
  return fmt::format(
      "{0}import {{ onMount as whenMounted }} from {1}svelte{1}{2}"
      "{0}whenMounted(() => void import({1}{3}{1})){2}",
      line_start, quote, style.empty() || style.ends_with(';') ? ";" : "", specifier);
}

/// Every page has this layout around it, so an app without one gets one that only shows the page.
std::string NewRootLayout(const StartRequest& request, const std::string& specifier) {
  static const RE2 kBeforeRunes(R"(\D*[34]\b.*)");
  const std::optional<std::string> version =
      request.project.resolver().packages().Dependency(RootOf(request.app), "svelte");
  const std::string lines = MountingLines(specifier, "\n\t", "");
  if (version && RE2::FullMatch(*version, kBeforeRunes))
    return fmt::format("<script>{}\n</script>\n\n<slot />\n", lines);
  return fmt::format(
      "<script>{}\n\n\tlet {{ children }} = $props();\n</script>\n\n{{@render children()}}\n",
      lines);
}

/// What the script of each instance holds, as opposed to the module's. Null if there is none.
std::string_view InstanceScriptOf(std::string_view text) {
  static const RE2 kScript(R"re((?s)<!--.*?-->|<svelte:head>.*?</svelte:head>|)re"
                           R"re(<script((?:[^>"']|"[^"]*"|'[^']*')*)>(.*?)</script)re",
                           RE2::Latin1);
  re2::StringPiece rest(text);
  for (re2::StringPiece tag, code; RE2::FindAndConsume(&rest, kScript, &tag, &code);) {
    if (code.data() != nullptr && tag.find("module") == re2::StringPiece::npos)
      return {code.data(), code.size()};
  }
  return {};
}

Insertion PlanMounting(const SourceFile& layout, const std::string& specifier) {
  const std::string_view text = layout.text();
  const std::string_view line_end = LineEndOf(text);
  const std::string_view indent = Contains(text, "\n  ") && !Contains(text, "\n\t") ? "  " : "\t";
  const std::string_view script = InstanceScriptOf(text);
  const bool present = Contains(text, "whenMounted(") && Contains(text, specifier);
  if (script.data() == nullptr) {
    const std::string lines = MountingLines(specifier, fmt::format("{}{}", line_end, indent), "");
    return {layout.path(), ByteOrderMarkSize(text),
            fmt::format("<script>{1}{0}</script>{0}{0}", line_end, lines), present};
  }
  const std::size_t begin = script.data() - text.data();
  Node last;
  for (Node statement : layout.root().children()) {
    if (statement.Is(Syntax::kImport) && statement.begin() >= begin &&
        statement.end() <= begin + script.size()) {
      last = statement;
    }
  }
  std::size_t offset = last ? last.end() : begin;
  // A trailing comment belongs to the import that it follows.
  const std::size_t stop = std::min(text.find_first_of("\r\n", offset), text.size());
  if (Trim(text.substr(offset, stop - offset)).starts_with("//")) offset = stop;
  const std::size_t model = last ? last.begin() : text.find_first_not_of(" \t\r\n", begin);
  std::string lines = MountingLines(specifier, fmt::format("{}{}", line_end, IndentAt(text, model)),
                                    last ? last.source() : "");
  return {layout.path(), offset, std::move(lines), present};
}

RuntimeStart StartFromRootLayout(const StartRequest& request) {
  const std::string path =
      StringAt(request.app, "entry", JoinPath(RootOf(request.app), "src/routes/+layout.svelte"));
  if (!path.ends_with(".svelte")) return StartFromEntry(request);
  const std::string specifier = SpecifierFrom(path, request.runtime_index);
  const std::string fresh = NewRootLayout(request, specifier);
  if (!request.project.files().Contains(path) || request.project.Text(path) == fresh)
    return {{}, {{path, fresh}}};
  return {{PlanMounting(request.project.Load(path), specifier)}};
}

}  // namespace

Starter SvelteKitStarter() {
  return {.stacks = {"sveltekit"},
          .place = PlaceInSvelteKitSource,
          .start = StartFromRootLayout,
          .typings = {"webmcp-svelte.d.ts"}};
}

}  // namespace toolsweep
