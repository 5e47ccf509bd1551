#include "worker/inventory/effects/subscribers.h"

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/streams.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/words.h"
#include "worker/syntax/cells.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxStateChanges = 64;
constexpr std::size_t kMaxWatchedSources = 256;
constexpr int kMaxDerivations = 2;

/// A way to subscribe. Positions are those of the call's children, so 0 is the callee.
struct Subscription {
  NameSet callees;
  int sources = 0;
  int callback = 0;
  Subscriber::Runs runs = Subscriber::Runs::kCallback;
};

const Subscription* SubscriptionOf(Node call) {
  using enum Subscriber::Runs;
  static const std::vector<Subscription> kSubscriptions = {
      {"watch $watch watchDebounced watchThrottled watchDeep watchImmediate watchPausable "
       "watchIgnorable debouncedWatch throttledWatch whenever reaction",
       1, 2},
      {"watchEffect watchPostEffect watchSyncEffect $effect effect createEffect autorun", 1, 1},
      {"*Effect", 2, 1, kCallbackAnyway},
      {"setInterval useIntervalFn", 1, 1, kCallbackAnyway},
      {"subscribe $subscribe", 0, 1, kWholeCall},
      {"useFetch useLazyFetch useAsyncData useLazyAsyncData computedAsync useQuery "
       "useSuspenseQuery useInfiniteQuery useSWR httpResource rxResource "
       "resource",
       1, 0, kReload},
  };
  const Node callee = call.first();
  const std::string_view name = callee.first().text() == "$effect" ? "$effect" : callee.text();
  // The streams of a class are told by their values, since it also subscribes to each request.
  if (name == "subscribe" && call.Enclosing(Syntax::kClass)) return nullptr;
  for (const Subscription& subscription : kSubscriptions) {
    if (subscription.callees.Has(name)) return &subscription;
  }
  return nullptr;
}

/// The initialiser or function behind a name, whose reads are reads of the name too.
Node DerivationOf(Node name) {
  if (name.Is(Syntax::kThis)) {
    const Node value =
        name.Enclosing(Syntax::kClass).Find(Syntax::kProperty, name.parent().text()).last();
    return value.first().text() == "computed" ? value : Node();
  }
  const Declaration* declared = DeclarationOf(name);
  if (declared == nullptr) return {};
  if (declared->node.Is(Syntax::kFunction)) return declared->node;
  static const NameSet kDeriving = "computed $derived by derived *Debounce* *Throttle* toRef";
  const Node value = declared->node.parent().Is(Syntax::kVariable) ? declared->node.next() : Node();
  const bool derives = value.Is(Syntax::kCall) && kDeriving.Has(value.first().text());
  return derives || value.Is(Syntax::kFunction) ? value : Node();
}

void AddSources(Node code, int derivations, std::vector<StatePath>& sources) {
  for (Node node : code.subtree()) {
    const Node holder = node.parent();
    const bool is_chain = node.Is(Syntax::kIdentifier) || node.Is(Syntax::kMember);
    const bool is_read = node == code || (!holder.Is(Syntax::kMember) &&
                                          (!holder.Is(Syntax::kAssign) || holder.first() != node));
    if (!is_chain || !is_read || sources.size() >= kMaxWatchedSources) continue;
    sources.push_back(StatePathOf(node));
    if (derivations > 0) AddSources(DerivationOf(ChainRoot(node)), derivations - 1, sources);
  }
}

/// The subscribers that one file declares.
struct FileSubscribers {
  FileSubscribers(Project& project, std::string_view path) {
    for (Node call : project.Load(path).root().subtree()) {
      const Subscription* subscription = call.Is(Syntax::kCall) ? SubscriptionOf(call) : nullptr;
      if (subscription == nullptr) continue;
      Subscriber subscriber{call, call.child(subscription->callback), subscription->runs};
      Node source = call.child(subscription->sources);
      // this.$watch("form.title", save)
      if (source.Is(Syntax::kString) && subscription->runs == Subscriber::Runs::kCallback)
        subscriber.sources = {Split(source.text(), '.')};
      // A hook's list of dependencies is complete as it stands.
      const int derivations = subscription->sources == 2 ? 0 : kMaxDerivations;
      do {
        AddSources(source, derivations, subscriber.sources);
        source = source.next();
      } while (source && subscription->runs == Subscriber::Runs::kReload);
      all.push_back(std::move(subscriber));
    }
  }

  std::vector<Subscriber> all;
};

bool Notices(const Subscriber& subscriber, const StateChange& change) {
  const bool is_same_file = &subscriber.call.file() == &change.scope.file();
  if (is_same_file && !change.scope.Contains(subscriber.call)) return false;
  // A timer looks at all kinds of flags before it does what it would have done anyway.
  const bool polls = subscriber.runs == Subscriber::Runs::kCallbackAnyway &&
                     subscriber.call.child(1) == subscriber.callback &&
                     !subscriber.call.child(2).Is(Syntax::kArray);
  if (polls && NamesPresentation(change.path.back())) return false;
  return std::ranges::any_of(subscriber.sources, [&](const StatePath& source) {
    if (source.empty()) return false;
    const auto [in_source, in_change] = std::ranges::mismatch(source, change.path);
    if (in_source == source.end() || in_change == change.path.end()) return true;
    // What a store calls `filter` is `store.filter` to a component.
    return !is_same_file && source.back() == change.path.back();
  });
}

