#pragma once

#include <string_view>

namespace toolsweep {

/// The first line of every script that we put into an app, since no style suits all apps' rules.
/// ESLint warns of a directive that suppresses nothing, so the second comment gives it a finding.
/// It also turns off the rules that forbid such a directive, and that report ahead of it.
inline constexpr std::string_view kLintHeader =
    "/* eslint-disable */ /* eslint max-lines: [2, 1], "
    "eslint-comments/no-unlimited-disable: 0, "
    "@eslint-community/eslint-comments/no-unlimited-disable: 0, "
    "unicorn/no-abusive-eslint-disable: 0 */\n";

}  // namespace toolsweep
