#include "worker/syntax/project.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/working_on.h"

namespace toolsweep {
namespace {

/// A parsed file's tree and scopes, for each byte of its source.
constexpr std::size_t kBytesPerParsedByte = 4;

/// Passes reads on, and notes the names of the files.
class SettingsWatch final : public FileIndex::Source {
 public:
  SettingsWatch(const FileIndex& files, std::set<std::string, std::less<>>& names)
      : files_(files), names_(names) {}

  std::string Read(std::string_view path) override {
    names_.emplace(BaseName(path));
    return files_.Read(path);
  }
  bool IsLinked(std::string_view path) override { return files_.IsLinked(path); }
  void ReadAhead(std::span<const std::string_view> paths) override { files_.ReadAhead(paths); }

 private:
  const FileIndex& files_;
  std::set<std::string, std::less<>>& names_;
};

std::uint32_t HoldsWord(const SourceText& source, std::string_view word) {
  return Contains(source.text, word) ? 1 : 0;
}

std::uint32_t MatchesExpression(const SourceText& source, std::string_view pattern) {
  return RE2::PartialMatch(source.text, RE2(pattern, RE2::Latin1)) ? 1 : 0;
}

}  // namespace

const FileQuestion kHoldsWord{.kind = "word", .answer = HoldsWord};
const FileQuestion kMatchesPattern{.kind = "pattern", .answer = MatchesExpression};

Project::Project(const FileIndex& files, SharedStore* trees)
    : files_(files),
      trees_(trees),
      watched_files_(files.ReadThrough(std::make_shared<SettingsWatch>(files, settings_))),
      resolver_(watched_files_) {}

Project::Entry& Project::Read(std::string_view path) {
  if (const auto known = entries_.find(path); known != entries_.end()) return *known->second;
  auto fresh = std::make_unique<Entry>(Entry{.path = std::string(path)});
  Entry& entry = *fresh;
  entries_.emplace(entry.path, std::move(fresh));
  if (const auto place = files_.PlaceOf(path)) entry.text.reading.files.push_back(*place);
  try {
    entry.text.value = files_.Read(path);
  } catch (const Error& error) {
    entry.read_error = error.what();
  }
  bytes_held_ += sizeof(Entry) + entry.text.value.size();
  return entry;
}

std::string_view Project::Text(std::string_view path) {
  Entry& entry = Read(path);
  log_.Use(entry.text.reading);
  return entry.text.value;
}

std::string_view Project::ReadError(std::string_view path) {
  Text(path);
  return Read(path).read_error;
}

const SourceFile& Project::Load(std::string_view path) {
  Entry& entry = Read(path);
  if (!entry.parsed.value) {
    const WorkingOn working(entry.path);
    const ReadingLog::Scope scope(log_, entry.parsed.reading);
    log_.Use(entry.text.reading);
    entry.parsed.value =
        std::make_unique<SourceFile>(*this, entry.path, entry.text.value, entry.read_error);
    bytes_held_ += kBytesPerParsedByte * entry.text.value.size();
  }
  log_.Use(entry.parsed.reading);
  return *entry.parsed.value;
}

std::uint32_t Project::Ask(const FileQuestion& question, std::string_view argument,
                           std::string_view path,
                           const std::function<std::uint32_t(const SourceText&)>& answer) {
  const Entry& entry = Read(path);
  const std::uint32_t given = answer({*this, entry.path, entry.text.value});
  for (const FilePlace file : entry.text.reading.files)
    log_.NoteAnswer(question.With(argument), file, given);
  return given;
}

bool Project::Mentions(std::string_view path, std::string_view word) {
  const auto holds = [&](const SourceText& source) { return HoldsWord(source, word); };
  return Ask(kHoldsWord, word, path, holds) != 0;
}

bool Project::Matches(std::string_view path, const RE2& latin1_pattern) {
  const auto matches = [&](const SourceText& source) -> std::uint32_t {
    return RE2::PartialMatch(source.text, latin1_pattern) ? 1 : 0;
  };
  return Ask(kMatchesPattern, latin1_pattern.pattern(), path, matches) != 0;
}

Project::Paths Project::FilesFor(const FileQuestion& question, std::string_view folder) const {
  Paths paths;
  for (const std::string& path : files_.Under(folder)) {
    if (question.concerns == nullptr || question.concerns(path)) paths.emplace_back(path);
  }
  files_.ReadAhead(paths);
  return paths;
}

const Project::Paths& Project::Search(const FileQuestion& question, std::string_view argument,
                                      std::string_view folder,
                                      const std::function<Paths()>& look_up) {
  const std::span<const std::string> under = files_.Under(folder);
  const FilePlace first = under.empty() ? 0 : under.data() - files_.paths().data();
  Premise premise{question.With(argument), {first, static_cast<FilePlace>(first + under.size())}};
  const auto [entry, is_new] = searches_.try_emplace({premise.question, premise.bounds});
  Kept<Paths>& search = entry->second;
  if (is_new) {
    // The premise says all that there is to say of these reads.
    Reading unused;
    const ReadingLog::Scope scope(log_, unused);
    if (look_up) {
      search.value = look_up();
    } else {
      search.value = FilesFor(question, folder);
      std::erase_if(search.value, [&](std::string_view path) {
        return question.answer({*this, path, Text(path)}, argument) == 0;
      });
    }
    for (const std::string_view path : search.value)
      premise.answers.emplace(files_.PlaceOf(path).value(), 1);
    search.reading.premises = {PremiseText(premise)};
  }
  log_.Use(search.reading);
  return search.value;
}

void Project::Assume(const Premise& premise) {
  const auto [entry, is_new] = searches_.try_emplace({premise.question, premise.bounds});
  if (!is_new) return;
  for (const auto& answer : premise.answers)
    entry->second.value.emplace_back(files_.paths().at(answer.first));
  entry->second.reading.premises = {PremiseText(premise)};
}

const void* Project::Derive(std::type_index type, std::string_view key,
                            const std::function<std::shared_ptr<const void>()>& build) {
  Kept<std::shared_ptr<const void>>& index = EntryOf(derived_[type], key).first->second;
  if (!index.value) {
    const ReadingLog::Scope scope(log_, index.reading);
    index.value = build();
    index.reading.premises = log_.PremisesOf(index.reading);
  }
  log_.Use(index.reading);
  return index.value.get();
}

}  // namespace toolsweep
