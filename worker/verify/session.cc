#include "worker/verify/session.h"

namespace toolsweep {

Session::Session(Browser& browser, Host& host, AppSettings app)
    : browser_(browser), host_(host), app_(std::move(app)), probe_(browser, app_.origins) {
  // This pack of the edge bridge talks to its server by POST, which would count as a tool's write.
  page().Call("Network.setBlockedURLs",
              {{"urls", Json::array({"*/.webmcp/packs/mcp-server-client.js"})}});
}

void Session::Open(const std::string& url) {
  MarkDirty();
  sign_in_.Open(url, [&] { Load(url); });
  if (after_load_) after_load_();
  clean_url_ = url;
}

void Session::MarkDirty() {
  clean_url_.clear();
  settled_at_ = std::chrono::steady_clock::now();
}

bool Session::AwaitTool(const std::string& name, Millis patience) {
  const auto is_there = [&] { return page().tools().contains(name); };
  if (is_there()) return true;
  const auto left = settled_at_ + patience - std::chrono::steady_clock::now();
  if (!page().WaitUntil(is_there, std::chrono::ceil<Millis>(left))) return false;
  probe_.Settle();
  return is_there();
}

void Session::Park() {
  MarkDirty();
  sign_in_.RememberTokens();
  probe_.pacer().Leave();
  page().network().Clear();
  page().console().Clear();
}

void Session::Load(const std::string& url) {
  requests_before_load_ = page().network().requests().size();
  browser_.sent().clear();
  probe_.Load(url);
  settled_at_ = std::chrono::steady_clock::now();
}

}  // namespace toolsweep
