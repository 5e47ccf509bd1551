#include "worker/inventory/effects/plumbing.h"

#include <algorithm>
#include <iterator>

#include "support/text.h"
#include "worker/inventory/words.h"
#include "worker/syntax/source_file.h"

namespace toolsweep {
namespace {

/// True if the two trails part inside a file of services or clients.
bool PartInWrapper(const Effect& request, const Effect& other) {
  const auto [in_request, in_other] = std::ranges::mismatch(request.trail, other.trail);
  if (in_request == request.trail.end() || in_request == request.trail.begin()) return false;
  const SourceFile& wrapper = in_request->file();
  static const NameSet kWrappers = "*service* *request* *http* *fetch* *client* *api*";
  std::string name;
  for (const std::string& word : SplitWords(wrapper.path())) name += word;
  return &wrapper != &request.trail.front().file() && kWrappers.Has(name);
}

/// An unknown call that counts only because it is awaited, for the credentials or the body.
bool PreparesOrDecodes(const Effect& effect) {
  static const NameSet kSteps =
      "securityWorker response *getToken *getAccessToken *getIdToken *getHeaders";
  return effect.Is(Effect::Kind::kUnknown) && kSteps.Has(effect.name);
}

bool RunsOnlyWhenRefused(Node call) {
  for (Node node = call; node && !node.Is(Syntax::kFunction); node = node.parent()) {
    const Node holder = node.parent();
    const bool is_consequence = holder.Is(Syntax::kConditional) && holder.child(1) == node;
    if (is_consequence && Contains(holder.first().source(), "= 401") &&
        !Contains(holder.first().source(), "!="))
      return true;
  }
  return false;
}

/// Not `location.href = logoutPage`, which only counts as a request for its address.
bool IsSentByClient(const Effect& effect) {
  return effect.IsRequest() && (effect.trail.empty() || !effect.trail.back().Is(Syntax::kAssign));
}

/// Shared code forgets the session or leaves for the login page when a request has failed.
bool HandlesFailure(const Effect& effect) {
  const bool leaves = effect.Is(Effect::Kind::kStorage) || effect.Is(Effect::Kind::kNavigation);
  // A request that is sent again after a refusal is still the action's own.
  const bool is_local = !IsSentByClient(effect) && !effect.Is(Effect::Kind::kUnknown) &&
                        !effect.Is(Effect::Kind::kDoubtful);
  return is_local && std::ranges::any_of(effect.trail, [&](Node call) {
           return &call.file() != &effect.trail.front().file() &&
                  (RunsOnlyWhenRefused(call) || (leaves && call.Enclosing(Syntax::kCatch)));
         });
}

bool RenewsToken(const Effect& effect) {
  static const NameSet kRenewal = "token_refresh refresh_token auth_refresh token_renew";
  // An address that names no resource renews a token if the code for signing in calls it.
  static const NameSet kBare = "/renew /refresh /api/renew /api/refresh";
  return effect.Is(Effect::Kind::kWrite) &&
         (HasWord(effect.path, kRenewal) ||
          (kBare.Has(effect.path) &&
           HasWord(effect.trail.back().file().path(), "auth session token")));
}

/// True if `effect` comes from the function that sends `renewal`, as keeping the new token does.
bool GoesWithRenewal(const Effect& effect, Node renewal) {
  const Node function = renewal.Enclosing(Syntax::kFunction);
  return !IsSentByClient(effect) && HasWord(NameOf(function), "renew refresh") &&
         std::ranges::any_of(effect.trail, [&](Node call) { return function.Contains(call); });
}

}  // namespace

void DropPlumbing(Trace& trace) {
  const auto found = std::ranges::find_if(trace.effects, RenewsToken);
  const Node renewal = found == trace.effects.end() ? Node() : found->trail.back();
  const auto is_renewal = [&](const Effect& effect) {
    return RenewsToken(effect) || (renewal && GoesWithRenewal(effect, renewal)) ||
           std::ranges::any_of(effect.names, [](const std::string& name) {
             static const NameSet kRenewing = "refresh_token renew_token refresh_access";
             return HasWord(name, kRenewing);
           });
  };
  std::vector<Effect> requests;
  std::ranges::copy_if(trace.effects, std::back_inserter(requests), [&](const Effect& effect) {
    return IsSentByClient(effect) && !is_renewal(effect);
  });
  std::erase_if(trace.effects, [&](const Effect& effect) {
    if (!requests.empty() && HandlesFailure(effect)) return true;
    return (effect.Is(Effect::Kind::kDoubtful) || PreparesOrDecodes(effect) ||
            is_renewal(effect)) &&
           std::ranges::any_of(
               requests, [&](const Effect& request) { return PartInWrapper(request, effect); });
  });
}

}  // namespace toolsweep
