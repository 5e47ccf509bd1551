#include "shards/tool_names.h"

#include <fmt/format.h>

#include <vector>

#include "shards/tool.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// `id` with each word of `slug` that it does not have yet, the last word first.
std::vector<std::string> Qualified(const std::string& id, std::string_view slug) {
  std::vector<std::string> ids;
  for (std::string_view word : Split(slug, '-')) {
    const std::string_view singular = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
    if (!Contains(id, singular)) ids.insert(ids.begin(), fmt::format("{}_{}", id, word));
  }
  return ids;
}

/// Cuts `id` back by whole words until the suffix fits.
std::string WithSuffix(std::string id, const std::string& suffix) {
  const std::size_t room = kMaxToolIdLength - 1 - suffix.size();
  while (id.size() > room && Contains(id, "_")) id.resize(id.rfind('_'));
  return id.substr(0, room) + "_" + suffix;
}

}  // namespace

void ToolNames::Reserve(const std::string& id, const std::string& app) {
  taken_.insert(id);
  taken_in_app_.emplace(app, id);
}

std::string ToolNames::Claim(const Json& tool, const std::string& app) {
  auto take = [&](const std::string& id) {
    const bool fits = id.size() <= kMaxToolIdLength || id == IdOf(tool);
    if (!fits || taken_.contains(id)) return false;
    Reserve(id, app);
    return true;
  };

  std::vector<std::string> candidates = StringsAt(tool, "candidateIds");
  for (std::string& id : Qualified(IdOf(tool), StringAt(tool, "area"))) {
    candidates.push_back(std::move(id));
  }
  for (const std::string& candidate : candidates) {
    if (!taken_in_app_.emplace(app, candidate).second) continue;
    std::vector<std::string> forms = Qualified(candidate, app);
    forms.insert(forms.begin(), {candidate, candidate + "_" + ReplaceAll(app, "-", "_")});
    for (const std::string& form : forms) {
      if (take(form)) return form;
    }
  }
  // A hash, unlike a counter, does not pass to another tool when one is added.
  for (std::string hash = HashHex(StringAt(tool, "identity", app));; hash = HashHex(hash)) {
    std::string id = WithSuffix(IdOf(tool), hash.substr(0, 4));
    if (take(id)) return id;
  }
}

}  // namespace toolsweep
