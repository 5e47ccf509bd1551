#include <thread>

#include "cli/arguments.h"
#include "cli/review_options.h"
#include "cli/terminal.h"
#include "shards/state_dir.h"
#include "support/interrupt.h"

namespace toolsweep {
namespace {

ExitCode ExecuteReview(const Arguments& arguments) {
  const fs::path root = arguments.Root();
  const ReviewServer server(ReviewOptionsFor(root, arguments.Number("--port", 0)));
  PrintResult(
      fmt::format("{}\n{}Open that address in a browser. Each decision is saved as you make it. "
                  "Ctrl+C stops.\n",
                  Paint(Tone::kStrong, server.url()),
                  fs::exists(root / kManifestPath)
                      ? ""
                      : "There is no manifest yet: `toolsweep run` starts one.\n"));
  try {
    for (;; std::this_thread::sleep_for(kInterruptPoll)) ThrowIfInterrupted();
  } catch (const Interrupted&) {
    // This command has no other end, so it is no failure.
    return ExitCode::kOk;
  }
}

}  // namespace

Subcommand ReviewSubcommand() {
  return {
      .name = "review",
      .section = HelpSection::kDecide,
      .rank = 1,
      .purpose = "Decide in a local web page, and follow a run there",
      .details =
          "It listens on 127.0.0.1, and prints an address that holds a new token each time. "
          "Other commands can run meanwhile.",
      .options = {{.name = "--port",
                   .value = "N",
                   .help = "The port to listen on (default: any free one)",
                   .range = Option::Range{0, 65535}}},
      .examples = {{"review", "Print the page's address, and serve it until Ctrl+C"},
                   {"review --port 7800", "Use a port that you forward over SSH"}},
      .execute = ExecuteReview,
  };
}

}  // namespace toolsweep
