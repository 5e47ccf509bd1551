#include "worker/syntax/languages/pages/page_openers.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "support/text.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

bool HasClass(const Piece& element, std::string_view name) {
  return std::ranges::count(Split(element.Text("class"), ' '), name) > 0;
}

bool IsPlainName(std::string_view name) {
  static const RE2 kPlain(R"([\w-]+)");
  return RE2::FullMatch(name, kPlain);
}

struct PageOpener {
  std::string selector;
  bool repeats = false;
};

class OpenerFinder {
 public:
  explicit OpenerFinder(const PageRenderer& renderer) : renderer_(renderer) {}

  /// Bootstrap's triggers and the browser's own name what they show.
  void CollectTriggers(const Piece& piece, bool is_in_loop) {
    for (const char* attribute :
         {"data-target", "data-bs-target", "href", "popovertarget", "commandfor"}) {
      const std::string_view value = piece.Text(attribute);
      const std::string_view id = value.substr(value.starts_with('#') ? 1 : 0);
      const bool toggles =
          piece.Find("data-toggle") != nullptr || piece.Find("data-bs-toggle") != nullptr;
      if (!IsPlainName(id) || (value.starts_with('#') ? !toggles : !piece.IsButton())) continue;
      triggers_.try_emplace(std::string(id),
                            PageOpener{fmt::format(R"([{}="{}"])", attribute, value), is_in_loop});
    }
    for (const Piece& child : piece.children)
      CollectTriggers(child, is_in_loop || piece.kind == Piece::Kind::kLoop);
  }

  void Note(Piece& piece, PageOpener opener) {
    if (PageOpener own = OpenerOf(piece); !own.selector.empty()) opener = std::move(own);
    if (piece.IsTag("summary")) return;
    // A form may hold the dialog that shows its fields.
    for (const Piece& child : piece.IsTag("form") && opener.selector.empty()
                                  ? std::span(piece.children)
                                  : std::span<Piece>()) {
      if (HasClass(child, "modal") || child.IsTag("dialog")) opener = OpenerOf(child);
    }
    if (piece.IsControl() && !opener.selector.empty())
      piece.Set(opener.repeats ? note::kRowOpener : note::kOpener, opener.selector);
    for (Piece& child : piece.children) Note(child, opener);
  }

 private:
  /// Of a container that hides its content.
  PageOpener OpenerOf(const Piece& container) const {
    if (container.IsTag("details") && container.Find("open") == nullptr)
      return {"summary:has(~ :is(%s), ~ * :is(%s))"};
    if (HasClass(container, "dropdown-menu")) {
      return {
          R"(:is([data-toggle="dropdown"], [data-bs-toggle="dropdown"]):has(~ .dropdown-menu :is(%s)))"};
    }
    if (container.IsTag("turbo-frame")) return LinkToFrame(container);
    const bool hides = HasClass(container, "modal") || HasClass(container, "offcanvas") ||
                       container.IsTag("dialog") || container.Find("popover") != nullptr ||
                       ((HasClass(container, "collapse") || HasClass(container, "tab-pane")) &&
                        !HasClass(container, "navbar-collapse") && !HasClass(container, "show") &&
                        !HasClass(container, "active"));
    const auto trigger = hides ? triggers_.find(container.Text("id")) : triggers_.end();
    return trigger == triggers_.end() ? PageOpener() : trigger->second;
  }

  /// A page that is nothing but a frame is shown inside the page that links to it.
  PageOpener LinkToFrame(const Piece& frame) const {
    static const RE2 kPlainPath(R"([\w/:.-]+)");
    const ServerRoute* route = renderer_.route();
    if (route == nullptr || !IsOnlyFrame(renderer_.page().text) || frame.use->caller != nullptr ||
        !IsPlainName(frame.Text("id")) || !RE2::FullMatch(route->path, kPlainPath)) {
      return {};
    }
    const std::string& path = route->path;
    const std::size_t parameter = path.find(':');
    std::string selector = fmt::format(R"(a[data-turbo-frame="{}"][href*="{}"])", frame.Text("id"),
                                       path.substr(0, parameter));
    if (const std::size_t rest = path.find('/', path.rfind(':')); rest != std::string::npos) {
      selector += fmt::format(R"([href*="{}"])", path.substr(rest));
    }
    return {selector, parameter != std::string::npos};
  }

  const PageRenderer& renderer_;
  std::map<std::string, PageOpener, std::less<>> triggers_;
};

}  // namespace

void NoteOpeners(const PageRenderer& renderer, Piece& page) {
  OpenerFinder finder(renderer);
  finder.CollectTriggers(page, false);
  finder.Note(page, {});
}

}  // namespace toolsweep
