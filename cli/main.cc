#include <fmt/format.h>
#ifdef TOOLSWEEP_MIMALLOC
#include <mimalloc.h>
#endif

#include <cstdio>
#include <exception>

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/text.h"

namespace {

int Complain(const std::exception& error, toolsweep::ExitCode code) {
  fmt::print(stderr, "{} {}\n", Paint(toolsweep::Tone::kBad, "toolsweep:", stderr),
             toolsweep::Printable(error.what()));
  return static_cast<int>(code);
}

}  // namespace

int main(int argc, char** argv) {
  using toolsweep::ExitCode;
#ifdef TOOLSWEEP_MIMALLOC
  // With small pages, faults take half the time of a command on a large manifest.
  mi_option_enable(mi_option_large_os_pages);
#endif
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
