#pragma once

#include <deque>
#include <string_view>

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// Finds the scripts that run on a page. The pieces that it adds point into it.
class LinkedScripts {
 public:
  LinkedScripts(const SourceText& source, PageRenderer& renderer)
      : source_(source), renderer_(renderer) {}

  /// Adds a script element for each file of code, and the elements that this file's scripts make.
  void AddTo(Piece& page);

 private:
  std::string_view FileOfScript(const Piece& script);
  void AddMadeElements(std::string_view path, Piece& page);

  const SourceText& source_;
  PageRenderer& renderer_;
  const TemplateUse* subject_ = nullptr;
  std::deque<TemplateUse> uses_;
};

}  // namespace toolsweep