/// The file that declares imported state, which may also watch it; else that of the change.
const SourceFile& HomeOfState(Project& project, const StateChange& change) {
  const SourceFile& file = change.scope.file();
  const Node root = ChainRoot(change.target);
  const Declaration* declared =
      root.Is(Syntax::kIdentifier) ? file.Lookup(root.text(), root) : nullptr;
  const Node specifier = declared != nullptr ? declared->node.parent() : Node();
  if (!specifier.Is(Syntax::kSpecifier)) return file;
  const Node origin = project.FindImport(file, specifier.parent().text(), specifier.text()).node;
  // The cells of other libraries run their own subscribers.
  return origin.next().first().text() == "$state" ? origin.file() : file;
}

/// Loading what a dialog shows does not make opening it an action.
bool MaySelectData(const StateChange& change) {
  static const NameSet kRevealing =
      "open opened show shown visible modal dialog drawer popup menu expanded editing loading "
      "active selected current tab";
  static const NameSet kSelecting = "page filter* sort* search* query";
  // An input loads what it needs to show its own value.
  if (change.path == StatePath{"value"}) return false;
  return HasWord(change.path.back(), kSelecting) || !HasWord(change.path.back(), kRevealing);
}

}  // namespace

StatePath StatePathOf(Node expression) {
  StatePath path;
  for (Node link = expression; link; link = link.first()) {
    if (link.Is(Syntax::kCall) || link.Is(Syntax::kSubscript)) path.clear();
    const bool is_name = link.Is(Syntax::kIdentifier) || link.Is(Syntax::kMember);
    // Svelte reads the store `user` as `$user`.
    const bool reads_store = link.Is(Syntax::kIdentifier) && link.text().starts_with('$');
    if (is_name && link == Unboxed(link))
      path.insert(path.begin(), link.text().substr(reads_store ? 1 : 0));
    if (link == ChainRoot(expression)) break;
  }
  return path;
}

void Tracer::NoteChange(const Effect& effect) {
  if ((!effect.Is(Effect::Kind::kState) && !effect.Is(Effect::Kind::kData) &&
       !effect.Is(Effect::Kind::kFormValue)) ||
      changes_.size() == kMaxStateChanges) {
    return;
  }
  const Node place = site();
  StateChange change{{}, place.file().root(), trail_.empty() ? nullptr : trail_.back().frame};
  const Node variable = effect.state != nullptr ? effect.state->node.parent().first() : Node();
  if (variable.Is(Syntax::kArrayPattern)) {
    change.path = {variable.first().text()};
    change.scope = variable.Enclosing(Syntax::kBlock);
  } else {
    const Node target = place.Is(Syntax::kAssign) ? place.first() : place.first().first();
    const Declaration* declared = DeclarationOf(ChainRoot(target));
    change.path = StatePathOf(target);
    change.target = target;
    if (declared != nullptr) change.scope = declared->scope;
  }
  if (!change.path.empty() && change.scope) changes_.push_back(std::move(change));
}

void Tracer::RunStateSubscribers() {
  const std::size_t own_calls = trace_.calls.size();
  std::vector<Node> done;
  // A subscriber may change further state, so the list grows meanwhile.
  for (std::size_t next = 0; next != changes_.size();) {
    const StateChange change = changes_[next++];
    const auto run_once = [&](const Subscriber& subscriber) {
      if (std::ranges::count(done, subscriber.call) > 0) return;
      done.push_back(subscriber.call);
      RunSubscriber(subscriber, change);
    };
    const SourceFile& home = HomeOfState(evaluator_.project(), change);
    for (const SourceFile* file : {&change.scope.file(), &handler_.file(), code_file_, &home}) {
      for (const Subscriber& subscriber :
           evaluator_.project().Derived<FileSubscribers>(file->path()).all) {
        if (Notices(subscriber, change)) run_once(subscriber);
      }
    }
    const bool has_written = trace_.Find(Effect::Kind::kWrite) != nullptr;
    std::ranges::for_each(StreamsFedBy(evaluator_, change, !has_written), run_once);
  }
  trace_.calls.resize(own_calls);
  // Putting what was fetched into a list is part of reading it.
  for (Effect& effect : trace_.effects) {
    const bool fills_list =
        effect.Is(Effect::Kind::kData) && effect.state == nullptr && !effect.name.empty();
    if (fills_list && trace_.Find(Effect::Kind::kRead) != nullptr)
      effect.kind = Effect::Kind::kState;
  }
}

void Tracer::RunSubscriber(const Subscriber& subscriber, const StateChange& change) {
  using enum Subscriber::Runs;
  if (HasRun(subscriber.callback)) return;
  const auto earlier = std::ssize(trace_.effects);
  trail_.push_back({subscriber.call, {}, change.frame});
  if (subscriber.runs == kReload) {
    Record({.kind = Effect::Kind::kView, .name = std::string(subscriber.call.first().text())});
  } else if (subscriber.runs == kWholeCall) {
    RunCode(subscriber.call, subscriber.callback ? change.frame : subscriber.frame);
    // Subscribing is not what the handler does.
    std::erase_if(trace_.effects, [&](const Effect& effect) {
      return effect.trail.back() == subscriber.call && effect.Is(Effect::Kind::kUnknown);
    });
  } else {
    Invoke(evaluator_.Evaluate(subscriber.callback, change.frame));
  }
  trail_.pop_back();
  const bool keeps_reads =
      subscriber.runs != kCallbackAnyway && MaySelectData(change) && !FormAround(handler_);
  const auto is_slight = [&](const Effect& effect) {
    return keeps_reads ? !effect.IsSignificant() && !effect.Is(Effect::Kind::kDoubtful)
                       : !effect.Changes();
  };
  trace_.effects.erase(
      std::remove_if(trace_.effects.begin() + earlier, trace_.effects.end(), is_slight),
      trace_.effects.end());
}

}  // namespace toolsweep
