#include "worker/verify/checks/trace.h"

#include <algorithm>

namespace toolsweep {

std::vector<std::string> RunTrace::RowKeys() const {
  if (!IsTrue(drive(), "row")) return {};
  return {StringAt(example.input, "key"), example.token};
}

bool RunTrace::EditsExistingValues() const {
  const auto is_filled = [](const Json& value) {
    return !value.is_string() || !value.get<std::string>().empty();
  };
  return UndoKind() == "restore" &&
         std::any_of(example.previous.begin(), example.previous.end(), is_filled);
}

bool RunTrace::ChangedThePage() const {
  const auto differs = [&](const View& view) {
    return !UiChange(before.facts, view.facts).empty() && view.facts != opened_facts;
  };
  return differs(prompt) || differs(after) || PlaceOf(after.url) != PlaceOf(before.url);
}

std::string RunTrace::DescribeLeftovers() const {
  return fmt::format("the effect of {} on {} with {}", name(), PlaceOf(url),
                     CompactJson(example.input));
}

}  // namespace toolsweep
