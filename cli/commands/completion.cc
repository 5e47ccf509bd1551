#include "cli/completion.h"

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "support/embedded.h"

namespace toolsweep {
namespace {

ExitCode ExecuteCompletion(const Arguments& arguments) {
  if (arguments.Has("WORD")) {
    PrintResult(CompleteWords(arguments.List("WORD")));
  } else {
    PrintResult(TemplateText("completion/toolsweep." + arguments.Text("SHELL")));
  }
  return ExitCode::kOk;
}

}  // namespace

Subcommand CompletionSubcommand() {
  return {
      .name = "completion",
      .section = HelpSection::kShell,
      .rank = 1,
      .purpose = "Print the script that completes commands, options and ids in your shell",
      .details = "An installed toolsweep has these in place already.",
      .options =
          {{.name = "SHELL",
            .help = "Your shell",
            .required = true,
            .choices = {"bash", "zsh", "fish"}},
           {.name = "WORD",
            .help = "For the script: after --, a command line whose last word is to be completed",
            .repeatable = true}},
      .examples = {{"completion bash", "For ~/.bashrc: source <(toolsweep completion bash)"},
                   {"completion fish", "For config.fish: toolsweep completion fish | source"}},
      .execute = ExecuteCompletion,
  };
}

}  // namespace toolsweep
