#include "worker/syntax/languages/pages/linked_scripts.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/bundled_entry.h"
#include "support/hand_written.h"
#include "support/text.h"
#include "worker/syntax/languages/pages/script_markup.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxScriptsOfPage = 60;

/// A framework's entry binds its handlers in markup, a library's bundle is not the app's code, and
/// our own runtime must not change what we find.
bool IsPlainScript(Project& project, std::string_view path) {
  static const RE2 kSkipped(R"(\.min\.js$|\bvendors?\.js$|(?:webmcp|vendor|bower_components)/)");
  if ((!path.ends_with(".js") && !path.ends_with(".mjs") && !path.ends_with(".ts")) ||
      RE2::PartialMatch(path, kSkipped))
    return false;
  const std::string_view text = project.Text(path);
  return !text.empty() && !WhyNotHandWritten(path, text);
}

/// The index's own copy of a path; empty if there is no such file.
std::string_view KeptPath(const FileIndex& files, std::string_view path) {
  return files.Contains(path) ? *std::ranges::lower_bound(files.paths(), path) : std::string_view();
}

void RequireSomeText(Piece& field) {
  const bool takes_text =
      field.IsTag("input") && (field.Find("type") == nullptr || field.Text("type") == "text");
  if (takes_text && field.Find("pattern") == nullptr) field.Set("pattern", note::kSomeText);
}

/// What a file of code tells without being parsed.
struct ScriptDigest {
  ScriptDigest(Project& project, std::string_view path) {
    static const RE2 kImport(R"re(\b(?:from|import)\s*["'](\.[^"'\n]+)["'])re", RE2::Latin1);
    const std::string_view text = project.Text(path);
    re2::StringPiece rest(IsScriptPath(path) ? text : "");
    for (std::string specifier; RE2::FindAndConsume(&rest, kImport, &specifier);) {
      const std::string_view file =
          KeptPath(project.files(), project.resolver().Resolve(path, specifier).target);
      if (IsPlainScript(project, file)) imports.push_back(file);
    }
    sheet = IsScriptPath(path) ? MarkupInScript(text) : MarkupInScriptTags(text);
    markup = {
        .path = KeptPath(project.files(), path), .text = sheet, .nodes = std::vector<MarkupNode>()};
    try {
      Tree unused;
      TreeBuilder builder(unused, sheet);
      if (Contains(sheet, "<"))
        markup.nodes = ParseMarkup(builder, builder.whole(), {}, TagCase::kIgnored);
    } catch (const Unparsable&) {
      // Pieces of markup that never close add up to any depth. The script is still read as code.
    }
  }

  std::vector<std::string_view> imports;
  std::string sheet;
  PageTemplate markup;
};

}  // namespace

std::string_view LinkedScripts::FileOfScript(const Piece& script) {
  if (!script.children.empty()) return script.use->source->path;
  std::string_view address = script.Text("src");
  address = address.substr(0, address.find_first_of("?#"));
  // The address of our own runtime must not be taken for another index.js.
  if (address.empty() || Contains(address, "//") || Contains(address, "webmcp/")) return {};
  const FileIndex& files = source_.project.files();
  if (renderer_.site() == nullptr)
    return KeptPath(files, FindPageScript(files, source_.path, address).value_or(""));
  // The server decides which folder an address stands for, so only the ends have to agree.
  while (true) {
    const std::string_view file = renderer_.site()->app().FindSource(address, source_.path);
    const std::size_t slash = address.find('/');
    if (!file.empty() || slash == std::string_view::npos) return file;
    address.remove_prefix(slash + 1);
  }
}

void LinkedScripts::AddMadeElements(std::string_view path, Piece& page) {
  const PageTemplate& markup = source_.project.Derived<ScriptDigest>(path).markup;
  const TemplateUse& use =
      uses_.emplace_back(TemplateUse{&markup, subject_, {}, subject_->depth + 1, false, true});
  for (Pieces made :
       {ElementsOfScriptMarkup(use), ElementsCreatedIn(source_.project.Text(path), use)}) {
    for (Piece& element : made)
      ForEachPiece(page.children.emplace_back(std::move(element)), RequireSomeText);
  }
}

void LinkedScripts::AddTo(Piece& page) {
  Project& project = source_.project;
  std::vector<std::pair<std::string_view, bool>> files;  // With whether this file links it.
  const auto add = [&](std::string_view path, bool is_own) {
    if (files.size() < kMaxScriptsOfPage &&
        std::ranges::count(files, path, &std::pair<std::string_view, bool>::first) == 0) {
      files.emplace_back(path, is_own);
    }
  };
  subject_ = page.use;
  ForEachPiece(page, [&](const Piece& piece) {
    if (piece.use->is_subject && !subject_->is_subject) subject_ = piece.use;
    const std::string_view file = piece.IsTag("script") ? FileOfScript(piece) : "";
    if (!file.empty() && (!piece.children.empty() || IsPlainScript(project, file)))
      add(file, piece.use->is_subject);
  });
  if (renderer_.site() == nullptr) {
    add(source_.path, true);
    const auto entry =
        FindBundledEntry(project.files(), project.resolver().packages(), source_.path);
    if (entry && IsPlainScript(project, *entry)) add(KeptPath(project.files(), *entry), true);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds files.
  for (std::size_t next = 0; next < files.size(); ++next) {
    const auto [path, is_own] = files[next];
    for (const std::string_view imported : project.Derived<ScriptDigest>(path).imports)
      add(imported, is_own);
    if (is_own) AddMadeElements(path, page);
    if (path == source_.path) continue;
    const TemplateUse& use =
        uses_.emplace_back(TemplateUse{&project.Derived<ScriptDigest>(path).markup});
    page.children.push_back({.use = &use, .name = "script"});
    page.children.back().Set(note::kScriptFile, path);
  }
}

}  // namespace toolsweep
