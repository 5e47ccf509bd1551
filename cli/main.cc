#include <fmt/format.h>
#ifdef TOOLSWEEP_MIMALLOC
#include <mimalloc.h>
#include <sys/mman.h>
#endif

#include <cstdint>
#include <cstdio>
#include <exception>
#include <memory>

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/text.h"

namespace {

/// With small pages, faults take half the time of a command on a large manifest.
void PreferLargePages() {
#ifdef TOOLSWEEP_MIMALLOC
  mi_option_enable(mi_option_large_os_pages);
  mi_option_set(mi_option_eager_commit_delay, 0);
  // The options come too late for the segment that is already in use.
  constexpr std::size_t kSegmentBytes = std::size_t{32} << 20;
  const auto byte = std::make_unique<char>();
  madvise(byte.get() - reinterpret_cast<std::uintptr_t>(byte.get()) % kSegmentBytes, kSegmentBytes,
          MADV_HUGEPAGE);
#endif
}

int Complain(const std::exception& error, toolsweep::ExitCode code) {
  fmt::print(stderr, "{} {}\n", Paint(toolsweep::Tone::kBad, "toolsweep:", stderr),
             toolsweep::Printable(error.what()));
  return static_cast<int>(code);
}

}  // namespace

int main(int argc, char** argv) {
  using toolsweep::ExitCode;
  PreferLargePages();
  try {
    toolsweep::CatchInterrupts();
    const std::optional<toolsweep::Arguments> arguments =
        toolsweep::ParseArguments({argv + 1, argv + argc});
    return static_cast<int>(arguments ? arguments->command().execute(*arguments) : ExitCode::kOk);
  } catch (const toolsweep::Interrupted& interrupt) {
    return 128 + interrupt.signal;
  } catch (const toolsweep::InputError& error) {
    return Complain(error, ExitCode::kBadInput);
  } catch (const std::exception& error) {
    return Complain(error, ExitCode::kFailed);
  }
}
