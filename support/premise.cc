#include "support/premise.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void AppendNumber(std::string& text, std::uint32_t number) {
  const fmt::format_int digits(number);
  text.append(digits.data(), digits.size()).push_back(' ');
}

/// Takes the numbers before the next bar off `text`.
std::vector<std::uint32_t> TakeNumbers(std::string_view& text) {
  std::vector<std::uint32_t> numbers;
  while (!text.starts_with('|')) {
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), numbers.emplace_back());
    if (error != std::errc() || stop == text.end()) throw Error("a premise is damaged");
    text = {stop + 1, text.end()};
  }
  if (numbers.size() % 2 != 0) throw Error("a premise is damaged");
  text.remove_prefix(1);
  return numbers;
}

}  // namespace

bool Premise::Covers(FilePlace file) const {
  return (std::ranges::upper_bound(bounds, file) - bounds.begin()) % 2 == 1;
}

bool Premise::CoversAny(const std::vector<FilePlace>& files) const {
  for (std::size_t at = 0; at < bounds.size(); at += 2) {
    const auto first = std::ranges::lower_bound(files, bounds[at]);
    if (first != files.end() && *first < bounds[at + 1]) return true;
  }
  return false;
}

std::vector<FilePlace> BoundsOf(std::vector<FilePlace> files) {
  std::ranges::sort(files);
  std::vector<FilePlace> bounds;
  for (const FilePlace file : files) {
    if (bounds.empty() || file > bounds.back()) bounds.insert(bounds.end(), {file, file});
    bounds.back() = file + 1;
  }
  return bounds;
}

std::string PremiseText(const Premise& premise) {
  std::string text;
  FilePlace last = 0;
  for (const FilePlace bound : premise.bounds)
    AppendNumber(text, bound - std::exchange(last, bound));
  text += '|';
  // JSON would alter a question that is not UTF-8. Without it, the premise only demands more.
  if (!IsAscii(premise.question)) return text + '|';
  for (const auto& [file, answer] : premise.answers) {
    AppendNumber(text, file);
    AppendNumber(text, answer);
  }
  return text.append("|").append(premise.question);
}

Premise ParsePremise(std::string_view text) {
  Premise premise{.bounds = TakeNumbers(text)};
  FilePlace last = 0;
  for (FilePlace& bound : premise.bounds) last = bound += last;
  const std::vector<std::uint32_t> answers = TakeNumbers(text);
  for (std::size_t at = 0; at < answers.size(); at += 2)
    premise.answers.emplace_hint(premise.answers.end(), answers[at], answers[at + 1]);
  premise.question = text;
  return premise;
}

}  // namespace toolsweep
