// The requests that attributes state: of forms and links, and those of Turbo, Rails' UJS and
// Livewire.
#include <fmt/format.h>
#include <re2/re2.h>

#include <map>

#include "support/paths.h"
#include "support/slug.h"
#include "support/text.h"
#include "worker/syntax/languages/pages/page_controls.h"
#include "worker/syntax/page_notes.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

/// "update" in posts_controller.rb is "update_post".
std::string NameOfHandler(const ServerRoute& route) {
  static const std::map<std::string_view, std::string_view> kVerbs = {
      {"store", "create"}, {"destroy", "delete"}, {"new", "create"}, {"edit", "update"}};
  static const RE2 kPlumbing("^(?:show|post|handle|do)_|_(?:page|form|view|post|handler)$");
  std::string name = ReplaceAll(Slug(route.handler), "-", "_");
  RE2::GlobalReplace(&name, kPlumbing, "");
  if (name.empty() || Contains(name, "_")) return name;
  if (const auto verb = kVerbs.find(name); verb != kVerbs.end()) name = verb->second;
  const std::string_view file = BaseName(route.file);
  const std::string subject = ReplaceAll(Slug(file.substr(0, file.find('.'))), "-controller", "");
  const bool is_general = subject == "views" || subject == "routes" || subject == "app" ||
                          subject == "main" || subject == "init" || subject == "urls";
  return is_general ? name : name + "_" + SingularResource(ReplaceAll(subject, "-", "_"));
}

/// Such a handler has done something, or sends the person on to do it elsewhere.
bool OnlyRedirects(const ServerRoute& route) {
  static const RE2 kRedirects("(?i)redirect");
  static const RE2 kAnswers(
      R"((?i)attachment|send_(?:file|data)|download|render|[^t]Response\(|search|\bq\b|filter=)");
  return route.templates.empty() && RE2::PartialMatch(route.code, kRedirects) &&
         !RE2::PartialMatch(route.code, kAnswers);
}

class RequestNoter {
 public:
  RequestNoter(PageRenderer& renderer, Piece& element) : renderer_(renderer), element_(element) {}

  void Note() {
    if (NoteLivewire()) return;
    for (const char* method : {"get", "post", "put", "patch", "delete"}) {
      const Datum* address = element_.Find(std::string("hx-") + method);
      if (address != nullptr) return NoteHandler(*address, HttpMethodNamed(method));
    }
    if (element_.IsTag("form")) return NoteForm();
    if (const Datum* address = element_.Find("formaction")) return NoteHandler(*address, "POST");
    if (!element_.IsTag("a") && !element_.IsButton()) return;
    if (!NoteMethodLink() && !NoteDataAddress() && element_.IsTag("a")) NoteActingLink();
  }

 private:
  /// Any route fits an empty method.
  const ServerRoute* RouteOf(const Datum& address, std::string_view method) {
    if (renderer_.site() == nullptr) return nullptr;
    ServerApp& app = renderer_.site()->app();
    const ServerRoute* named =
        address.routes.empty() ? nullptr : app.RouteNamed(address.routes.front(), method);
    if (named != nullptr && named->Answers(method)) return named;
    // Routes for several methods may share one name, which only the first of them carries.
    const ServerRoute* placed = address.IsWords() ? app.RouteAt(address.text, method) : nullptr;
    // A model's form posts, and says that it means PATCH once the record exists.
    if (placed == nullptr && method == "POST" && address.IsWords())
      placed = app.RouteAt(address.text, "PATCH");
    return placed != nullptr ? placed : named;
  }

  /// The names of a page that is only read say nothing about the action.
  void NoteHandler(const Datum& address, std::string_view method) {
    if (method == "GET" || element_.Find(note::kHandler) != nullptr) return;
    std::vector<std::string> names = address.routes;
    for (std::string& name : names) name.erase(0, name.rfind(':') + 1);
    if (const ServerRoute* route = RouteOf(address, method))
      names.insert(names.begin(), NameOfHandler(*route));
    if (!names.empty()) element_.Set(note::kHandler, Join(names, " "));
  }

  void NoteRequestTo(const Datum& address, std::string_view method) {
    element_.Set(note::kRequest,
                 fmt::format("{} {}", method, address.IsWords() ? address.text : ""));
    NoteHandler(address, method == "GET" ? "" : method);
  }

  void NoteForm() {
    std::string method =
        element_.Find("method") == nullptr ? "GET" : HttpMethodNamed(element_.Text("method"));
    ForEachPiece(element_, [&](const Piece& field) {
      if (field.Text("name") == "_method") method = HttpMethodNamed(field.Text("value"));
    });
    const Datum* action = element_.Find("action");
    const bool stays = action == nullptr || (action->Is(Datum::Kind::kText) &&
                                             action->text.size() <= 1 && action->text != "/");
    const ServerRoute* page = renderer_.route();
    // What a shared form does when it posts to the page that it is on depends on that page.
    if (stays && method != "GET" && renderer_.site() != nullptr &&
        element_.Find(note::kHandler) == nullptr) {
      element_.decided_at = renderer_.DepthOfOwnUse(*element_.use, false);
    }
    if (!stays) NoteHandler(*action, method);
    if (const ServerRoute* route = stays || method != "GET" ? nullptr : RouteOf(*action, "GET");
        route != nullptr && OnlyRedirects(*route)) {
      NoteRequestTo(*action, "GET");
    }
    // Where its own route is not known, a form is likely to do what its page is for.
    if (page != nullptr && (element_.use->caller == nullptr || stays)) {
      NoteHandler({Datum::Kind::kPattern, page->path}, stays || method == "GET" ? method : "");
    }
    if (const std::string_view file = BaseName(element_.use->source->path);
        renderer_.site() != nullptr && method != "GET" && element_.use->caller == nullptr &&
        element_.Find(note::kHandler) == nullptr) {
      element_.Set(note::kHandler, file.substr(0, file.find('.')));
    }
    if (renderer_.site() != nullptr && renderer_.site()->InterceptsForms() &&
        element_.Text("data-turbo") != "false") {
      element_.Set(note::kIntercepted, "");
    }
  }

