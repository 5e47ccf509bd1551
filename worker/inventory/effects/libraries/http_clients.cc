// axios, ky, ofetch, superagent and Hono's client.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// client.post(url)
void VerbMethod(const LibraryCall& call) {
  const std::string_view verb = call.callee.text == "del" ? "delete" : call.callee.text;
  call.Request(Evaluator::Undefined(), call.Argument(0), verb.substr(0, verb.find("Form")));
}

/// client(url, config) or client(config)
void ConfiguredRequest(const LibraryCall& call) {
  const Value& first = call.Argument(0);
  const bool starts_with_url = call.arguments.size() > 1 || first.Is(Value::Kind::kString) ||
                               first.Is(Value::Kind::kPattern);
  const Value& config = starts_with_url ? call.Argument(1) : first;
  const Value* method = &call.Get(config, "method");
  // An instance may have been created with a method.
  if (method->Is(Value::Kind::kUndefined)) method = &call.Get(call.EarlierArgument(0), "method");
  call.Request(*method, starts_with_url ? first : call.Get(config, "url"), "GET");
}

/// client.orders[":id"].$delete()
void TypedRoute(const LibraryCall& call) {
  std::string path;
  for (const Value* link = call.callee.base; link != nullptr && !link->is_call; link = link->base) {
    path.insert(0, link->text).insert(0, "/");
  }
  call.tracer.Record(RequestEffect(call.callee.text.substr(1), path));
}

}  // namespace

LibraryRules HttpClientsRules() {
  const char* const packages =
      "axios redaxios ky ofetch superagent superagent-promise openapi-fetch";
  return {
      // A plugin only dresses the request.
      {packages, "*().use", Inert},
      // What a response holds is data, whatever its methods are called.
      {packages, "*get().* *post().* *put().* *patch().* *delete().* *del().* *request().*",
       Harmless},
      {packages,
       "get head post put patch delete del postForm *.get *.head *.post *.put *.patch *.delete "
       "*.del *.postForm *.putForm *.patchForm",
       VerbMethod},
      {packages, "default ofetch $fetch request *.request create() *extend() *.create()",
       ConfiguredRequest},
      {packages, "*.GET *.POST *.PUT *.PATCH *.DELETE", VerbMethod},
      {packages, "*", Harmless},
      {"hono/client", "*.$get *.$post *.$put *.$patch *.$delete", TypedRoute},
      // From a <script> tag.
      {"global", "axios.get axios.post axios.put axios.patch axios.delete", VerbMethod},
      {"global", "axios axios.request", ConfiguredRequest},
  };
}

}  // namespace toolsweep
