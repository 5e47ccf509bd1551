#include "worker/inventory/effects/sdk_calls.h"

#include <algorithm>
#include <string>

#include "support/text.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/words.h"

namespace toolsweep {
namespace {

/// By the name of the package, of what makes the client, or of what that is given:
/// "@acme/sdk", `createApiClient()`, `new Users(client)`.
bool IsSdkMethod(const Value& callee) {
  static const NameSet kOfPackage = "sdk api openapi appwrite pocketbase octokit directus";
  static const NameSet kOfClient = "sdk api client service";
  if (callee.package.empty() || callee.is_call) return false;
  if (HasWord(callee.package, kOfPackage)) return true;
  const Value& creation = FirstStepIn(callee);
  if (!creation.is_call) return false;
  const auto is_client = [](const Operand& given) { return HasWord(given.node.text(), kOfClient); };
  return HasWord(creation.text, kOfClient) || std::ranges::any_of(creation.operands, is_client);
}

/// "users.delete" for `new Users(client).delete`, "posts.update" for `collection("posts").update`.
std::string NameOfSdkCall(const Value& callee) {
  static const NameSet kPlumbing = "*Client *client *Sdk *SDK rest";
  const Value* resource = callee.base;
  const bool is_named_by_argument = resource != nullptr && resource->is_call &&
                                    !resource->operands.empty() &&
                                    resource->operands.front().node.Is(Syntax::kString);
  std::string name;
  if (resource != nullptr && !kPlumbing.Has(resource->text))
    name = is_named_by_argument ? resource->operands.front().node.text() : resource->text;
  if (IsCapitalised(name)) name.replace(0, 1, AsciiLower(name.substr(0, 1)));
  return name.append(name.empty() ? "" : ".").append(callee.text);
}

}  // namespace

bool OnlyPreparesSdkCall(const Value& callee, Node call) {
  // The client's own settings, and the builders of addresses and queries.
  static const NameSet kLocal =
      "setEndpoint* setProject setHeader* setLocale getHeaders getDownloadURL getDownloadUrl "
      "buildURL buildUrl getURL getUrl getFilePreview getFileView cancelRequest cancelAllRequests "
      "autoCancellation filter";
  static const NameSet kBuilders = "Query.* ID.* Permission.* Role.*";
  if (!IsSdkMethod(callee)) return false;
  // `client.collection("posts")` in front of `.getList()`.
  const Node next = call.parent();
  const bool is_step = next.Is(Syntax::kMember) && next.parent().Is(Syntax::kCall) &&
                       next.parent().first() == next && !IsPromiseMethod(next.text()) &&
                       !IsStandardMethod(next.text()) && !EffectOfSdkCall(callee);
  return is_step || kLocal.Has(callee.text) || kBuilders.Has(callee.path);
}

std::optional<Effect> EffectOfSdkCall(const Value& callee) {
  static const NameSet kReading = "get list search find fetch retrieve count read download lookup";
  static const NameSet kWriting =
      "add approve archive assign auth cancel confirm create delete destroy disable enable invite "
      "login logout move patch post publish put register reject remove rename request reset "
      "restore revoke rotate save send submit transfer update upload upsert truncate import "
      "impersonate run execute";
  if (!IsSdkMethod(callee) || IsStandardMethod(callee.text)) return std::nullopt;
  // A generator may put the resource first, as in `usersList`, and `getOrCreate` writes.
  const Words words = SplitWords(callee.text);
  if (words.empty()) return std::nullopt;
  const bool has_alternative = std::find(words.begin(), words.end(), "or") != words.end() ||
                               std::find(words.begin(), words.end(), "and") != words.end();
  // `setToken` configures the client, where `setDefaultAddress` changes a resource.
  const bool writes =
      !FindWord(words, kWriting).empty() || (words.front() == "set" && words.size() > 2);
  const bool reads = kReading.Has(words.front())
                         ? !writes || !has_alternative
                         : !writes && (words.back() == "retrieve" || words.back() == "get");
  if (!reads && !writes) return std::nullopt;
  return Effect{.kind = reads ? Effect::Kind::kRead : Effect::Kind::kWrite,
                .name = NameOfSdkCall(callee)};
}

}  // namespace toolsweep
