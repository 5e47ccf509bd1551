#include "worker/inventory/effects/controllers.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/words.h"
#include "worker/syntax/annotations.h"

namespace toolsweep {
namespace {

/// The handler, and the service that it hands the work to.
constexpr int kControllerCallDepth = 1;

struct ControllerFiles {
  struct File {
    std::string_view path;
    std::string prefix;
  };

  ControllerFiles(Project& project, std::string_view /*key*/) {
    static const RE2 kPrefix(R"(@Controller\(\s*(?:\{[^}]*path:\s*)?(?:['"`]([^'"`]*))?)");
    for (const std::string& path : project.files().paths()) {
      std::string prefix;
      if (path.ends_with(".controller.ts") &&
          RE2::PartialMatch(project.Text(path), kPrefix, &prefix))
        files.push_back({path, std::move(prefix)});
    }
  }

  std::vector<File> files;
};

/// An app puts a prefix of its own, such as "/api/v1", before every route.
bool EndsWithRoute(std::string_view path, std::string_view route) {
  const std::vector<std::string_view> asked = Split(path, '/');
  const std::vector<std::string_view> served = Split(route, '/');
  const auto fits = [](std::string_view segment, std::string_view given) {
    return segment == given || (segment.starts_with(':') && given.starts_with(':'));
  };
  return !served.empty() && served.size() <= asked.size() &&
         std::equal(served.rbegin(), served.rend(), asked.rbegin(), fits);
}

bool IsHandlerOf(Node method, const std::string& prefix, const Effect& request) {
  const std::vector<Node> decorators = DecoratorsOf(method);
  return std::any_of(decorators.begin(), decorators.end(), [&](Node decorator) {
    return AsciiLower(decorator.first().text()) == AsciiLower(request.method) &&
           EndsWithRoute(request.path, prefix + "/" + std::string(decorator.child(1).text()));
  });
}

Node BulkDeletionIn(Evaluator& evaluator, Node function, int depth) {
  static const NameSet kDeleting = "deleteMany deleteAll destroyAll truncate";
  for (Node call : function.last().subtree()) {
    if (!call.Is(Syntax::kCall) || function.Contains(call.Enclosing(Syntax::kConditional)) ||
        function.Contains(call.Enclosing(Syntax::kCatch))) {
      continue;
    }
    if (kDeleting.Has(call.first().text())) return call;
    if (depth == kControllerCallDepth) continue;
    if (const Value* callee = OptionOf(evaluator.Evaluate(call.first()), Value::Kind::kFunction)) {
      if (const Node deletion = BulkDeletionIn(evaluator, callee->node, depth + 1)) return deletion;
    }
  }
  return {};
}

}  // namespace

Node BulkDeletionBehind(Evaluator& evaluator, const Effect& request) {
  if (request.method.empty() || request.path.empty()) return {};
  Project& project = evaluator.project();
  for (const ControllerFiles::File& file : project.Derived<ControllerFiles>("").files) {
    if (!Contains(request.path, file.prefix.substr(0, file.prefix.find(':')))) continue;
    for (Node method : project.Load(file.path).root().subtree()) {
      if (method.Is(Syntax::kFunction) && method.parent().Is(Syntax::kClass) &&
          IsHandlerOf(method, file.prefix, request)) {
        return BulkDeletionIn(evaluator, method, 0);
      }
    }
  }
  return {};
}

}  // namespace toolsweep
