#include "worker/syntax/server/python_names.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <string>

#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

const ServerStatement* FindInBlock(const ServerOutline& block, std::string_view name) {
  for (const ServerStatement& statement : block) {
    if (Contains(statement.head, name) &&
        (statement.Defines() == name || statement.Target() == name)) {
      return &statement;
    }
  }
  return nullptr;
}

class PythonLookup {
 public:
  explicit PythonLookup(ServerApp& app) : app_(app) {}

  /// What the module `file` holds under `name`.
  ServerDefinition In(std::string_view file, std::string_view name) {
    constexpr std::size_t kMaxSteps = 200;
    if (file.empty() || seen_.size() > kMaxSteps || !seen_.emplace(file, name).second) return {};
    if (const ServerStatement* own = FindInBlock(app_.Outline(file), name)) return {file, own};
    ServerDefinition found;
    ForEachStatement(app_.Outline(file), [&](const ServerStatement& statement) {
      if (found.file.empty()) found = Imported(file, statement.head, name);
    });
    if (found.file.empty() && BaseName(file) == "__init__.py") {
      found.file = FindPythonModule(app_, std::string(".").append(name), file);
    }
    return found;
  }

 private:
  ServerDefinition Imported(std::string_view file, std::string_view line, std::string_view name) {
    static const RE2 kImport(R"((?:from\s+([\w.]+)\s+)?import\s)");
    static const RE2 kItem(R"(([\w.]+|\*)(?:\s+as\s+(\w+))?)");
    re2::StringPiece rest(line);
    std::string module;
    if ((!line.starts_with("from ") && !line.starts_with("import ")) ||
        !RE2::Consume(&rest, kImport, &module)) {
      return {};
    }
    std::string item;
    for (std::string alias; RE2::FindAndConsume(&rest, kItem, &item, &alias);) {
      if (item == "*") return In(FindPythonModule(app_, module, file), name);
      if ((alias.empty() ? item : alias) != name) continue;
      if (module.empty()) return {FindPythonModule(app_, item, file)};
      const ServerDefinition member = In(FindPythonModule(app_, module, file), item);
      const std::string inner = module.append(module.ends_with('.') ? "" : ".").append(item);
      return member.file.empty() ? ServerDefinition{FindPythonModule(app_, inner, file)} : member;
    }
    return {};
  }

  ServerApp& app_;
  std::set<std::pair<std::string_view, std::string>> seen_;
};

}  // namespace

std::string_view FindPythonModule(ServerApp& app, std::string_view module, std::string_view from) {
  const std::size_t dots = std::min(module.find_first_not_of('.'), module.size());
  std::string_view folder = dots > 0 ? from : "";
  for (std::size_t up = 0; up < dots; ++up) folder = DirName(folder);
  const std::string stem = JoinPath(folder, ReplaceAll(module.substr(dots), ".", "/"));
  const std::string_view file = app.FindSource(stem + ".py", from);
  const std::string_view package = app.FindSource(JoinPath(stem, "__init__.py"), from);
  return package.empty() || (!file.empty() && file.size() < DirName(package).size()) ? file
                                                                                     : package;
}

ServerDefinition FindPythonName(ServerApp& app, std::string_view dotted, std::string_view file) {
  ServerDefinition found{file};
  for (const std::string_view name : Split(dotted, '.')) {
    if (found) {
      found.statement = FindInBlock(found.statement->body, name);
      if (!found) return {};
    } else {
      found = PythonLookup(app).In(found.file, name);
    }
  }
  return dotted.empty() ? ServerDefinition() : found;
}

}  // namespace toolsweep
