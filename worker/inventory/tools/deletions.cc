#include "worker/inventory/tools/deletions.h"

#include <fmt/format.h>

#include <algorithm>

#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

/// A box such as "Delete old events" makes a deletion of whatever the form is for. One that takes a
/// single value off the record, such as "Delete avatar", is an edit.
bool OptsIntoDeletion(const Field& field) {
  static const NameSet kDeleting = "delete destroy purge erase wipe drop";
  const Words words = SplitWords(field.param);
  return field.type == Field::Type::kBoolean && words.size() > 1 && kDeleting.Has(words.front()) &&
         (words.back().ends_with('s') || words.back() == "data");
}

/// "Clear logs" or "Discard draft" with a write of its own. These verbs mostly tidy up a view or a
/// form, so the label alone proves nothing.
bool ClearsRecords(const Action& action) {
  static const NameSet kClearing = "clear flush prune truncate discard";
  static const NameSet kReplaceable =
      "filter filters search selection cache caches changes edits field fields form date dates "
      "status value values";
  const Effect* main = action.trace.Main();
  const Words label = SplitWords(action.label);
  if (main == nullptr || !main->Is(Effect::Kind::kWrite) || label.empty() ||
      !kClearing.Has(label.front()) || !FindWord(label, kReplaceable).empty()) {
    return false;
  }
  // An update that empties one value of a record is an edit.
  return main->method != "PUT" && main->method != "PATCH" &&
         (action.control.commit == Commit::kSubmit || HasWord(main->path, kClearing));
}

}  // namespace

std::string SignOfUnsaidDeletion(const Action& action) {
  if (action.mutation != Mutation::kServer) return {};
  const auto box = std::ranges::find_if(action.fields, OptsIntoDeletion);
  if (box != action.fields.end()) return fmt::format("the field \"{}\"", box->param);
  return ClearsRecords(action) ? fmt::format("the label \"{}\"", action.label) : "";
}

}  // namespace toolsweep
