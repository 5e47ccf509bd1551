#include "support/trial_token.h"

#include "support/base64.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

// A token is a version byte, an Ed25519 signature, the payload's length and the payload as JSON.
constexpr std::size_t kTokenPayloadOffset = 1 + 64 + 4;
constexpr std::size_t kMaxTokenBytes = 6144;
constexpr std::time_t kEndOfYear9999 = 253402300799;

}  // namespace

bool TrialToken::Covers(const Url& page) const {
  const bool is_below = subdomains && page.host.ends_with("." + origin.host);
  return page.scheme == origin.scheme && page.port == origin.port &&
         (page.host == origin.host || is_below);
}

std::optional<TrialToken> ParseTrialToken(std::string_view text) {
  if (text.size() > kMaxTokenBytes) return std::nullopt;
  const std::string bytes = DecodeBase64(Trim(text)).value_or("");
  if (bytes.size() <= kTokenPayloadOffset) return std::nullopt;
  const Json payload =
      Json::parse(bytes.substr(kTokenPayloadOffset), nullptr, /*allow_exceptions=*/false);
  const std::optional<Url> origin = Url::Parse(StringAt(payload, "origin"));
  const Json& expiry = Member(payload, "expiry");
  if (!origin || !expiry.is_number_unsigned() || expiry > kEndOfYear9999) return std::nullopt;
  return TrialToken{*origin, StringAt(payload, "feature"), expiry.get<std::time_t>(),
                    IsTrue(payload, "isSubdomain")};
}

}  // namespace toolsweep
