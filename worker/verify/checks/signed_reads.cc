#include "worker/verify/checks/signed_reads.h"

#include "support/error.h"

namespace toolsweep {
namespace {

std::string OriginOfRequest(const Request& request) {
  const std::optional<Url> url = Url::Parse(request.url);
  return url ? url->Origin() : "";
}

}  // namespace

bool SignedReads::AreNeeded(Scene& scene, const RunTrace& trace, const Request& write) {
  if (write.authorization.empty() || trace.production || trace.UndoKind() != "repeat") return false;
  const std::string own = scene.session().app().origins.front().Origin();
  bool any_unsigned = false;
  for (const Request& read : scene.session().RequestsSinceLoad()) {
    const std::string origin = OriginOfRequest(read);
    if (origin == OriginOfRequest(write)) {
      any_unsigned |= read.IsFetch() && read.authorization.empty();
    } else if (!origin.empty() && origin != own && scene.page().MayReach(read.url)) {
      return false;  // It would be sent the token too.
    }
  }
  return any_unsigned;
}

SignedReads::SignedReads(BrowserPage& page, const Request& write) : page_(page) {
  page_.Call("Network.setExtraHTTPHeaders",
             {{"headers", {{"Authorization", write.authorization}}}});
}

SignedReads::~SignedReads() {
  try {
    page_.Call("Network.setExtraHTTPHeaders", {{"headers", Json::object()}});
  } catch (const Error&) {
    // The tab has gone, and the header with it.
  }
}

}  // namespace toolsweep
