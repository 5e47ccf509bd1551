// A server's source as statements nested by their indentation, which holds for Python by its
// grammar and for Ruby, PHP and Go by custom.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "worker/syntax/server/term.h"

namespace toolsweep {

/// The views point into the text that was read.
struct ServerStatement {
  /// Its logical line, up to the block that it opens.
  std::string_view head;
  /// From its first decorator or attribute to the end of its block.
  std::string_view whole;
  std::vector<std::string_view> decorators;
  std::vector<ServerStatement> body;

  /// The name after `def`, `class`, `function` or `func`; empty for any other statement.
  std::string_view Defines() const;
  bool IsClass() const { return head.starts_with("class "); }
  /// The `a` and the `b` of `a = b`; empty for any other statement.
  std::string_view Target() const;
  std::string_view Assigned() const;
};

using ServerOutline = std::vector<ServerStatement>;

ServerOutline ReadOutline(std::string_view code, Tongue tongue);

/// Outer statements first.
void ForEachStatement(const ServerOutline& outline,
                      const std::function<void(const ServerStatement&)>& visit);

/// The first function or class of that name, at any depth; or null.
const ServerStatement* FindDefinition(const ServerOutline& outline, std::string_view name);

/// The value that a statement of `outline` itself assigns to `name`; or kNone.
Term FindAssigned(const ServerOutline& outline, std::string_view name, Tongue tongue);

}  // namespace toolsweep
