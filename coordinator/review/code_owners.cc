#include "coordinator/review/code_owners.h"

#include <re2/re2.h>

#include <set>

#include "support/glob.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// GitHub ignores a larger file.
constexpr std::size_t kMaxCodeOwnersBytes = std::size_t{3} << 20;

/// The words before any comment. A backslash keeps a space or a "#" in its word.
std::vector<std::string> WordsOfOwnersLine(std::string_view line) {
  static const RE2 word(R"(\s*((?:\\.|[^\s#])(?:\\.|\S)*))", RE2::Latin1);
  static const RE2 escape(R"(\\(.))", RE2::Latin1);
  std::vector<std::string> words;
  re2::StringPiece rest(line);
  for (std::string found; RE2::Consume(&rest, word, &found);) {
    RE2::GlobalReplace(&found, escape, R"(\1)");
    words.push_back(found);
  }
  return words;
}

std::string LongestLiteral(std::string_view glob) {
  std::string_view longest;
  for (const std::string_view name : Split(glob, '/')) {
    for (const std::string_view piece : Split(name, '*')) {
      if (piece.size() > longest.size() && piece.find_first_of("?[]") == std::string_view::npos)
        longest = piece;
    }
  }
  return std::string(longest);
}

}  // namespace

std::string ReadCodeOwners(const fs::path& top) {
  for (const char* place :
       {".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}) {
    std::error_code missing;
    const fs::path file = fs::canonical(top / place, missing);
    // A link must not make the page show a file from elsewhere.
    if (missing || !IsRepositoryPath(file.lexically_relative(top).string())) continue;
    if (fs::is_regular_file(file) && fs::file_size(file) <= kMaxCodeOwnersBytes)
      return ReadFile(file);
  }
  return "";
}

CodeOwners::CodeOwners(std::string_view text) {
  static const RE2 heading(R"(\^?\[([^\]]+)\](?:\[\d+\])?(\s.*|))", RE2::Latin1);
  text.remove_prefix(ByteOrderMarkSize(text));
  std::string section;
  std::vector<std::string> default_owners;
  for (const std::string_view line : Split(text, '\n')) {
    if (std::string owners; RE2::FullMatch(Trim(line), heading, &section, &owners)) {
      section = AsciiLower(section);
      default_owners = WordsOfOwnersLine(owners);
      continue;
    }
    const std::vector<std::string> words = WordsOfOwnersLine(line);
    if (words.empty()) continue;
    Rule& rule = sections_[section].emplace_back(RuleFor(words.front()));
    rule.owners = words.size() > 1 ? std::vector(words.begin() + 1, words.end()) : default_owners;
  }
}

CodeOwners::Rule CodeOwners::RuleFor(std::string pattern) {
  Rule rule;
  rule.excludes = pattern.starts_with('!');
  if (rule.excludes) pattern.erase(0, 1);
  rule.covers_folder = !pattern.ends_with("/*");
  rule.matches_file = !pattern.ends_with('/');
  if (!rule.matches_file) pattern.pop_back();
  // As in .gitignore, a name with no slash in or before it matches at any depth.
  if (!Contains(pattern, "/")) pattern.insert(0, "**/");
  rule.glob = pattern.substr(pattern.starts_with('/') ? 1 : 0);
  rule.needle = LongestLiteral(rule.glob);
  return rule;
}

bool CodeOwners::Rule::Matches(std::string_view path) const {
  if (!Contains(path, needle)) return false;
  return covers_folder ? GlobCovers(glob, matches_file ? path : DirName(path))
                       : MatchesGlob(glob, path);
}

const std::vector<std::string>& CodeOwners::Of(const std::string& path) {
  const auto [entry, is_new] = known_.try_emplace(path);
  if (!is_new) return entry->second;
  std::set<std::string> owners;
  for (const auto& section : sections_) {
    const Rule* winner = nullptr;
    for (const Rule& rule : section.second) {
      // No later rule takes an exclusion back.
      if ((winner == nullptr || !winner->excludes) && rule.Matches(path)) winner = &rule;
    }
    if (winner != nullptr && !winner->excludes)
      owners.insert(winner->owners.begin(), winner->owners.end());
  }
  entry->second.assign(owners.begin(), owners.end());
  return entry->second;
}

}  // namespace toolsweep
