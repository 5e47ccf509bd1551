#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shards/tool.h"
#include "worker/inventory/effects/effect.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/elements/bindings.h"
#include "worker/inventory/elements/control.h"
#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// An element, together with the call site that gives it its effect.
struct Action {
  Binding binding;
  Trace trace;
  Mutation mutation = Mutation::kNone;
  Control control;
  std::vector<Field> fields;
  std::vector<Placed> submit_buttons;
  /// What the control says at rest, and all that it may say.
  std::string label;
  std::string every_label;
  /// The heading of its form or dialog.
  std::string title;
  /// The words with which call sites tell its component what to do, as in `endpoint="/purge"`.
  std::string settings;
  /// What its markup asks or warns of before a write.
  std::string warnings;
  /// Where the back end deletes in bulk for it.
  Node remote_deletion;
};

/// An interactive element that gets no tool.
struct PassedOver {
  Node node;
  std::string label;
  std::string reason;
};

struct FileActions {
  std::vector<Action> actions;
  std::vector<PassedOver> passed_over;
};

/// All that the binding's handlers, and the browser itself, may do.
Trace TraceBinding(Context& context, const Binding& binding, Callbacks callbacks);
Mutation MutationOf(const Trace& trace);

/// Gives each interactive element of the file an action or a reason.
FileActions FindActions(Context& context, const SourceFile& file);

}  // namespace toolsweep
