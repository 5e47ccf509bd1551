#include "worker/syntax/source_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "worker/syntax/tree_builder.h"

namespace toolsweep {
namespace {

Node BlockAround(Node node) {
  for (node = node.parent();; node = node.parent()) {
    switch (node.kind()) {
      case Syntax::kProgram:
      case Syntax::kBlock:
      case Syntax::kLoop:
      case Syntax::kSwitch:
        return node;
      case Syntax::kElement:
        // A branch or a row of a template may declare names of its own.
        if (node.text().empty()) return node;
        break;
      default:
        break;
    }
  }
}

Node ScopeOfVariable(Node variable) {
  if (variable.parent().text() != "var") return BlockAround(variable);
  const Node function = variable.Enclosing(Syntax::kFunction);
  return function ? function : variable.file().root();
}

/// A declaration is visible in its block, a named expression only inside itself.
Node ScopeOfNamed(Node node) {
  switch (node.parent().kind()) {
    case Syntax::kObject:
    case Syntax::kClass:
      return {};
    case Syntax::kProgram:
    case Syntax::kBlock:
    case Syntax::kCase:
    case Syntax::kDefaultCase:
    case Syntax::kElement:  // An inline script.
    case Syntax::kExport:
    case Syntax::kSpecifier:
      return BlockAround(node);
    default:
      return node;
  }
}

struct ByName {
  static std::string_view Name(std::string_view name) { return name; }
  static std::string_view Name(const Declaration& declaration) { return declaration.name; }
  static std::string_view Name(Node assignment) { return assignment.first().text(); }
  bool operator()(const auto& left, const auto& right) const { return Name(left) < Name(right); }
};

}  // namespace

SourceFile::SourceFile(Project& project, std::string path, std::string text,
                       const std::string& read_error)
    : path_(std::move(path)),
      text_(std::move(text)),
      language_(FindLanguage({project, path_, text_})) {
  tree_.file = this;
  TreeBuilder builder(tree_, text_);
  try {
    if (!read_error.empty()) throw Unparsable(read_error);
    if (text_.find('\0') != std::string::npos) throw Unparsable("not a UTF-8 text file");
    if (language_ == nullptr) throw Unparsable("its language is not one that toolsweep reads");
    language_->append(builder, {project, path_, text_});
  } catch (const Unparsable& refusal) {
    builder.Discard(fmt::format("not read: {}", refusal.what()));
  }
  builder.Finish();
  IndexNames();
}

int SourceFile::LineAt(std::uint32_t offset) const {
  if (line_ends_.empty()) line_ends_ = LineEnds(text_);
  const auto end = std::lower_bound(line_ends_.begin(), line_ends_.end(), offset);
  return static_cast<int>(end - line_ends_.begin()) + 1;
}

const Declaration* SourceFile::Lookup(std::string_view name, Node place) const {
  const auto named = std::equal_range(declarations_.begin(), declarations_.end(), name, ByName());
  const Declaration* innermost = nullptr;
  for (auto candidate = named.first; candidate != named.second; ++candidate) {
    if (!candidate->scope.Contains(place)) continue;
    if (innermost == nullptr || candidate->scope.index() > innermost->scope.index()) {
      innermost = &*candidate;
    }
  }
  return innermost;
}

std::span<const Node> SourceFile::AssignmentsTo(std::string_view name) const {
  const auto named = std::equal_range(assignments_.begin(), assignments_.end(), name, ByName());
  return {named.first, named.second};
}

void SourceFile::IndexNames() {
  for (Node node : root().subtree()) {
    switch (node.kind()) {
      case Syntax::kVariable:
        DeclareTargets(node.first(), ScopeOfVariable(node));
        break;
      case Syntax::kParameters:
        for (Node parameter : node.children()) DeclareTargets(parameter, node.parent());
        break;
      case Syntax::kForEach:
      case Syntax::kCatch:
        DeclareTargets(node.first(), node);
        break;
      case Syntax::kImport:
        for (Node specifier : node.children()) DeclareTargets(specifier.first(), root());
        break;
      case Syntax::kFunction:
      case Syntax::kClass:
      case Syntax::kEnum:
        if (const Node scope = node.text().empty() ? Node() : ScopeOfNamed(node)) {
          declarations_.push_back({node.text(), scope, node});
        }
        break;
      case Syntax::kAssign:
        assignments_.push_back(node);
        break;
      default:
        break;
    }
  }
  std::stable_sort(declarations_.begin(), declarations_.end(), ByName());
  std::stable_sort(assignments_.begin(), assignments_.end(), ByName());
}

void SourceFile::DeclareTargets(Node target, Node scope) {
  switch (target.kind()) {
    case Syntax::kIdentifier:
      declarations_.push_back({target.text(), scope, target});
      break;
    case Syntax::kObjectPattern:
    case Syntax::kArrayPattern:
      for (Node part : target.children()) DeclareTargets(part, scope);
      break;
    case Syntax::kProperty:
      DeclareTargets(target.last(), scope);
      break;
    case Syntax::kDefault:
    case Syntax::kSpread:
      DeclareTargets(target.first(), scope);
      break;
    default:
      break;
  }
}

}  // namespace toolsweep
