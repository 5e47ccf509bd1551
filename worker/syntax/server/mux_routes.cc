// Routes that code registers one call at a time: net/http, gorilla, chi, gin, echo, fiber, Express.
#include <re2/re2.h>

#include <map>

#include "support/text.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

class MuxReader {
 public:
  MuxReader(ServerApp& app, std::string_view suffix)
      : app_(app), files_(app.SourcesEndingIn(suffix)) {}

  std::vector<ServerRoute> Read() {
    static const RE2 kRegisters(R"re((?i)\.(?:handle\w*|get|post)\([\w.," ]*["'](?:\w+ )?/)re",
                                RE2::Latin1);
    static const RE2 kFunction(R"(\b(?:func|function) +(?:\([^)\n]*\) *)?(\w+) *\()", RE2::Latin1);
    for (const std::string_view file : files_) {
      re2::StringPiece rest(app_.Text(file));
      for (std::string name; RE2::FindAndConsume(&rest, kFunction, &name);) {
        files_of_function_.emplace(name, file);
      }
    }
    for (const std::string_view file : files_) {
      if (!RE2::PartialMatch(app_.Text(file), kRegisters)) continue;
      groups_.clear();
      ReadBlock(file, app_.Outline(file), {});
    }
    return std::move(routes_);
  }

 private:
  /// What a route inherits from the router that `call` is made on.
  ServerRoute GroupOf(const Term& call, ServerRoute group) const {
    if (!call) return group;
    if (const auto named = groups_.find(call.Dotted());
        named != groups_.end() && !call.Is(Term::Kind::kCall)) {
      return named->second;
    }
    group = GroupOf(call.receiver(), std::move(group));
    const bool groups = call.text == "Group" || call.text == "Route" || call.text == "PathPrefix";
    if (groups) group.path = JoinServerPath(group.path, call.At(0).literal());
    if (groups || call.text == "With" || call.text == "Use") {
      for (const Term& guard : call.arguments()) AddGuards(group, guard.Dotted());
    }
    return group;
  }

  void ReadBlock(std::string_view file, const ServerOutline& block, ServerRoute group) {
    for (const ServerStatement& statement : block) {
      const std::string_view target = statement.Target();
      const Term term =
          ReadTerm(target.empty() ? statement.head : statement.Assigned(), Tongue::kGo);
      if (AddRoute(file, statement, term, group)) continue;
      const ServerRoute inner = GroupOf(term, group);
      if (term.text == "Use") {
        const auto named = groups_.find(term.receiver().text);
        (named != groups_.end() ? named->second : group) = inner;
      } else if (!target.empty() && (term.Link("Group") || term.Link("PathPrefix"))) {
        groups_[std::string(target)] = inner;
      }
      ReadBlock(file, statement.body, inner);
    }
  }

  bool AddRoute(std::string_view file, const ServerStatement& statement, const Term& chain,
                const ServerRoute& group) {
    const Term* call = &chain;
    while (*call && HttpMethodNamed(call->text).empty() && !call->text.starts_with("Handle")) {
      call = &call->receiver();
    }
    // httprouter takes the method first, and net/http takes it as a part of the pattern.
    const bool has_method_first = call->At(0).text.starts_with("Method");
    std::string_view path = call->At(has_method_first ? 1 : 0).literal();
    ServerRoute route = GroupOf(call->receiver(), group);
    route.method = HttpMethodNamed(has_method_first ? call->At(0).text.substr(6) : call->text);
    if (const std::size_t space = path.find(' '); space != std::string_view::npos) {
      route.method = HttpMethodNamed(path.substr(0, space));
      path = Trim(path.substr(space));
    }
    // Macaron names the path once for several methods, and a group's own page has none.
    const Term& combined = chain.Link("Combo");
    if (combined) path = combined.At(0).literal();
    const bool has_path =
        path.starts_with('/') ||
        (path.empty() && (combined ? combined : *call).At(0).Is(Term::Kind::kText));
    if (!has_path || !call->At(combined ? 0 : 1)) return false;
    if (combined) call = chain.Link("Get") ? &chain.Link("Get") : call;
    if (combined) route.method.clear();
    if (call->arguments().empty()) return false;
    if (const Term& method = chain.Link("Methods").At(0)) {
      route.method = HttpMethodNamed(ReplaceAll(method.text, "Method", ""));
    }
    route.path = JoinServerPath(route.path, path == "/" ? "" : path);
    route.name = chain.Link("Name").At(0).literal();
    route.file = file;
    for (const Term& argument : call->arguments()) AddGuards(route, argument.Dotted());
    SetHandler(app_, route, HandlerIn(call->arguments().back()));
    AddTemplatesNamedIn(app_, route, statement.whole);
    routes_.push_back(std::move(route));
    return true;
  }

  /// Looks inside middleware, as in `protected.ThenFunc(app.home)`.
  ServerDefinition HandlerIn(const Term& term) {
    if (!term.arguments().empty()) {
      if (const ServerDefinition inner = HandlerIn(term.arguments().back())) return inner;
    }
    std::string_view best;
    for (auto [at, end] = files_of_function_.equal_range(term.text); at != end; ++at) {
      if (best.empty() || Contains(at->second, "/" + term.receiver().text + "/")) best = at->second;
    }
    return {best, FindDefinition(app_.Outline(best), term.text)};
  }

  ServerApp& app_;
  std::vector<std::string_view> files_;
  std::multimap<std::string, std::string_view> files_of_function_;
  std::map<std::string, ServerRoute> groups_;
  std::vector<ServerRoute> routes_;
};

}  // namespace

std::vector<ServerRoute> ReadMuxRoutes(ServerApp& app, std::string_view suffix) {
  return MuxReader(app, suffix).Read();
}

}  // namespace toolsweep
