#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/process.h"
#include "worker/browser/page.h"

namespace toolsweep {

/// `toolsweep review` in a folder, and its page in Chromium, operated as a person does.
class ReviewPage {
 public:
  explicit ReviewPage(const fs::path& folder);

  /// One key, as KeyboardEvent.key spells it.
  void Press(const std::string& key);
  /// In place of what the focused field holds.
  void Type(const std::string& text);
  void Click(const std::string& selector);

  Json Evaluate(const std::string& expression) { return page_->Evaluate(expression); }

  /// Both throw, with the text of the page, if it does not come true.
  void Await(const std::string& expression);
  void AwaitText(const std::string& selector, std::string_view text);

  /// Searches for the tool, and waits until it is shown with the focus on the list.
  void Open(const std::string& id);

  BrowserPage& tab() { return *page_; }

  /// Interrupts the command, and gives its exit code.
  std::optional<int> Stop();

 private:
  std::optional<Child> command_;
  Browser browser_{/*headed=*/false};
  std::optional<BrowserPage> page_;
};

}  // namespace toolsweep
