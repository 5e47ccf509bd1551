#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "worker/inventory/call_sites.h"
#include "worker/inventory/effects/effect.h"
#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// What the analysis of one file works with. Nothing in it outlives that file, so no result
/// depends on which files a worker saw before.
class Context {
 public:
  Context(Project& project, std::string app_root);

  Project& project() { return evaluator_.project(); }
  Evaluator& evaluator() { return evaluator_; }
  const std::string& app_root() const { return app_root_; }

  /// The elements that render a component, given its function or class.
  const CallSites& CallSitesOf(Node component);
  /// The element that renders it, if there is exactly one.
  Node SoleCallSite(Node component);

  /// What TraceHandler has found so far.
  struct Traces {
    std::list<Trace> all;
    /// By handler, frame, and whether callbacks were followed.
    std::map<std::tuple<const NodeData*, const Frame*, bool>, const Trace*> complete;
  };
  Traces& traces() { return traces_; }

 private:
  Evaluator evaluator_;
  std::string app_root_;
  std::map<const NodeData*, CallSites> call_sites_;
  Traces traces_;
};

bool IsComponent(Node function_or_class);

/// The innermost component around a node; else the outermost function; else absent.
Node ComponentAround(Node node);

}  // namespace toolsweep
