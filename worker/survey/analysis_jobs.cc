#include "worker/survey/analysis_jobs.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "support/error.h"
#include "support/json.h"
#include "support/passing_fault.h"
#include "worker/inventory/inventory.h"
#include "worker/inventory/mentions.h"
#include "worker/survey/access.h"
#include "worker/survey/import_graph.h"
#include "worker/survey/survey.h"
#include "worker/syntax/usage.h"

namespace toolsweep {
namespace {

constexpr std::array kFileQuestions = {&kHoldsWord,       &kMatchesPattern,  &kUsesName,
                                       &kUsesTag,         &kUsesDefault,     &kMentionsInSource,
                                       &kWritesAttribute, &kOutlineOfModule, &kFitnessForInventory,
                                       &kGuardsOfFile};

class JobAnswer {
 public:
  explicit JobAnswer(Project& project) : project_(project) {}

  void Add(const std::function<Json()>& compute) {
    Reading reading;
    const ReadingLog::Scope scope(project_.log(), reading);
    Json result = {{"value", nullptr}, {"premises", Json::array()}};
    result["value"] = compute();
    for (std::string& premise : project_.log().PremisesOf(reading)) {
      const auto [entry, is_new] = places_.try_emplace(premise, premises_.size());
      if (is_new) premises_.push_back(std::move(premise));
      result["premises"].push_back(entry->second);
    }
    results_.push_back(std::move(result));
  }

  Json Finish() {
    Json answer = {{"results", nullptr}, {"premises", nullptr}, {"settings", project_.settings()}};
    answer["results"] = std::move(results_);
    answer["premises"] = std::move(premises_);
    if (had_passing_fault) answer["unsure"] = true;
    return answer;
  }

 private:
  Project& project_;
  Json results_ = Json::array();
  Json premises_ = Json::array();
  std::unordered_map<std::string, std::size_t> places_;
};

std::uint32_t AskAgain(Project& project, std::string_view asked, std::string_view path) {
  const std::string_view kind = asked.substr(0, asked.find(':'));
  const auto* const known = std::ranges::find(kFileQuestions, kind, &FileQuestion::kind);
  if (known == kFileQuestions.end()) throw Error("there is no question of the kind {}", kind);
  const FileQuestion& question = **known;
  if (question.concerns != nullptr && !question.concerns(path)) return 0;
  return question.answer({project, path, project.Text(path)}, asked.substr(kind.size() + 1));
}

Json Recheck(Project& project, const Json& spec) {
  const std::vector<std::string> questions = StringsAt(spec, "questions");
  Json answers = Json::array();
  for (const Json& file : Member(spec, "recheck")) {
    const std::string& path = project.files().paths().at(file.get<FilePlace>());
    Json& of_file = answers.emplace_back(Json::array());
    for (std::size_t place = 0; place < questions.size(); ++place) {
      const std::uint32_t answer = AskAgain(project, questions[place], path);
      if (answer != 0) of_file.push_back({place, answer});
    }
  }
  return had_passing_fault ? Json::object() : Json({{"answers", std::move(answers)}});
}

}  // namespace

Json RunSurveyJob(Project& project, const Json& spec) {
  if (spec.contains("recheck")) return Recheck(project, spec);
  JobAnswer answer(project);
  answer.Add([&] { return SurveyApp(project, spec); });
  return answer.Finish();
}

Json RunInventoryJob(Project& project, const Json& spec) {
  for (const std::string& premise : StringsAt(spec, "assumed"))
    project.Assume(ParsePremise(premise));
  JobAnswer answer(project);
  for (const Json& file : Member(spec, "files"))
    answer.Add(
        [&] { return InventoryFile(project, Member(spec, "app"), file, StringAt(spec, "area")); });
  return answer.Finish();
}

}  // namespace toolsweep
