// The scripts of a page, and the attributes that hold or name code: `onclick`, Alpine's and
// Stimulus'.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

class PageCode {
 public:
  PageCode(TreeBuilder& builder, const SourceText& source, PageRenderer& renderer)
      : builder_(builder), source_(source), renderer_(renderer) {}

  /// Appends the statements at `span`, with what the template puts into their strings.
  void AppendStatements(Span span, const TemplateUse& use);

  /// Appends the handlers that the attribute gives its element; false if it gives none. `around`
  /// are the pieces that hold the element, outermost first.
  bool AppendHandlers(const Piece& element, const PieceAttribute& attribute,
                      const std::vector<const Piece*>& around);

  /// Appends the imports that the handlers need.
  void AppendImports();

 private:
  void AppendAlpineHandler(std::string_view name, const Datum& code, const Datum* data);
  bool AppendStimulusHandlers(const Piece& element, const Datum& actions, bool is_in_form);

  TreeBuilder& builder_;
  const SourceText& source_;
  PageRenderer& renderer_;
  std::set<std::string_view> controllers_;
};

}  // namespace toolsweep
