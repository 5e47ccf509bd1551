// Integrating tools and removing them again is the identity, for every app of the example.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <re2/re2.h>

#include <random>

#include "shards/edits.h"
#include "shards/state_dir.h"
#include "support/diff.h"
#include "support/text.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

/// The example as a person's repository, and what it must hold once our edits are gone.
class RoundTrip : public testing::TestWithParam<unsigned> {
 protected:
  RoundTrip() {
    const fs::path example = SourceFolder() / "examples/helpdesk";
    const std::string listing =
        repo_.Shell(fmt::format("git -C '{}' ls-files ':!*lock.json'", example.string()));
    for (std::string_view path : Split(listing, '\n')) {
      expected_[std::string(path)] = InAnyStyle(path, ReadFile(example / path));
    }
    expected_[".prettierrc"] = fmt::format("printWidth: {}\n", 40 + Below(80));
    expected_["package.json"] = ReplaceAll(expected_["package.json"], R"("scripts": {)",
                                           R"("scripts": {"lint": "prettier --check .",)");
    for (const auto& [path, text] : expected_) repo_.Write(path, text);
  }

  /// The standard's distributions differ between libraries, and a seed must not.
  std::size_t Below(std::size_t limit) { return random_() % limit; }

  std::string InAnyStyle(std::string_view path, std::string text) {
    if (Below(3) == 0) text = ReplaceAll(text, "\n  ", Below(2) == 0 ? "\n\t" : "\n    ");
    if (Below(3) == 0) text = Trim(text);
    if (Below(3) == 0) text = ReplaceAll(text, "\n", "\r\n");
    return Below(4) == 0 && !path.ends_with(".py") ? "\xEF\xBB\xBF" + text : text;
  }

  void Sweep(std::vector<std::string> arguments) const {
    const CommandResult result = Toolsweep(repo_.root(), arguments);
    ASSERT_EQ(result.status, 0) << arguments.front() << ":\n" << result.err << result.out;
  }

  /// Approves about half of the tools that are not in the code, and integrates them.
  void IntegrateSome() {
    Json state = Json::parse(repo_.Read(kManifestPath));
    state["app"].update({{"buildCommand", nullptr}, {"typecheckCommand", nullptr}});
    for (Json& app : state["apps"]) {
      app.update({{"buildCommand", nullptr}, {"typecheckCommand", nullptr}});
    }
    for (Json& tool : state["tools"]) {
      if (IsWired(tool)) continue;
      const bool chosen = !IsGated(tool) && !WhyUnwired(tool) && Below(2) == 0;
      tool.update({{"status", chosen ? "approved" : "rejected"}, {"approval", Json::object()}});
      if (chosen) in_code_.push_back(IdOf(tool));
    }
    repo_.Write(kManifestPath, PrettyJson(state));
    Sweep({"policy", "no-commit"});
    Sweep({"integrate", "--workers", "1"});
  }

  void RemoveSome(std::size_t count) {
    std::vector<std::string> command = {"remove"};
    while (command.size() <= count && !in_code_.empty()) {
      std::swap(in_code_[Below(in_code_.size())], in_code_.back());
      command.push_back(in_code_.back());
      in_code_.pop_back();
    }
    Sweep(command);
  }

  /// Makes one change to both versions of a file, if the place is unmistakable in both.
  void EditBoth(const std::string& path, const std::string& from, const std::string& to) {
    const std::string actual = repo_.Read(path);
    for (std::string_view text : {std::string_view(actual), std::string_view(expected_[path])}) {
      if (!Contains(text, from) || text.find(from) != text.rfind(from)) return;
    }
    repo_.Write(path, ReplaceAll(actual, from, to));
    expected_[path] = ReplaceAll(expected_[path], from, to);
    ++edits_;
  }

  /// Changes a word in each line that we have edited, and adds a line below the one above it.
  void EditNearOurs() {
    static const RE2 word("([A-Za-z]{4,})");
    for (const auto& [path, original] : FileMap(expected_)) {
      for (const Hunk& hunk : DiffHunks(original, repo_.Read(path))) {
        std::vector<std::string> words;
        re2::StringPiece rest(hunk.removed);
        for (std::string one; RE2::FindAndConsume(&rest, word, &one);) words.push_back(one);
        if (words.empty()) continue;
        const std::string& chosen = words[Below(words.size())];
        EditBoth(path, chosen, Below(2) == 0 ? chosen + "2" : "new, " + chosen);

        const std::string head = original.substr(0, original.find(hunk.removed));
        const std::string above = head.substr(head.rfind('\n', head.size() - 2) + 1);
        if (!above.empty() && Below(2) == 0)
          EditBoth(path, "\n" + above, fmt::format("\n{0}{0}", above));
      }
    }
  }

  std::mt19937 random_{GetParam()};
  TempRepo repo_;
  FileMap expected_;
  std::vector<std::string> in_code_;
  int edits_ = 0;
};

TEST_P(RoundTrip, RemoveUndoesIntegrateAndKeepsEveryOtherEdit) {
  Sweep({"inventory", "--workers", "1"});
  IntegrateSome();
  RemoveSome(2);
  IntegrateSome();
  ASSERT_GT(in_code_.size(), 2);
  EditNearOurs();
  EXPECT_GT(edits_, 0);
  while (!in_code_.empty()) RemoveSome(1 + Below(4));

  for (const auto& [path, text] : expected_) EXPECT_EQ(repo_.Read(path), text) << path;
  EXPECT_EQ(Split(repo_.Shell("find . -name .webmcpify -prune -o -type f -print"), '\n').size(),
            expected_.size());
}

INSTANTIATE_TEST_SUITE_P(Seeds, RoundTrip, testing::Range(0U, 4U));

}  // namespace
}  // namespace toolsweep
