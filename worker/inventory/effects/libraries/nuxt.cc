// Nuxt's composables and modules, and Vue Router. https://nuxt.com/docs/api
#include "worker/inventory/effects/libraries/vue/models.h"
#include "worker/syntax/cells.h"

namespace toolsweep {
namespace {

/// A new query on the same page changes the view; going anywhere else is a link.
void PushVueRoute(const LibraryCall& call) {
  const Value& target = call.Argument(0);
  const auto is_constant = [&](std::string_view key) { return call.Get(target, key).IsConstant(); };
  const bool stays =
      target.text.starts_with('?') || (KnownMember(call.evaluator(), target, "query") != nullptr &&
                                       !is_constant("name") && !is_constant("path"));
  call.tracer.Record(stays ? Effect{.kind = Effect::Kind::kView} : NavigationEffect(target));
}

void RequestWithUseFetch(const LibraryCall& call, Operands arguments) {
  Evaluator& evaluator = call.evaluator();
  const Value& url = evaluator.At(arguments, 0);
  call.Request(call.Get(evaluator.At(arguments, 1), "method"),
               url.Is(Value::Kind::kFunction) ? evaluator.Call(url, {}) : url, "GET");
}

void UseFetchNow(const LibraryCall& call) { RequestWithUseFetch(call, call.arguments); }

void UseFetchAgain(const LibraryCall& call) {
  RequestWithUseFetch(call, LastCallIn(call.callee)->operands);
}

/// useAsyncData(key, load).refresh()
void LoadAsyncDataAgain(const LibraryCall& call) {
  call.tracer.Record({.kind = Effect::Kind::kView});
  call.tracer.InvokeCallbacks(LastCallIn(call.callee)->operands);
}

const Value& NuxtAppMember(Evaluator& evaluator, const Value& app, std::string_view key) {
  if (key == "app" || key == "vueApp") return app;
  const std::string_view name = key.starts_with('$') ? key : evaluator.Keep("$" + std::string(key));
  const Value* property = VueGlobalProperty(evaluator, app.node, name);
  return property != nullptr ? *property : evaluator.Get(Evaluator::Unknown(), key);
}

const Value* UseNuxtApp(Evaluator& evaluator, const Value& call) {
  return &Proxy(evaluator, NuxtAppMember, {}, call.node);
}

const Value* UseNuxtState(Evaluator& evaluator, const Value& call) {
  return &BoxedCell(evaluator, call, evaluator.Call(evaluator.At(call.operands, 1), {}));
}

const Value* UseUnknownCell(Evaluator& evaluator, const Value& call) {
  return &BoxedCell(evaluator, call, Evaluator::Unknown());
}

const Value* UseColorMode(Evaluator& evaluator, const Value& call) {
  return &Hold(evaluator, Evaluator::Unknown(), Value::Held::kPart, &call);
}

const Value* UseClient(Evaluator& evaluator, const Value& call) {
  if (call.text == "useRouter") return &evaluator.External("vue-router", "useRouter()");
  if (call.text == "useStore") return &evaluator.External("vuex", "useStore()");
  return call.text == "useRequestFetch"
             ? &evaluator.External("ofetch", "$fetch")
             : &evaluator.External("@supabase/supabase-js", "createClient()");
}

void SignWithModule(const LibraryCall& call) {
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite, .name = "auth." + std::string(call.callee.text)});
}

/// $axios.$post(url), or $axios(config)
void RequestWithAxiosModule(const LibraryCall& call) {
  Evaluator& evaluator = call.evaluator();
  const std::string_view verb = call.callee.text.substr(call.callee.text.starts_with('$') ? 1 : 0);
  call.tracer.Invoke(evaluator.External("axios", verb), call.arguments);
}

}  // namespace

LibraryRules NuxtRules() {
  using enum Effect::Kind;
  const char* const nuxt = "nuxt nuxt/app @nuxtjs/composition-api";
  return {
      {"vue-router vue-router/*", "*.push *.replace", PushVueRoute},
      {"vue-router vue-router/*", "*.back *.go *.forward", Causes<kNavigation>},
      {"vue-router vue-router/*", "*", Harmless},
      {nuxt, "navigateTo", PushVueRoute},
      {nuxt, "useFetch useLazyFetch", UseFetchNow},
      {nuxt, "useFetch().execute useFetch().refresh useLazyFetch().execute useLazyFetch().refresh",
       UseFetchAgain},
      {nuxt, "*AsyncData().refresh *AsyncData().execute", LoadAsyncDataAgain},
      {nuxt, "refreshNuxtData reloadNuxtApp app.refresh", Causes<kView>},
      {nuxt, "useNuxtApp useContext", Inert, UseNuxtApp},
      {nuxt, "useState", Inert, UseNuxtState},
      {nuxt, "useCookie", Inert, UseUnknownCell},
      {nuxt, "useColorMode", Inert, UseColorMode},
      {nuxt, "useCookie().set* useColorMode().set*", Causes<kStorage>},
      {nuxt, "useState().set*", Inert},
      {nuxt, "useRequestFetch useSupabaseClient useRouter useStore", Inert, UseClient},
      {nuxt, "defineNuxtComponent", Inert, FirstArgument},
      {nuxt, "useAuth().sign* useAuth().log* useUserSession().clear", SignWithModule},
      {"nuxt nuxt/app", "useUserSession().fetch useAuth().fetchUser useAuth().getSession",
       Causes<kRead>},
      {"nuxt nuxt/app", "*()* app.$emit", Unseen},
      {"nuxt nuxt/app", "*", Harmless},
      {"@nuxtjs/axios", "*()*", Harmless},
      {"@nuxtjs/axios", "*", RequestWithAxiosModule},
  };
}

}  // namespace toolsweep
