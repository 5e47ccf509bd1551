#include "worker/syntax/source_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "support/hash.h"
#include "support/shared_store.h"
#include "support/text.h"
#include "worker/syntax/lines.h"
#include "worker/syntax/project.h"
#include "worker/syntax/tree_builder.h"
#include "worker/syntax/tree_packing.h"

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

/// Returns the hashes, in the new order. Items of one name keep their order.
template <typename Item, typename NameOfItem>
std::vector<std::uint64_t> SortByHashOfName(std::vector<Item>& items, const NameOfItem& name_of) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(items.size());
  for (const Item& item : items) order.emplace_back(HashOf(name_of(item)), order.size());
  std::sort(order.begin(), order.end());
  const std::vector<Item> unsorted = items;
  std::vector<std::uint64_t> hashes(items.size());
  for (std::size_t at = 0; at < items.size(); ++at) {
    hashes[at] = order[at].first;
    items[at] = unsorted[order[at].second];
  }
  return hashes;
}

template <typename Item>
std::span<const Item> ItemsNamed(std::string_view name, const std::vector<Item>& items,
                                 const std::vector<std::uint64_t>& hashes) {
  if (hashes.empty()) return {};
  const std::uint64_t hash = HashOf(name);
  // A binary search without branches, since no processor can predict those on a hash.
  std::size_t first = 0;
  for (std::size_t left = hashes.size(); left > 1; left -= left / 2)
    first += hashes[first + left / 2 - 1] < hash ? left / 2 : 0;
  std::size_t last = first;
  while (last < hashes.size() && hashes[last] == hash) ++last;
  return std::span(items).subspan(first, last - first);
}

}  // namespace

SourceFile::SourceFile(Project& project, std::string path, std::string_view text,
                       const std::string& read_error)
    : path_(std::move(path)),
      with_line_feeds_(WithLineFeeds(text)),
      text_(with_line_feeds_ ? std::string_view(*with_line_feeds_) : text),
      language_(FindLanguage({project, path_, text_})) {
  tree_.file = this;
  const bool is_cached = language_ != nullptr && language_->is_cached && !text_.empty();
  SharedStore* store = is_cached ? project.trees() : nullptr;
  const std::uint64_t key = store != nullptr ? HashOf(text_) ^ HashOf(path_) : 0;
  if (const std::optional<std::string> packed =
          store != nullptr ? store->Find(key) : std::nullopt) {
    UnpackTree(*packed, text_, tree_);
  } else {
    Parse(project, read_error);
    // The parser may have given up only because the machine was busy.
    if (store != nullptr && tree_.problem.empty()) store->Add(key, PackTree(tree_, text_));
  }
  IndexNames();
}

void SourceFile::Parse(Project& project, const std::string& read_error) {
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
}

int SourceFile::LineAt(std::uint32_t offset) const {
  if (line_ends_.empty()) line_ends_ = LineEnds(text_);
  const auto end = std::lower_bound(line_ends_.begin(), line_ends_.end(), offset);
  return static_cast<int>(end - line_ends_.begin()) + 1;
}

bool SourceFile::Spells(const char* literal) const {
  for (const auto& [asked, answer] : spelt_) {
    if (asked == literal) return answer;
  }
  return spelt_.emplace_back(literal, Contains(text_, literal)).second;
}

const Declaration* SourceFile::Lookup(std::string_view name, Node place) const {
  const Declaration* innermost = nullptr;
  for (const Declaration& candidate : ItemsNamed(name, declarations_, declared_names_)) {
    if (!candidate.scope.Contains(place)) continue;
    if (innermost == nullptr || candidate.scope.index() > innermost->scope.index())
      innermost = &candidate;
  }
  return innermost;
}

std::span<const Node> SourceFile::AssignmentsTo(std::string_view name) const {
  return ItemsNamed(name, assignments_, assigned_names_);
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
  declared_names_ = SortByHashOfName(declarations_, std::mem_fn(&Declaration::name));
  assigned_names_ = SortByHashOfName(assignments_, [](Node node) { return node.first().text(); });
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
