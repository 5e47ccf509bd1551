#include "cli/completion.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <cstdlib>
#include <set>

#include "cli/subcommand.h"
#include "shards/state_dir.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxMeaningBytes = 70;

/// bash hands over `--area=x` as three words and the others as one. Here it becomes two.
std::vector<std::string> WithoutEqualsSigns(std::vector<std::string> words) {
  std::vector<std::string> plain;
  for (std::string& word : words) {
    const std::size_t sign = word.find('=');
    if (word == "=") {
      if (&word == &words.back()) plain.emplace_back();
    } else if (word.starts_with("--") && sign != std::string::npos) {
      plain.push_back(word.substr(0, sign));
      plain.push_back(word.substr(sign + 1));
    } else {
      plain.push_back(std::move(word));
    }
  }
  return plain;
}

class Completer {
 public:
  explicit Completer(std::string typed) : typed_(std::move(typed)) {}

  /// Takes in one of the words before the cursor.
  void Read(const std::string& word) {
    if (awaited_ != nullptr) {
      if (awaited_ == &folder_option_) SetFolder(word);
      awaited_ = nullptr;
    } else if (word == folder_option_.name) {
      awaited_ = &folder_option_;
    } else if (command_ == nullptr) {
      command_ = FindSubcommand(word);
    } else if (!word.starts_with('-')) {
      given_.insert(word);
      ++positionals_;
    } else if (const Option* option = command_->FindOption(word)) {
      if (!option->repeatable) given_.insert(word);
      if (!option->IsFlag()) awaited_ = option;
    }
  }

  std::string Finish() && {
    if (awaited_ != nullptr) {
      OfferValues(*awaited_);
    } else if (const Option* positional = NextPositional();
               positional && !typed_.starts_with('-')) {
      OfferValues(*positional);
    } else if (command_ == nullptr && !typed_.starts_with('-')) {
      OfferCommands();
    } else {
      OfferOptions();
    }
    return std::move(lines_);
  }

 private:
  /// The shell has not expanded a tilde yet.
  void SetFolder(const std::string& word) {
    const char* home = std::getenv("HOME");
    folder_ = word.starts_with("~/") && home != nullptr ? home + word.substr(1) : word;
  }

  const Option* NextPositional() const {
    if (command_ == nullptr) return nullptr;
    std::size_t before = 0;
    for (const Option& option : command_->options) {
      if (option.IsPositional() && (option.repeatable || before++ == positionals_)) return &option;
    }
    return nullptr;
  }

  void Offer(std::string_view candidate, std::string_view meaning) {
    // An id is the repository's text, and lands on the command line as it is.
    static const RE2 plain(R"([\pL\pN_.@+-]+)");
    if (!candidate.starts_with(typed_) || given_.contains(std::string(candidate)) ||
        !RE2::FullMatch(candidate, plain)) {
      return;
    }
    lines_ += fmt::format("{}\t{}\n", candidate, Shorten(OneLine(meaning), kMaxMeaningBytes));
  }

  void OfferCommands() {
    for (const Subcommand& command : Subcommands()) Offer(command.name, command.purpose);
  }

  void OfferOptions() {
    if (command_ == nullptr) {
      Offer(folder_option_.name, folder_option_.help);
      Offer("--version", "Show the version");
    } else {
      for (const Option* option : command_->AllOptions()) {
        if (!option->IsPositional()) Offer(option->name, option->help);
      }
    }
    Offer("--help", "Show the help");
  }

  void OfferValues(const Option& option) {
    for (const std::string_view choice : option.choices) Offer(choice, option.help);
    switch (option.completes) {
      case Completes::kNothing:
        break;
      case Completes::kCommand:
        OfferCommands();
        break;
      case Completes::kFolder:
        lines_ += ":folders\n";
        break;
      case Completes::kToolOrFile:
        OfferFromManifest(Completes::kTool);
        [[fallthrough]];
      case Completes::kFile:
        lines_ += ":files\n";
        break;
      case Completes::kTool:
      case Completes::kArea:
      case Completes::kApp:
        OfferFromManifest(option.completes);
    }
  }

  void OfferFromManifest(Completes kind) {
    std::optional<Manifest> manifest = ReadManifest(folder_);
    if (!manifest) return;
    if (kind == Completes::kApp) {
      for (const Json* app : manifest->Apps()) Offer(AppName(*app), StringAt(*app, "stack"));
      return;
    }
    for (const Json& entry : kind == Completes::kTool ? manifest->tools() : manifest->areas()) {
      Offer(IdOf(entry), StringAt(entry, "description", StringAt(entry, "app")));
    }
  }

  const Option folder_option_ = {
      .name = "-C", .value = "DIR", .help = "Work in this folder", .completes = Completes::kFolder};
  std::string typed_;
  std::string folder_ = ".";
  const Subcommand* command_ = nullptr;
  const Option* awaited_ = nullptr;
  std::size_t positionals_ = 0;
  std::set<std::string> given_;
  std::string lines_;
};

}  // namespace

std::string CompleteWords(std::vector<std::string> words) {
  words = WithoutEqualsSigns(std::move(words));
  Completer completer(words.back());
  words.pop_back();
  for (const std::string& word : words) completer.Read(word);
  return std::move(completer).Finish();
}

}  // namespace toolsweep
