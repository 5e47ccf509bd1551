#include "worker/inventory/effects/library.h"

#include "support/hash.h"
#include "support/text_map.h"
#include "worker/inventory/effects/libraries/catalogue.h"
#include "worker/inventory/effects/query_commands.h"
#include "worker/inventory/effects/sdk_calls.h"

#include <string>
#include <unordered_map>

namespace toolsweep {
namespace {

const LibraryRules& AllRules() {
  static const LibraryRules kRules = [] {
    LibraryRules all;
    for (const auto table : kLibraries) {
      for (LibraryRule& rule : table()) all.push_back(std::move(rule));
    }
    return all;
  }();
  return kRules;
}

const std::vector<const LibraryRule*>& RulesOfPackage(std::string_view package) {
  static thread_local TextMap<std::vector<const LibraryRule*>> known;
  const auto [entry, is_new] = EntryOf(known, package);
  if (!is_new) return entry->second;
  for (const LibraryRule& rule : AllRules()) {
    if (rule.packages.Has(package.empty() ? "global" : package)) entry->second.push_back(&rule);
  }
  return entry->second;
}

/// The first rules with an effect, and with a value, that describe a call.
struct RulesOfCall {
  const LibraryRule* effect = nullptr;
  const LibraryRule* value = nullptr;
};

RulesOfCall FindRules(std::string_view package, std::string_view path) {
  static thread_local std::unordered_map<std::uint64_t, RulesOfCall> known;
  const auto [entry, is_new] = known.try_emplace(HashOf(package) * 31 + HashOf(path));
  RulesOfCall& found = entry->second;
  if (!is_new) return found;
  for (const LibraryRule* rule : RulesOfPackage(package)) {
    // Calling the default export itself, as in `axios(config)`, has the path "default".
    if (!rule->calls.Has(path.empty() ? "default" : path)) continue;
    if (found.effect == nullptr && rule->effect != nullptr) found.effect = rule;
    if (found.value == nullptr && rule->value != nullptr) found.value = rule;
  }
  return found;
}

/// Telemetry, which goes with any click and changes none of the app's data. Both the address and
/// the function that posts to it have to say so.
bool ReportsUsage(const Effect& request, Node call) {
  static const NameSet kEndpoints =
      "*/analytics* */telemetry* */collect */beacon */track */metrics";
  static const NameSet kSenders =
      "track trackEvent* trackPage* trackError* sendEvent* logEvent* capture* report* "
      "sendAnalytics* sendTelemetry* sendMetric* sendBeacon";
  return request.method == "POST" && kEndpoints.Has(request.path) &&
         kSenders.Has(NameOf(call.Enclosing(Syntax::kFunction)));
}

}  // namespace

const Value* LastCallIn(const Value& chain) {
  const Value* link = &chain;
  while (link != nullptr && !link->is_call) link = link->base;
  return link;
}

const Value& FirstStepIn(const Value& chain) {
  const Value* link = &chain;
  while (link->base != nullptr && link->base->base != nullptr) link = link->base;
  return *link;
}

const Value& LibraryCall::EarlierArgument(std::size_t position) const {
  const Value* call = LastCallIn(callee);
  return call != nullptr ? evaluator().At(call->operands, position) : Evaluator::Undefined();
}

void LibraryCall::Request(const Value& method, const Value& url, std::string_view fallback) const {
  // A method that the wrapper's caller states is not overridden by settings that we cannot see.
  const Value* stated = OptionOf(method, Value::Kind::kString);
  const bool is_callers = stated != nullptr && stated->node &&
                          !stated->node.Enclosing(Syntax::kFunction).Contains(tracer.site()) &&
                          stated->node.Enclosing(Syntax::kFunction);
  ForEachOption(url, [&](const Value& address) {
    const std::string_view text = TextOfAddress(address);
    ForEachOption(method, [&](const Value& option) {
      if (is_callers && option.Is(Value::Kind::kUnknown) && option.text == "method") return;
      const std::string_view name = option.Is(Value::Kind::kUndefined) ? fallback : option.string();
      Effect request = RequestEffect(name, text);
      if (request.Is(Effect::Kind::kRead)) {
        request.name = CommandInQuery(*this, text);
        if (!request.name.empty()) request.kind = Effect::Kind::kWrite;
      }
      if (!ReportsUsage(request, tracer.site())) tracer.Record(std::move(request));
    });
  });
  Harmless(*this);
}

bool ApplyLibraryRule(const LibraryCall& call) {
  if (const LibraryRule* rule = FindRules(call.callee.package, call.callee.path).effect) {
    rule->effect(call);
    return true;
  }
  if (OnlyPreparesSdkCall(call.callee, call.tracer.site())) return true;
  std::optional<Effect> request = EffectOfSdkCall(call.callee);
  if (!request) return false;
  call.tracer.Record(std::move(*request));
  Harmless(call);
  return true;
}

const Value* LibraryValue(Evaluator& evaluator, const Value& call) {
  const LibraryRule* rule = FindRules(call.package, call.base->path).value;
  return rule != nullptr ? rule->value(evaluator, call) : nullptr;
}

void Harmless(const LibraryCall& call) { call.tracer.InvokeCallbacks(call.arguments); }

void Unseen(const LibraryCall& call) {
  call.tracer.RecordUnknown(call.callee);
  Harmless(call);
}

void Inert(const LibraryCall& /*call*/) {}

void RemoteWrite(const LibraryCall& call) {
  // How the client was made says nothing about the call.
  const std::string_view path = call.callee.path;
  const std::size_t made = path.rfind("().");
  call.tracer.Record(
      {.kind = Effect::Kind::kWrite,
       .name = std::string(made == std::string_view::npos ? path : path.substr(made + 3))});
  Harmless(call);
}

const Value* FirstArgument(Evaluator& evaluator, const Value& call) {
  return &evaluator.At(call.operands, 0);
}

const Value* ResultOfFirstArgument(Evaluator& evaluator, const Value& call) {
  return &evaluator.Call(evaluator.At(call.operands, 0), {});
}

}  // namespace toolsweep
