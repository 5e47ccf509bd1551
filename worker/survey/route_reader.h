#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "worker/survey/route_content.h"

namespace toolsweep {

/// Reads an expression that stands for routes: objects, `<Route>` elements, the helpers of
/// routes.ts and TanStack's `createRoute`, through variables, imports, calls and `map`.
class RouteReader {
 public:
  /// Called with what a route renders, which may declare further routes below it.
  using Descend = std::function<void(const ImportGraph::Modules& files, std::size_t route)>;

  /// The files that routes.ts names are relative to `module_folder`.
  RouteReader(Project& project, ImportGraph& graph, RouteTree& tree, std::string module_folder,
              Descend descend);

  /// Adds the routes in `expression` below `parent`, unless they have been read before.
  void ReadOnce(Node expression, std::size_t parent);

  /// True once a limit on nesting or work has left routes unread.
  bool gave_up() const { return gave_up_; }
  /// The paths that are only known at run time. Their routes are left out.
  const std::vector<Node>& unknown_paths() const { return unknown_paths_; }

 private:
  void Read(Node node, const Frame* frame, std::size_t parent);
  void ReadValue(const Value& value, std::size_t parent);
  void ReadName(Node identifier, const Frame* frame, std::size_t parent);
  void ReadBranch(Node branch, Node condition, bool holds, const Frame* frame, std::size_t parent);
  void ReadCall(Node call, const Frame* frame, std::size_t parent);
  void ReadRow(const Value& function, Operands row, std::size_t parent);
  void ReadResults(const Value& function, Operands arguments, std::size_t parent);
  void ReadElement(Node element, const Frame* frame, std::size_t parent);
  void ReadObject(Node object, const Frame* frame, std::size_t parent);
  bool ReadManifestHelper(Node call, const Frame* frame, std::size_t parent);
  std::size_t ReadLinkedRoute(Node call);

  /// `options` is an object or an element. Empty if its path is not a constant.
  std::optional<std::size_t> AddRoute(Node options, const Frame* frame, std::size_t parent);
  void Mount(const RouteContent& content, std::size_t route);
  std::size_t AddGuard(const Access& access, std::size_t parent);
  std::optional<std::string> PathOf(Node expression, const Frame* frame);

  Evaluator evaluator_;
  ImportGraph& graph_;
  RouteTree& tree_;
  std::string module_folder_;
  Descend descend_;
  std::unordered_set<const NodeData*> read_;
  std::unordered_map<const NodeData*, std::size_t> linked_;
  std::vector<Node> unknown_paths_;
  std::size_t declared_ = 0;
  int depth_ = 0;
  int steps_ = 0;
  bool gave_up_ = false;
};

}  // namespace toolsweep
