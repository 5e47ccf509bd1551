#include "worker/verify/trace.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

std::size_t CountChangedFields(Session& session, const RunTrace& trace) {
  if (!trace.EditsExistingValues()) return 0;
  const Browser::WriteBlock block(session.browser());
  session.MarkDirty();
  const Json live = session.probe().Ask("inspect", {trace.drive(), trace.RowKeys()});

  std::size_t count = 0;
  for (const auto& entry : Member(live, "fields").items()) {
    const Json& previous = Member(trace.example.previous, entry.key());
    if (trace.example.token.empty()) {
      count += !previous.is_null() && Member(entry.value(), "value") != previous ? 1 : 0;
    } else if (Contains(AsciiLower(StringAt(entry.value(), "value")), trace.example.token)) {
      return 1;
    }
  }
  return count;
}

}  // namespace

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

std::size_t CountSigns(Session& session, const RunTrace& trace) {
  const std::string& token = trace.example.token;
  session.Open(trace.url);
  const View view = session.probe().Look();
  if (token.empty())
    return trace.change.CountRemaining(view.facts) + CountChangedFields(session, trace);
  if (view.Shows(token) || CountChangedFields(session, trace) > 0) return 1;

  // An app may go on to the page of what it has made.
  if (trace.after.url == trace.before.url || !session.page().MayReach(trace.after.url)) return 0;
  session.Open(trace.after.url);
  return session.probe().Look().Shows(token) ? 1 : 0;
}

}  // namespace toolsweep
