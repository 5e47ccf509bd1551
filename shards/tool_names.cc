#include "shards/tool_names.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include "shards/tool.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/slug.h"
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

/// The words of the tool's file, folders, route and description, the likeliest to tell first.
std::vector<std::string> WordsAbout(const Json& tool) {
  static const RE2 kEmpty(
      "src|apps?|components?|index|root|core|web|routes?|reads|shows|text|all|the|and|for|that|key|"
      "row|names|uses?|another|drag|drop|slug|packages|"
      "fills|presses|sets|flips|submits|field|part|says|data|changes?|server|this|only|[a-z]{0,2}|"
      ".*[0-9].*");
  const std::string file = OwnFile(tool);
  std::vector<std::string_view> texts = Split(file, '/');
  if (!texts.empty()) texts.back().remove_suffix(Extension(file).size());
  std::reverse(texts.begin(), texts.end());
  const std::string route = StringAt(tool, "route");
  std::string description = StringAt(tool, "description");
  RE2::Replace(&description, " (?:Changes|May change) .*", "");
  for (const std::string_view text : Split(route, '/')) texts.push_back(text);
  // Up to its colon, a description only spells out the id.
  const std::size_t colon = std::min(description.find(':'), description.size());
  for (const std::string_view text : Split(std::string_view(description).substr(colon), ' '))
    texts.push_back(text);
  std::vector<std::string> words;
  for (const std::string_view text : texts) {
    const std::string slug = Slug(text);
    for (const std::string_view word : Split(slug, '-')) {
      if (!RE2::FullMatch(word, kEmpty)) words.emplace_back(word);
    }
  }
  return words;
}

/// `id` and a suffix, with as many words from the middle of `id` left out as it takes to fit.
std::string Squeezed(std::string id, const std::string& suffix) {
  while (id.size() + suffix.size() > kMaxToolIdLength && id.find('_') != id.rfind('_')) {
    const std::size_t verb_end = id.find('_');
    id.erase(verb_end, id.find('_', verb_end + 1) - verb_end);
  }
  return id + suffix;
}

/// "update_issue_in_peek", or if that is too long, "update_peek_issue" with as much of the end as
/// fits.
std::string WithWord(const std::string& id, const std::string& word) {
  std::string placed = fmt::format("{}_in_{}", id, word);
  if (placed.size() <= kMaxToolIdLength || !Contains(id, "_")) return placed;
  // Of "show_previous_page_of_orders" it is the direction that has to stay.
  if (Contains(id, "_page_of_")) return ReplaceAll(id, "_page_of_", "_" + word + "_");
  const std::string start = fmt::format("{}_{}", id.substr(0, id.find('_')), word);
  std::string_view rest = std::string_view(id).substr(id.find('_'));
  while (start.size() + rest.size() > kMaxToolIdLength && rest.rfind('_') > 0)
    rest.remove_prefix(rest.find('_', 1));
  return start + std::string(rest);
}

/// A word that is not also true of the name's holder tells the two apart best.
std::vector<std::string> TellingApart(const Json& tool, const Json& holder) {
  const std::vector<std::string> words = WordsAbout(tool);
  const std::vector<std::string> shared = WordsAbout(holder);
  std::vector<std::string> ids;
  for (const bool is_shared : {false, true}) {
    for (const std::string& word : words) {
      if ((std::ranges::count(shared, word) > 0) == is_shared &&
          !Qualified(IdOf(tool), word).empty())
        ids.push_back(WithWord(IdOf(tool), word));
    }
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

bool IsWebMcpName(const std::string& name) {
  static const RE2 accepted("[A-Za-z0-9_.-]{1,128}");
  return RE2::FullMatch(name, accepted);
}

void ToolNames::Reserve(const std::string& id, const std::string& app) {
  taken_.insert(id);
  taken_in_app_.emplace(app, id);
}

std::optional<std::string> ToolNames::TakeFirstFree(const std::vector<std::string>& candidates,
                                                    const Json& tool, const std::string& app) {
  for (const std::string& candidate : candidates) {
    if (!taken_in_app_.emplace(app, candidate).second) continue;
    std::vector<std::string> forms = Qualified(candidate, app);
    forms.insert(forms.begin(), {candidate, candidate + "_" + ReplaceAll(app, "-", "_")});
    if (candidate.size() <= kMaxToolIdLength)
      forms.push_back(Squeezed(candidate, "_" + app.substr(app.rfind('-') + 1)));
    for (const std::string& form : forms) {
      const bool fits = form.size() <= kMaxToolIdLength || form == IdOf(tool);
      if (!fits || taken_.contains(form)) continue;
      Reserve(form, app);
      return form;
    }
  }
  return std::nullopt;
}

std::string ToolNames::Claim(const Json& tool, const std::string& app) {
  const Json& holder = *holders_.try_emplace({app, IdOf(tool)}, &tool).first->second;
  std::vector<std::string> candidates = StringsAt(tool, "candidateIds");
  std::ranges::move(Qualified(IdOf(tool), StringAt(tool, "area")), std::back_inserter(candidates));
  std::optional<std::string> id = TakeFirstFree(candidates, tool, app);
  if (!id) id = TakeFirstFree(TellingApart(tool, holder), tool, app);
  if (id) return *id;
  // A hash, unlike a counter, does not pass to another tool when one is added.
  for (std::string hash = HashHex(StringAt(tool, "identity", app));; hash = HashHex(hash)) {
    std::string hashed = WithSuffix(IdOf(tool), hash.substr(0, 4));
    if (taken_.contains(hashed)) continue;
    Reserve(hashed, app);
    return hashed;
  }
}

}  // namespace toolsweep
