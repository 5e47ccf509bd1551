#include "support/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

struct GlobFit {
  bool matches = false;
  bool covers = false;
  bool may_go_on = false;
};

GlobFit FitGlob(std::string_view glob, std::string_view path) {
  const std::string normal = JoinPath("", glob);
  const std::vector<std::string_view> parts = Split(normal, '/');
  // live[n]: the first n parts can stand for the names so far.
  std::vector<bool> live(parts.size() + 1);
  const auto skip_stars = [&] {
    for (std::size_t at = 0; at < parts.size(); ++at) {
      if (live[at] && parts[at] == "**") live[at + 1] = true;
    }
  };
  live[0] = true;
  skip_stars();
  bool covers = live.back();
  for (const std::string_view name : Split(path, '/')) {
    std::vector<bool> next(live.size());
    for (std::size_t at = 0; at < parts.size(); ++at) {
      const bool fits =
          live[at] && (parts[at] == name ||
                       fnmatch(std::string(parts[at]).c_str(), std::string(name).c_str(), 0) == 0);
      if (fits) next[parts[at] == "**" ? at : at + 1] = true;
    }
    live = std::move(next);
    skip_stars();
    covers = covers || live.back();
  }
  return {live.back(), covers, std::find(live.begin(), live.end(), true) != live.end()};
}

}  // namespace

bool MatchesGlob(std::string_view glob, std::string_view path) {
  return FitGlob(glob, path).matches;
}

bool GlobCovers(std::string_view glob, std::string_view path) { return FitGlob(glob, path).covers; }

bool GlobReaches(std::string_view glob, std::string_view folder) {
  const GlobFit fit = FitGlob(glob, folder);
  return fit.covers || fit.may_go_on;
}

}  // namespace toolsweep
