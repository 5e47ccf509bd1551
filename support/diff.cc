#include "support/diff.h"

#include <git2.h>

#include <algorithm>

#include "support/error.h"
#include "support/path_spelling.h"

namespace toolsweep {
namespace {

git_diff_options DiffOptions() {
  [[maybe_unused]] static const int initialised = git_libgit2_init();
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  return options;
}

void CompareTexts(std::string_view before, std::string_view after, const git_diff_options& options,
                  git_diff_hunk_cb on_hunk, git_diff_line_cb on_line, void* result) {
  if (git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                       &options, nullptr, nullptr, on_hunk, on_line, result) != 0) {
    throw Error("cannot compare two versions of a file: {}", git_error_last()->message);
  }
}

/// As git writes a path: in C's quotes unless it is plain ASCII without spaces.
std::string PathInPatch(std::string_view side, std::string_view path) {
  std::string escaped(side);
  for (const unsigned char byte : PathBytes(path)) {
    const bool plain = byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
    escaped += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return escaped.find_first_of(" \\") == std::string::npos ? escaped : '"' + escaped + '"';
}

}  // namespace

std::vector<Hunk> DiffHunks(std::string_view before, std::string_view after) {
  git_diff_options options = DiffOptions();
  options.context_lines = 0;

  auto on_hunk = [](const git_diff_delta*, const git_diff_hunk* hunk, void* hunks) {
    static_cast<std::vector<Hunk>*>(hunks)->push_back({.line = std::max(hunk->new_start, 1)});
    return 0;
  };
  auto on_line = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                    void* hunks) {
    Hunk& hunk = static_cast<std::vector<Hunk>*>(hunks)->back();
    const std::string_view text(line->content, line->content_len);
    if (line->origin == GIT_DIFF_LINE_ADDITION) hunk.added += text;
    if (line->origin == GIT_DIFF_LINE_DELETION) hunk.removed += text;
    return 0;
  };
  std::vector<Hunk> hunks;
  CompareTexts(before, after, options, on_hunk, on_line, &hunks);
  return hunks;
}

std::string UnifiedDiff(std::string_view path, const std::optional<std::string>& before,
                        const std::optional<std::string>& after) {
  if (before == after) return "";
  const std::string from = PathInPatch("a/", path);
  const std::string to = PathInPatch("b/", path);
  std::string patch = fmt::format("diff --git {} {}\n", from, to);
  if (!before || !after) patch += fmt::format("{} file mode 100644\n", before ? "deleted" : "new");
  patch += fmt::format("--- {}\n+++ {}\n", before ? from : "/dev/null", after ? to : "/dev/null");

  auto on_hunk = [](const git_diff_delta*, const git_diff_hunk* hunk, void* text) {
    *static_cast<std::string*>(text) +=
        fmt::format("@@ -{},{} +{},{} @@\n", hunk->old_start, hunk->old_lines, hunk->new_start,
                    hunk->new_lines);
    return 0;
  };
  // The remark on a missing last line end comes as a line of another origin.
  auto on_line = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                    void* text) {
    std::string& lines = *static_cast<std::string*>(text);
    if (line->origin == ' ' || line->origin == '+' || line->origin == '-') lines += line->origin;
    lines.append(line->content, line->content_len);
    return 0;
  };
  git_diff_options options = DiffOptions();
  options.flags |= GIT_DIFF_FORCE_TEXT;
  CompareTexts(before.value_or(""), after.value_or(""), options, on_hunk, on_line, &patch);
  return patch;
}

}  // namespace toolsweep
