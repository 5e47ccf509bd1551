#include "worker/inventory/effects/effect.h"

#include <algorithm>
#include <cctype>

#include "support/search_address.h"
#include "support/text.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

/// Drops the origin, known or not, and the query.
std::string_view PathOfUrl(std::string_view url) {
  url = url.substr(0, url.find_first_of("?#"));
  // An unknown ending that is no segment of its own is most often the query.
  if (url.ends_with(":value") && !url.ends_with("/:value")) url = url.substr(0, url.rfind(':'));
  const std::size_t scheme = url.find("//");
  if (scheme == std::string_view::npos && !url.starts_with(':')) return url;
  const std::size_t start = url.find('/', scheme == std::string_view::npos ? 0 : scheme + 2);
  return start == std::string_view::npos || start + 1 == url.size() ? std::string_view()
                                                                    : url.substr(start);
}

}  // namespace

const Effect* Trace::Main() const {
  const auto main =
      std::min_element(effects.begin(), effects.end(),
                       [](const Effect& a, const Effect& b) { return a.kind < b.kind; });
  return main == effects.end() ? nullptr : &*main;
}

std::vector<const Effect*> Trace::ByWeight() const {
  std::vector<const Effect*> sorted;
  sorted.reserve(effects.size());
  for (const Effect& effect : effects) sorted.push_back(&effect);
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Effect* a, const Effect* b) { return a->kind < b->kind; });
  return sorted;
}

const Effect* Trace::Find(Effect::Kind kind) const {
  const auto found = std::find_if(effects.begin(), effects.end(),
                                  [&](const Effect& effect) { return effect.Is(kind); });
  return found == effects.end() ? nullptr : &*found;
}

bool Trace::Calls(std::string_view name) const {
  return std::find(calls.begin(), calls.end(), name) != calls.end();
}

void Trace::Append(const Trace& other) {
  effects.insert(effects.end(), other.effects.begin(), other.effects.end());
  forwards.insert(forwards.end(), other.forwards.begin(), other.forwards.end());
  functions.insert(functions.end(), other.functions.begin(), other.functions.end());
  calls.insert(calls.end(), other.calls.begin(), other.calls.end());
}

std::string_view TextOfAddress(const Value& address) {
  return address.Is(Value::Kind::kPattern) ? address.text : address.string();
}

Effect RequestEffect(std::string_view method, std::string_view url) {
  static const NameSet kCommands =
      "accept activate add approve archive cancel confirm create deactivate delete destroy disable "
      "enable execute generate import like logout log_out publish purge reject remove resend reset "
      "restart revoke run save send signout sign_out start stop subscribe sync toggle trigger "
      "unsubscribe update vote";
  Effect effect{.method = std::string(method), .path = std::string(PathOfUrl(url))};
  std::transform(effect.method.begin(), effect.method.end(), effect.method.begin(),
                 [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
  bool is_command = false;
  for (const std::string_view segment : Split(effect.path, '/')) {
    is_command = is_command || (!segment.starts_with(':') && HasWord(segment, kCommands));
  }
  // ?action=delete
  const std::size_t value = url.find('=');
  is_command =
      is_command || (value != std::string_view::npos && HasWord(url.substr(value), kCommands));
  const bool asks = effect.method == "GET" || effect.method == "HEAD" ||
                    (effect.method == "POST" && IsSearchAddress(effect.path));
  const bool reads = asks && !is_command && !url.starts_with("mailto:");
  effect.kind = reads ? Effect::Kind::kRead : Effect::Kind::kWrite;
  return effect;
}

Effect NavigationEffect(const Value& address) {
  static const NameSet kActing = "logout log_out signout sign_out delete destroy";
  const std::string_view url = TextOfAddress(address);
  if (HasWord(url, kActing)) return RequestEffect("GET", url);
  // OAuth's way to sign in.
  if (Contains(url, "client_id=")) return {.kind = Effect::Kind::kWrite, .name = "auth.authorize"};
  return {.kind = Effect::Kind::kNavigation};
}

}  // namespace toolsweep
