#include "worker/browser/request.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/json.h"
#include "support/search_address.h"
#include "support/url.h"

namespace toolsweep {
namespace {

bool IsGraphQlQuery(const std::string& body) {
  static const RE2 query(R"((?s)^\s*((query|fragment|subscription)\b.*)?\{)");
  static const RE2 mutation(R"(\bmutation\b)");
  const auto reads = [](const Json& operation) {
    // Over a socket the operation is wrapped.
    const std::string text =
        StringAt(operation, "query", StringAt(Member(operation, "payload"), "query"));
    return RE2::PartialMatch(text, query) && !RE2::PartialMatch(text, mutation);
  };
  const Json parsed = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (!parsed.is_array()) return reads(parsed);
  return !parsed.empty() && std::all_of(parsed.begin(), parsed.end(), reads);
}

/// Stopping one would sign the role out.
bool RenewsLogin(const Request& request) {
  static const RE2 address(
      R"((?i)/(refresh[-_]?token|(auth|token|session|jwt)/refresh|oauth2?/token)/?$)");
  return RE2::PartialMatch(PlaceOf(request.url), address) ||
         request.body.find("grant_type=refresh_token") != std::string::npos;
}

/// The pings and handshakes of Socket.IO, Phoenix, GraphQL and SignalR, and their like.
bool KeepsSocketOpen(const std::string& message) {
  static const RE2 whole(
      R"((?i)\s*([2356](probe)?|40(/\w*,?)?(\{.*\})?|ping|pong|\{"type":6\}.?))");
  static const RE2 named(
      R"re((?i)"(type|event|op|action|method)":\s*"(ping|pong|heartbeat|connection_init)"|"phoenix","heartbeat")re");
  return RE2::FullMatch(message, whole) || RE2::PartialMatch(message, named);
}

}  // namespace

Request Request::From(const Json& request) {
  const Json& headers = Member(request, "headers");
  return {.method = StringAt(request, "method"),
          .url = StringAt(request, "url"),
          .body = StringAt(request, "postData"),
          .authorization = StringAt(headers, "Authorization", StringAt(headers, "authorization"))};
}

bool Request::IsWrite() const {
  if (method == "GET" || method == "HEAD" || method == "OPTIONS") return false;
  if (method == "POST" && (IsSearchAddress(url) || RenewsLogin(*this))) return false;
  return !(IsMessage() && KeepsSocketOpen(body)) && !IsGraphQlQuery(body);
}

bool Request::IsActionLink() const {
  static const std::string verb =
      "(?:delete|remove|destroy|toggle|upvote|downvote|increment|unsubscribe|"
      "mark[-_]?(?:all[-_]?)?(?:as[-_]?)?(?:read|done)|(?:log|sign)[-_]?out)";
  static const RE2 in_path("(?i)^[^?#]*/" + verb + R"((?:\.\w+|/[\w-]*\d[\w-]*)?/?(?:[?#]|$))");
  static const RE2 in_query("(?i)[?&](?:action|do|op|cmd)=" + verb + "(?:[&#]|$)");
  // Next.js fetches the page behind each link in advance.
  static const RE2 prefetch("[?&]_rsc=|/_next/data/");
  return method == "GET" && (RE2::PartialMatch(url, in_path) || RE2::PartialMatch(url, in_query)) &&
         !RE2::PartialMatch(url, prefetch);
}

bool Request::IsTelemetry() const {
  static const RE2 host(
      R"((?:^|\.)(?:google-analytics\.com|analytics\.google\.com|doubleclick\.net|sentry\.io|)"
      R"(posthog\.com|segment\.(?:io|com)|plausible\.io|mixpanel\.com|amplitude\.com|)"
      R"(browser-intake-[\w-]*datadoghq\.\w+|nr-data\.net|hotjar\.(?:com|io)|clarity\.ms|)"
      R"(bugsnag\.com|umami\.(?:is|dev)|vercel-insights\.com|cloudflareinsights\.com)$)");
  static const RE2 path(R"(^/(?:__nextjs_|_vercel/(?:speed-)?insights/|cdn-cgi/rum))");
  const std::optional<Url> address = Url::Parse(url);
  return address &&
         (RE2::PartialMatch(address->host, host) || RE2::PartialMatch(address->path, path));
}

bool Request::Carries(std::string_view word) const {
  return !word.empty() && Contains(AsciiLower(url + body), word);
}

std::string Request::Likeness() const {
  static const RE2 varying(
      R"(\b[0-9a-fA-F-]{16,}\b|\d{4}-\d\d-\d\dT[\d:.%A]+Z?|\d{10,}|\d+\.\d{3,}|FormBoundary\w+)");
  std::string rest = url.substr(std::min(url.find('?'), url.size())) + body;
  RE2::GlobalReplace(&rest, varying, "0");
  return Summary() + rest;
}

std::string Request::Summary() const { return method + " " + PlaceOf(url); }

}  // namespace toolsweep
