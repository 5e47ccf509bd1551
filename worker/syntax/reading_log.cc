#include "worker/syntax/reading_log.h"

#include <utility>

namespace toolsweep {

ReadingLog::Scope::Scope(ReadingLog& log, Reading& reading)
    : log_(log),
      outer_(std::exchange(log.current_, &reading)),
      outer_id_(std::exchange(log.current_id_, ++log.last_id_)) {}

ReadingLog::Scope::~Scope() {
  log_.current_ = outer_;
  log_.current_id_ = outer_id_;
}

void ReadingLog::NoteAnswer(std::string_view question, FilePlace file, std::uint32_t answer) {
  if (current_ == nullptr) return;
  auto asked = current_->answers.find(question);
  if (asked == current_->answers.end())
    asked = current_->answers.try_emplace(std::string(question)).first;
  asked->second.emplace(file, answer);
}

std::vector<std::string> ReadingLog::PremisesOf(Reading& reading) {
  std::vector<std::string> premises;
  std::vector<FilePlace> files;
  decltype(Reading::answers) answers;
  const std::uint64_t walk = ++last_id_;
  for (std::vector<Reading*> waiting = {&reading}; !waiting.empty();) {
    Reading& next = *waiting.back();
    waiting.pop_back();
    if (std::exchange(next.last_walk, walk) == walk) continue;
    if (next.premises) {
      premises.insert(premises.end(), next.premises->begin(), next.premises->end());
      continue;
    }
    files.insert(files.end(), next.files.begin(), next.files.end());
    for (const auto& [question, given] : next.answers)
      answers[question].insert(given.begin(), given.end());
    waiting.insert(waiting.end(), next.parts.begin(), next.parts.end());
  }

  if (!files.empty()) premises.push_back(PremiseText({.bounds = BoundsOf(std::move(files))}));
  for (auto& [question, given] : answers) {
    std::vector<FilePlace> asked;
    asked.reserve(given.size());
    for (const auto& answer : given) asked.push_back(answer.first);
    std::erase_if(given, [](const auto& answer) { return answer.second == 0; });
    premises.push_back(PremiseText({question, BoundsOf(std::move(asked)), std::move(given)}));
  }
  return premises;
}

}  // namespace toolsweep
