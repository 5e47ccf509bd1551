#include "support/diff.h"

#include <git2.h>

#include <algorithm>

#include "support/error.h"

namespace toolsweep {

std::vector<Hunk> DiffHunks(std::string_view before, std::string_view after) {
  [[maybe_unused]] static const int initialised = git_libgit2_init();
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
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
  if (git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                       &options, nullptr, nullptr, on_hunk, on_line, &hunks) != 0) {
    throw Error("cannot compare two versions of a file: {}", git_error_last()->message);
  }
  return hunks;
}

}  // namespace toolsweep