  /// `<a href="/posts/1" data-turbo-method="delete">`
  bool NoteMethodLink() {
    const Datum* address = element_.Find("href");
    for (const char* attribute : {"data-turbo-method", "data-method", "up-method"}) {
      const Datum* given = element_.Find(attribute);
      if (given == nullptr || address == nullptr) continue;
      const std::string method = HttpMethodNamed(given->text);
      if (method == "GET") return false;
      NoteRequestTo(*address, method.empty() ? "POST" : method);
      return true;
    }
    return false;
  }

  /// A script that we may not see sends the request, but the route shows that it is a write.
  bool NoteDataAddress() {
    for (const PieceAttribute& attribute : element_.attributes) {
      const bool may_hold =
          (attribute.name.starts_with("data-") && !Contains(attribute.name, "redirect")) ||
          attribute.name == "href";
      const ServerRoute* route =
          may_hold && attribute.value.IsWords() ? RouteOf(attribute.value, "GET") : nullptr;
      if (may_hold && route == nullptr) route = RouteOf(attribute.value, "POST");
      if (route == nullptr || route->Answers("GET")) continue;
      NoteRequestTo(attribute.value, route->method);
      return true;
    }
    return false;
  }

  /// A link is an action if following it signs in or out, changes something or downloads data. One
  /// that leads to a page is not.
  void NoteActingLink() {
    static const RE2 kActing(
        R"(\b(?:log-?out|sign-?out|oauth2?|oidc|sso|saml|export|download|delete|destroy|remove|toggle)"
        R"(|(?:un)?(?:archive|publish|follow|subscribe|like|vote|lock|ban|pin)|approve|reject|accept|decline)"
        R"(|(?:de)?activate|enable|disable|resend|revoke|restore|mark|complete|cancel|clear)\b)");
    static const RE2 kActingAnywhere(R"(\b(?:log-?out|sign-?out|oauth2?|oidc|sso|saml|export)\b)");
    const Datum* address = element_.Find("href");
    if (address == nullptr || Contains(address->text, "//") || address->text.starts_with('#') ||
        address->text.starts_with("javascript:") ||
        (!address->IsWords() && address->routes.empty())) {
      return;
    }
    const ServerRoute* route = RouteOf(*address, "GET");
    const std::string_view path =
        std::string_view(address->text).substr(0, address->text.find('?'));
    if ((route != nullptr && !route->templates.empty() &&
         !Contains(route->code, "Content-Disposition")) ||
        IsHtmlPath(path))
      return;
    const std::string words = Slug(
        Join(address->routes, " ") + " " + std::string(BaseName(path.substr(0, path.find("/:")))) +
        " " + std::string(BaseName(path.ends_with('/') ? DirName(path) : path)));
    const bool is_known = route != nullptr && !route->code.empty();
    if (!RE2::PartialMatch(words, is_known ? kActing : kActingAnywhere)) return;
    // The pages on which an app manages its own OAuth clients sign nobody in.
    static const RE2 kSigningIn(R"((?i)log.?[io]n|sign|connect|link|continue|authori|with|^$)");
    if (Contains(words, "oauth") && !RE2::PartialMatch(element_.Words(), kSigningIn)) return;
    const bool fetches = Contains(words, "export") || Contains(words, "download");
    if (!fetches || (is_known && OnlyRedirects(*route))) return NoteRequestTo(*address, "GET");
    element_.Set(note::kReading, std::string(path));
  }

  /// Every action of Livewire is a POST, and only its name tells what it does.
  bool NoteLivewire() {
    static const RE2 kSelects(
        "(?i)^(?:sort|search|filter|query|q$|per_?page|goto|load_?more|export|download|(?:next|"
        "previous|set|reset)_?(?:page|filter|sort))");
    static const RE2 kShows(
        R"((?i)^(?:\$|open|close|show|hide|cancel$|confirm\w+ion$|toggle\w*(?:modal|menu|panel|form)|$))");
    for (const PieceAttribute& attribute : element_.attributes) {
      const std::string_view code = attribute.value.text;
      const bool is_model = attribute.name.starts_with("wire:model");
      const std::string name(is_model ? code.substr(code.rfind('.') + 1) : LeadingWord(code));
      const bool acts = attribute.name.starts_with("wire:click") ||
                        attribute.name.starts_with("wire:submit") ||
                        attribute.name.starts_with("wire:change");
      if ((!acts && !is_model) || (is_model && !RE2::PartialMatch(name, kSelects))) continue;
      if (element_.IsTag("form")) element_.Set(note::kIntercepted, "");
      if (!element_.IsTag("form") && RE2::PartialMatch(name, kShows)) continue;
      RE2::PartialMatch(name, kSelects) ? element_.Set(note::kReading, "")
                                        : element_.Set(note::kRequest, "POST ");
      element_.Set(note::kHandler, name);
      return true;
    }
    return false;
  }

  PageRenderer& renderer_;
  Piece& element_;
};

}  // namespace

void NoteRequest(PageRenderer& renderer, Piece& element) {
  for (PieceAttribute& attribute : element.attributes) {
    if (attribute.name.starts_with("data-hx-")) attribute.name.erase(0, 5);
  }
  RequestNoter(renderer, element).Note();
}

}  // namespace toolsweep
