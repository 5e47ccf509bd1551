// What the browser itself provides, and jQuery.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

void Fetch(const LibraryCall& call) {
  const Value& target = call.Argument(0);
  if (target.is_call && target.path == "Request()") {
    return Fetch({call.tracer, call.callee, target.operands});
  }
  call.Request(call.Get(call.Argument(1), "method"), target, "GET");
}

void OpenRequest(const LibraryCall& call) { call.Request(call.Argument(0), call.Argument(1), ""); }

void PostToFirstArgument(const LibraryCall& call) {
  call.Request(Evaluator::Undefined(), call.Argument(0), "POST");
}

void GetFirstArgument(const LibraryCall& call) {
  call.Request(Evaluator::Undefined(), call.Argument(0), "GET");
}

void JqueryAjax(const LibraryCall& call) {
  const Value& settings = call.Argument(call.arguments.size() > 1 ? 1 : 0);
  const Value& method = call.Get(settings, "method");
  call.Request(method.Is(Value::Kind::kUndefined) ? call.Get(settings, "type") : method,
               call.arguments.size() > 1 ? call.Argument(0) : call.Get(settings, "url"), "GET");
}

void RunsLater(const LibraryCall& call) { call.tracer.Invoke(call.Argument(0)); }

/// Listening for the end of a request continues the action; listening for a click starts another.
void Listen(const LibraryCall& call) {
  if (call.Argument(0).string().starts_with("load")) call.tracer.Invoke(call.Argument(1));
}

void ChangeStorage(const LibraryCall& call) {
  call.tracer.Record({.kind = Effect::Kind::kStorage,
                      .name = std::string(call.callee.text),
                      .value = &call.Argument(0)});
  Harmless(call);
}

void LeavePage(const LibraryCall& call) { call.tracer.Record(NavigationEffect(call.Argument(0))); }

/// A link that is made to be clicked downloads. An input only opens the browser's picker.
void ClickMadeElement(const LibraryCall& call) {
  if (call.EarlierArgument(0).string() != "input") Causes<Effect::Kind::kView>(call);
}

void SubmitsUnseenForm(const LibraryCall& call) { call.tracer.Record({.name = "form.submit"}); }

}  // namespace

LibraryRules BrowserRules() {
  using enum Effect::Kind;
  return {
      {"global cross-fetch isomorphic-fetch isomorphic-unfetch node-fetch unfetch", "fetch default",
       Fetch},
      {"global", "XMLHttpRequest().open", OpenRequest},
      {"global", "navigator.sendBeacon", PostToFirstArgument},
      {"global", "WebSocket().send", RemoteWrite},
      {"global jquery", "$.ajax jQuery.ajax ajax", JqueryAjax},
      {"global jquery", "$.post jQuery.post post", PostToFirstArgument},
      {"global jquery", "$.get $.getJSON jQuery.get jQuery.getJSON get getJSON", GetFirstArgument},
      {"global",
       "localStorage.setItem localStorage.removeItem localStorage.clear sessionStorage.setItem "
       "sessionStorage.removeItem sessionStorage.clear cookieStore.set cookieStore.delete "
       "indexedDB.* [].setItem [].removeItem",
       ChangeStorage},
      {"global", "navigator.clipboard.* navigator.share document.execCommand", Causes<kClipboard>},
      {"global", "print", Causes<kView>},
      {"global", "location.assign location.replace", LeavePage},
      {"global", "open history.*", Causes<kNavigation>},
      {"global", "setTimeout setInterval requestAnimationFrame queueMicrotask", RunsLater},
      {"global", "*addEventListener $().on", Listen},
      {"global", "*.submit *.requestSubmit", SubmitsUnseenForm},
      {"global", "navigator.vibrate speechSynthesis.* Audio()* XMLSerializer()*", Harmless},
      {"global", "document.createElement().click", ClickMadeElement},
      {"global",
       "Object.values()* Object.entries()* Array.from()* Map().get()* WeakMap().get()* "
       "Object.fromEntries()* Object.create()* Promise.all()* Promise.resolve()* *.click",
       Unseen},
      {"global",
       "document.* $()* jQuery()* $ jQuery console.* Math.* JSON.* Object* Array* Promise* String* "
       "Number* BigInt CSS.* createImageBitmap Boolean Symbol Date* Intl.* Reflect.* RegExp* "
       "Error* Set()* Map()* WeakMap()* WeakSet()* URL* FormData()* Headers()* Blob()* File* Text* "
       "Uint8Array* AbortController()* XMLHttpRequest()* DOMParser()* Image()* crypto.* "
       "performance.* location.* localStorage.* sessionStorage.* fetch()* parseInt parseFloat "
       "isNaN isFinite encodeURI* decodeURI* atob cookieStore.get* btoa structuredClone "
       "clearTimeout clearInterval cancelAnimationFrame alert confirm prompt matchMedia* "
       "getComputedStyle* getSelection* scroll* import require gtag dataLayer.* umami.* plausible",
       Harmless},
  };
}

}  // namespace toolsweep
