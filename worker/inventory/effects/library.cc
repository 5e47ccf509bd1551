#include "worker/inventory/effects/library.h"

#include "worker/inventory/effects/libraries/catalogue.h"
#include "worker/inventory/effects/query_commands.h"
#include "worker/inventory/effects/sdk_calls.h"

#include <map>
#include <string>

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
  static thread_local std::map<std::string, std::vector<const LibraryRule*>, std::less<>>
      by_package;
  if (const auto known = by_package.find(package); known != by_package.end()) return known->second;
  std::vector<const LibraryRule*>& rules = by_package[std::string(package)];
  for (const LibraryRule& rule : AllRules()) {
    if (rule.packages.Has(package.empty() ? "global" : package)) rules.push_back(&rule);
  }
  return rules;
}

/// Calling the default export itself, as in `axios(config)`, has the path "default".
bool Describes(const LibraryRule& rule, const Value& callee) {
  return rule.calls.Has(callee.path.empty() ? "default" : callee.path);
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
    const bool is_text = address.Is(Value::Kind::kString) || address.Is(Value::Kind::kPattern);
    ForEachOption(method, [&](const Value& option) {
      if (is_callers && option.Is(Value::Kind::kUnknown) && option.text == "method") return;
      const std::string_view name = option.Is(Value::Kind::kUndefined) ? fallback : option.string();
      Effect request = RequestEffect(name, is_text ? address.text : "");
      if (request.Is(Effect::Kind::kRead)) {
        request.name = CommandInQuery(*this, is_text ? address.text : "");
        if (!request.name.empty()) request.kind = Effect::Kind::kWrite;
      }
      if (!ReportsUsage(request, tracer.site())) tracer.Record(std::move(request));
    });
  });
  Harmless(*this);
}

bool ApplyLibraryRule(const LibraryCall& call) {
  for (const LibraryRule* rule : RulesOfPackage(call.callee.package)) {
    if (rule->effect == nullptr || !Describes(*rule, call.callee)) continue;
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
  for (const LibraryRule* rule : RulesOfPackage(call.package)) {
    if (rule->value != nullptr && Describes(*rule, *call.base)) return rule->value(evaluator, call);
  }
  return nullptr;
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
