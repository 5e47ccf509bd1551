// What generators of OpenAPI clients build on. Their output is the repository's own code.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// client.delete({url: "/pets/{id}"})
void RequestByOptions(const LibraryCall& call) {
  call.Request(Evaluator::Undefined(), call.Get(call.Argument(0), "url"), call.callee.text);
}

/// fetchJson(url, {method})
void RequestByAddress(const LibraryCall& call) {
  call.Request(call.Get(call.Argument(1), "method"), call.Argument(0), "GET");
}

}  // namespace

LibraryRules OpenApiRules() {
  const char* const oazapfts = "@oazapfts/runtime* oazapfts/*";
  return {
      {"@hey-api/*", "*.get *.head *.post *.put *.patch *.delete", RequestByOptions},
      {"@hey-api/*", "create* *.getConfig *.setConfig *.buildUrl", Inert},
      {oazapfts, "*.fetchJson *.fetchText *.fetchBlob", RequestByAddress},
      {oazapfts, "*.json *.form *.multipart", Inert, FirstArgument},
      {oazapfts, "*", Harmless},
  };
}

}  // namespace toolsweep
