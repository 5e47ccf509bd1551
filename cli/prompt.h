// Questions to the person at the terminal.
#pragma once

#include <string>
#include <string_view>

namespace toolsweep {

/// Thrown by a question when the input ends.
struct PersonLeft {};

/// True if input and output are a terminal, we are in its foreground, and CI is not set.
bool CanAskPerson();

/// A line, without the space around it.
std::string AskLine(std::string_view question);

/// Asks until the answer starts with one of `letters`. An empty one counts as `fallback`.
char AskLetter(std::string_view question, std::string_view letters, char fallback);

/// An empty answer is no.
bool AskYes(std::string_view question);

}  // namespace toolsweep
