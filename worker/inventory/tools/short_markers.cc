#include "worker/inventory/tools/short_markers.h"

#include <cstdint>
#include <string>

#include "support/hash.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr int kShortNameLetters = 6;

bool IsInFormattedPackage(Project& project, std::string_view path) {
  do {
    path = DirName(path);
    const std::string manifest = JoinPath(path, "package.json");
    if (project.files().Contains(manifest) && Contains(project.Text(manifest), "\"prettier\""))
      return true;
  } while (!path.empty());
  return false;
}

/// Keeps the prefix, which says what kind of marker it is.
std::string ShortNameOf(const std::string& attribute) {
  constexpr std::string_view kLetters = "0123456789abcdefghijklmnopqrstuvwxyz";
  std::string name = attribute.substr(0, attribute.find(kMarkerPrefix) + kMarkerPrefix.size());
  if (attribute.starts_with(name + "in-")) name += "in-";
  std::uint64_t hash = std::stoull(HashHex(attribute), nullptr, 16);
  for (int count = 0; count < kShortNameLetters; ++count, hash /= kLetters.size())
    name += kLetters[hash % kLetters.size()];
  return name;
}

/// Whether the tag whose name ends at the site's offset has the attribute.
bool IsWrittenAt(Project& project, const MarkerSite& site) {
  for (Node node : project.Load(site.path).root().subtree()) {
    if (!node.Is(Syntax::kElement) || node.first().end() != site.offset) continue;
    // A CSS variable is no attribute in the tree.
    if (site.attribute.starts_with("--") ? Contains(node.source(), site.attribute)
                                         : bool(node.Find(Syntax::kAttribute, site.attribute))) {
      return true;
    }
  }
  return false;
}

}  // namespace

void ShortenMarkers(Project& project, Json& drive, std::vector<MarkerSite>& markers) {
  std::string text = CompactJson(drive);
  for (MarkerSite& site : markers) {
    if (site.present || !site.insertion.empty() || !IsInFormattedPackage(project, site.path))
      continue;
    const std::string name = ShortNameOf(site.attribute);
    text = ReplaceAll(text, site.attribute, name);
    site.attribute = name;
    site.present = IsWrittenAt(project, site);
  }
  drive = ParseJson(text, "a drive");
}

}  // namespace toolsweep
