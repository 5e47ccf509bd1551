#include "coordinator/phases/cache/kept_results.h"

#include <algorithm>

#include "support/cache_folder.h"
#include "support/error.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Past this many questions times files, analysing again is quicker than asking.
constexpr std::size_t kMaxRecheckedAnswers = 1'000'000;

}  // namespace

// The first line is {"settings", "premises", "results": [[subject, spec, premises]]}, and each
// further line the value of one result.
KeptResults::KeptResults(const FileIndex& files, std::string stored) : files_(files) {
  if (stored.empty()) return;
  const std::vector<std::string_view> lines = Split(texts_.emplace_back(std::move(stored)), '\n');
  Json head = ParseJson(lines.front(), "the cache");
  head["settings"].get_to(settings_);
  for (Json& premise : head["premises"]) Intern(std::move(premise.get_ref<std::string&>()));
  std::size_t line = 0;
  for (const Json& result : head["results"])
    results_.emplace_hint(results_.end(), result[0],
                          Result{result[1], lines.at(++line), result[2]});
}

KeptResults::PremiseId KeptResults::Intern(std::string premise) {
  if (const auto known = id_of_premise_.find(premise); known != id_of_premise_.end())
    return known->second;
  premises_.emplace_back(texts_.emplace_back(std::move(premise)));
  return id_of_premise_[premises_.back()] = premises_.size() - 1;
}

void KeptResults::Revise(const std::vector<FilePlace>& changed, const Recheck& recheck) {
  if (changed.empty()) return;
  const auto is_setting = [&](FilePlace file) {
    return settings_.contains(BaseName(files_.paths()[file]));
  };
  if (std::ranges::any_of(changed, is_setting)) return results_.clear();

  std::vector<bool> has_fallen(premises_.size());
  std::map<PremiseId, Premise> asking;
  for (PremiseId id = 0; id < premises_.size(); ++id) {
    Premise premise = ParsePremise(premises_[id]);
    has_fallen[id] = premise.CoversAny(changed);
    if (has_fallen[id] && !premise.question.empty()) asking.emplace(id, std::move(premise));
  }
  std::unordered_map<PremiseId, PremiseId> successors;
  for (const auto& [id, premise] : AskAgain(std::move(asking), changed, recheck)) {
    successors[id] = Intern(PremiseText(premise));
    has_fallen[id] = successors[id] != id;
  }

  for (auto& entry : results_) {
    Result& result = entry.second;
    std::vector<PremiseId> holding;
    for (const PremiseId id : result.premises) {
      if (has_fallen[id]) result.value = {};
      if (!has_fallen[id] || successors.contains(id))
        holding.push_back(has_fallen[id] ? successors[id] : id);
    }
    result.premises = std::move(holding);
  }
}

std::map<KeptResults::PremiseId, Premise> KeptResults::AskAgain(
    std::map<PremiseId, Premise> touched, const std::vector<FilePlace>& changed,
    const Recheck& recheck) const {
  if (touched.empty() || touched.size() * changed.size() > kMaxRecheckedAnswers) return {};
  Json questions = Json::array();
  for (const auto& entry : touched) questions.push_back(entry.second.question);
  const Json reply = recheck({{"recheck", changed}, {"questions", std::move(questions)}});
  const Json& answers = Member(reply, "answers");
  if (answers.size() != changed.size()) return {};

  for (std::size_t at = 0; at < changed.size(); ++at) {
    const auto of_file = answers[at].get<std::map<std::size_t, std::uint32_t>>();
    std::size_t place = 0;
    for (auto& entry : touched) {
      const auto answer = of_file.find(place++);
      if (!entry.second.Covers(changed[at])) continue;
      entry.second.answers.erase(changed[at]);
      if (answer != of_file.end()) entry.second.answers.emplace(changed[at], answer->second);
    }
  }
  return touched;
}

std::string_view KeptResults::Find(const ResultKey& key) const {
  const auto result = results_.find(key.subject);
  return result != results_.end() && result->second.spec == key.spec ? result->second.value : "";
}

void KeptResults::AddKnownSearches(const ResultKey& key,
                                   std::set<std::string_view>& premises) const {
  const auto result = results_.find(key.subject);
  if (result == results_.end()) return;
  for (const PremiseId id : result->second.premises) {
    const Premise premise = ParsePremise(premises_[id]);
    if (!premise.question.empty() && premise.bounds.size() == 2) premises.insert(premises_[id]);
  }
}

std::vector<Json> KeptResults::Keep(const std::vector<ResultKey>& keys, Json answer) {
  if (!Member(answer, "results").is_array() || answer["results"].size() != keys.size())
    throw Error("its worker did not send a result for each file");
  for (std::string& name : StringsAt(answer, "settings")) settings_.insert(std::move(name));
  std::vector<PremiseId> ids;
  for (std::string& premise : StringsAt(answer, "premises"))
    ids.push_back(Intern(std::move(premise)));

  std::vector<Json> values;
  for (Json& given : answer["results"]) {
    const ResultKey& key = keys[values.size()];
    Result result{key.spec, texts_.emplace_back(CompactJson(Member(given, "value")))};
    for (const Json& place : Member(given, "premises")) result.premises.push_back(ids.at(place));
    results_[key.subject] = std::move(result);
    values.push_back(std::move(given["value"]));
  }
  return values;
}

std::vector<FilePlace> KeptResults::FilesThatMatter() const {
  const std::size_t count = files_.paths().size();
  // At each file, the stretches that start there less those that end.
  std::vector<int> steps(count + 1);
  std::vector<bool> is_counted(premises_.size());
  for (const auto& entry : results_) {
    for (const PremiseId id : entry.second.premises) {
      if (is_counted[id]) continue;
      is_counted[id] = true;
      int step = -1;
      for (const FilePlace bound : ParsePremise(premises_[id]).bounds)
        steps.at(bound) += step = -step;
    }
  }
  std::vector<FilePlace> files;
  int stretches = 0;
  for (FilePlace file = 0; file < count; ++file) {
    stretches += steps[file];
    if (stretches > 0 || settings_.contains(BaseName(files_.paths()[file]))) files.push_back(file);
  }
  return files;
}

std::string KeptResults::Store(const std::filesystem::path& entry) const {
  Json head = {{"settings", settings_}, {"premises", Json::array()}, {"results", Json::array()}};
  Json& premises = head["premises"];
  std::unordered_map<PremiseId, PremiseId> stored_ids;
  std::vector<std::string_view> pieces(1);
  for (const auto& [subject, result] : results_) {
    if (result.value.empty()) continue;
    Json ids = Json::array();
    for (const PremiseId id : result.premises) {
      const auto [stored, is_new] = stored_ids.try_emplace(id, premises.size());
      if (is_new) premises.push_back(premises_[id]);
      ids.push_back(stored->second);
    }
    head["results"].push_back(Json::array({subject, result.spec, std::move(ids)}));
    pieces.insert(pieces.end(), {"\n", result.value});
  }
  const std::string first_line = CompactJson(head);
  pieces.front() = first_line;
  return KeepPiecesInCache(entry, pieces);
}

}  // namespace toolsweep
