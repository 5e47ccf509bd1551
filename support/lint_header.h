#pragma once

#include <string_view>

namespace toolsweep {

/// The first line of every script that we put into an app, since no style suits all apps' rules.
/// ESLint warns of a directive that suppresses nothing, so the second comment gives it a finding.
inline constexpr std::string_view kLintHeader =
    "/* eslint-disable */ /* eslint max-lines: [2, 1] */\n";

}  // namespace toolsweep
