// Code that runs because state has changed: a handler may only set a value, and leave the request
// to a watcher of it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "worker/syntax/value.h"

namespace toolsweep {

/// The names that lead to a piece of state: {"form", "title"} for `this.form.value.title`.
using StatePath = std::vector<std::string_view>;

StatePath StatePathOf(Node expression);

struct StateChange {
  StatePath path;
  /// Where the path's first name means this state.
  Node scope;
  const Frame* frame = nullptr;
  /// The expression that is assigned, or whose method is called.
  Node target;
};

struct Subscriber {
  enum class Runs : std::uint8_t {
    kCallback,
    kCallbackAnyway,  // It also runs unprompted, so what it only reads says nothing of the handler.
    kWholeCall,       // A stream, whose operators do the work.
    kReload,          // The library fetches its data again.
  };

  Node call;
  Node callback;
  Runs runs = Runs::kCallback;
  std::vector<StatePath> sources;
  /// Where it runs, if that is not where the change was made.
  const Frame* frame = nullptr;
};

}  // namespace toolsweep
