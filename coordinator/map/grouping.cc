#include "coordinator/map/grouping.h"

#include <algorithm>
#include <numeric>

#include "support/text.h"

namespace toolsweep {
namespace {

using Members = std::vector<std::size_t>;
using Groups = std::map<std::string, Members>;

constexpr std::size_t kMaxFilesPerArea = 40;
/// Fewer files than this are not worth an area, unless they are a feature.
constexpr std::size_t kMinFilesPerArea = 4;
constexpr std::size_t kMaxTopicsPerApp = 40;

Groups ByName(const std::vector<Topic>& topics, const Members& members, std::size_t level) {
  Groups groups;
  for (const std::size_t member : members) {
    const std::vector<std::string>& names = topics[member].names;
    groups[level < names.size() ? names[level] : ""].push_back(member);
  }
  return groups;
}

void Append(Members& to, const Members& members) {
  to.insert(to.end(), members.begin(), members.end());
}

/// The names of the groups, the largest first.
std::vector<std::string> BySize(const Groups& groups) {
  std::vector<std::string> names;
  names.reserve(groups.size());
  for (const auto& group : groups) names.push_back(group.first);
  std::ranges::stable_sort(names, std::greater(),
                           [&](const std::string& name) { return groups.at(name).size(); });
  return names;
}

/// "orders" and "order-create" give "orders-create", not "orders-order-create".
std::string SubName(const std::string& name, const std::string& part) {
  std::vector<std::string_view> words = Split(part, '-');
  const auto is_said = [&](std::string_view word) {
    return std::ranges::any_of(Split(name, '-'), [&](std::string_view said) {
      return said == word || said == std::string(word) + "s";
    });
  };
  std::erase_if(words, is_said);
  words.insert(words.begin(), name);
  return Join({words.begin(), words.end()}, "-");
}

/// Takes the largest sub-topics out of a group until the rest is small enough.
void AddSplit(const std::vector<Topic>& topics, const std::string& name, const Members& members,
              std::size_t level, Groups& areas) {
  if (members.size() <= kMaxFilesPerArea) return Append(areas[name], members);
  const Groups parts = ByName(topics, members, level);
  std::size_t left = members.size();
  for (const std::string& part : BySize(parts)) {
    const Members& files = parts.at(part);
    if (!part.empty() && left > kMaxFilesPerArea && files.size() >= kMinFilesPerArea) {
      left -= files.size();
      // A folder that holds nearly everything adds nothing to the name.
      AddSplit(topics, left < kMinFilesPerArea ? name : SubName(name, part), files, level + 1,
               areas);
    } else {
      Append(areas[name], files);
    }
  }
}

}  // namespace

Groups GroupByTopic(const std::vector<Topic>& topics) {
  Members all(topics.size());
  std::iota(all.begin(), all.end(), 0);
  Groups groups = ByName(topics, all, 0);

  // "features/ticket" and the route "/tickets" are one subject.
  for (auto group = groups.begin(); group != groups.end();) {
    const auto plural = groups.find(group->first + "s");
    if (plural != groups.end()) Append(plural->second, group->second);
    group = plural != groups.end() ? groups.erase(group) : std::next(group);
  }

  Members shared;
  Groups areas;
  std::size_t kept = 0;
  for (const std::string& name : BySize(groups)) {
    const Members& members = groups.at(name);
    const bool is_feature =
        std::ranges::any_of(members, [&](std::size_t member) { return topics[member].is_feature; });
    const bool stands_alone =
        members.size() >= kMinFilesPerArea || (is_feature && kept < kMaxTopicsPerApp);
    if (name != kSharedTopic && stands_alone) {
      ++kept;
      AddSplit(topics, name, members, 1, areas);
    } else {
      Append(shared, members);
    }
  }
  if (!shared.empty()) AddSplit(topics, std::string(kSharedTopic), shared, 1, areas);
  return areas;
}

}  // namespace toolsweep
