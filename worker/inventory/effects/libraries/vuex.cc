// https://vuex.vuejs.org/guide/modules.html. Actions and mutations are named by strings, and
// `action`, `mutation`, `dispatcher` and `committer` are our ties to such a name or a namespace.
#include "support/paths.h"
#include "worker/inventory/effects/libraries/vue/models.h"

namespace toolsweep {
namespace {

constexpr int kMaxVuexModuleDepth = 4;

struct VuexHandler {
  const Value* function = nullptr;
  /// What the names that it dispatches are relative to: "cart/".
  std::string prefix;
};

VuexHandler FindInVuexModule(Evaluator& evaluator, const Value& module, std::string_view section,
                             std::string_view name, int depth) {
  if (const Value* own = KnownMember(evaluator, evaluator.Get(module, section), name)) return {own};
  const Value& modules = evaluator.Get(module, "modules");
  if (depth == kMaxVuexModuleDepth) return {};
  if (const std::size_t slash = name.find('/'); slash != std::string_view::npos) {
    const Value* child = KnownMember(evaluator, modules, name.substr(0, slash));
    VuexHandler found = child != nullptr ? FindInVuexModule(evaluator, *child, section,
                                                            name.substr(slash + 1), depth + 1)
                                         : VuexHandler();
    found.prefix.insert(0, name.substr(0, slash + 1));
    return found;
  }
  for (const std::string_view key : evaluator.Keys(modules)) {
    const Value& child = evaluator.Get(modules, key);
    if (Truth(evaluator.Get(child, "namespaced")) == true) continue;
    if (VuexHandler found = FindInVuexModule(evaluator, child, section, name, depth + 1);
        found.function != nullptr)
      return found;
  }
  return {};
}

/// Nuxt, and stores that load a whole folder, name each module after its file.
VuexHandler FindInVuexFiles(Evaluator& evaluator, Node place, std::string_view section,
                            std::string_view name) {
  Project& project = evaluator.project();
  const std::string_view package =
      project.resolver().packages().Owner(DirName(place.file().path()));
  const std::string prefix(name.substr(0, name.size() - BaseName(name).size()));
  for (const char* folder : {"store", "src/store", "store/modules", "src/store/modules"}) {
    const std::string stem = JoinPath(JoinPath(package, folder), prefix);
    for (const std::string& file : {stem, JoinPath(stem, "index"), JoinPath(stem, section)}) {
      const std::optional<std::string> path = FindScript(project.files(), file);
      if (!path) continue;
      const Value& module =
          evaluator.Make({.kind = Value::Kind::kModule, .node = project.Load(*path).root()});
      const Value& whole = evaluator.Get(module, "default");
      for (const Value* table :
           {&evaluator.Get(module, section), &evaluator.Get(whole, section), &whole}) {
        if (const Value* found = KnownMember(evaluator, *table, BaseName(name)))
          return {found, prefix};
      }
    }
  }
  return {};
}

VuexHandler FindVuexHandler(Evaluator& evaluator, Node place, std::string_view section,
                            std::string_view name) {
  static const NameSet kMakers = "Store createStore";
  for (const std::string_view text : {"Vuex.Store", "new Store(", "createStore"}) {
    for (Node call : CallsIn(FilesHolding(evaluator.project(), place, text, "vuex"), kMakers)) {
      VuexHandler found =
          FindInVuexModule(evaluator, evaluator.Evaluate(call.child(1)), section, name, 0);
      if (found.function != nullptr) return found;
    }
  }
  return FindInVuexFiles(evaluator, place, section, name);
}

/// The first argument of an action.
const Value& VuexContextMember(Evaluator& evaluator, const Value& context, std::string_view key) {
  const Value& prefix = evaluator.At(context.operands, 0);
  if (key == "dispatch") return Tied(evaluator, "vuex", "dispatcher", {&prefix});
  if (key == "commit") return Tied(evaluator, "vuex", "committer", {&prefix});
  // Nuxt makes its plugins available on the store.
  const Value* plugin =
      key.starts_with('$') ? VueGlobalProperty(evaluator, context.node, key) : nullptr;
  return plugin != nullptr ? *plugin : ReactivePart(evaluator, Evaluator::Unknown());
}

void RunVuexHandler(const LibraryCall& call, bool is_action, const std::string& name,
                    Operands payload) {
  Evaluator& evaluator = call.evaluator();
  const Node place = call.tracer.site();
  const VuexHandler handler =
      FindVuexHandler(evaluator, place, is_action ? "actions" : "mutations", evaluator.Keep(name));
  if (handler.function == nullptr) {
    // A mutation is synchronous, so it cannot wait for a server.
    return call.tracer.Record({.kind = is_action ? Effect::Kind::kUnknown : Effect::Kind::kState,
                               .name = name.empty() ? "dispatch" : name});
  }
  const Value& context =
      Proxy(evaluator, VuexContextMember, {&StringValue(evaluator, handler.prefix)}, place);
  std::vector<Operand> arguments = {
      {.value = is_action ? &context : &evaluator.Get(context, "state")}};
  if (!payload.empty()) arguments.push_back(payload.front());
  call.tracer.Invoke(BoundTo(evaluator, *handler.function, context), evaluator.Keep(arguments));
}

/// dispatch(name, payload, {root}), or dispatch({type, ...payload})
void SendToVuex(const LibraryCall& call) {
  const bool is_action = call.callee.text.starts_with("dispatch");
  const bool is_local = call.callee.is_call && Truth(call.Get(call.Argument(2), "root")) != true;
  const std::string prefix(is_local ? call.EarlierArgument(0).string() : "");
  const bool is_object = call.Argument(0).Is(Value::Kind::kObject);
  const Operands payload = call.arguments.subspan(is_object || call.arguments.empty() ? 0 : 1);
  ForEachOption(
      is_object ? call.Get(call.Argument(0), "type") : call.Argument(0), [&](const Value& name) {
        RunVuexHandler(call, is_action,
                       name.string().empty() ? "" : prefix + std::string(name.string()), payload);
      });
}

void CallMappedVuexHandler(const LibraryCall& call) {
  RunVuexHandler(call, call.callee.text == "action", std::string(call.EarlierArgument(0).string()),
                 call.arguments);
}

const Value& MappedVuexMember(Evaluator& evaluator, const Value& proxy, std::string_view key) {
  const Value& helper = evaluator.At(proxy.operands, 0);
  const bool has_namespace = helper.operands.size() > 1;
  const Value& names = evaluator.At(helper.operands, has_namespace ? 1 : 0);
  const Value* name = MappedName(evaluator, names, key);
  if (name == nullptr) return Evaluator::Undefined();
  if (helper.text != "mapActions" && helper.text != "mapMutations")
    return ReactivePart(evaluator, Evaluator::Unknown());
  // createNamespacedHelpers("cart").mapActions(names)
  const Value* maker = has_namespace ? &helper : LastCallIn(*helper.base);
  const std::string_view space = maker != nullptr ? evaluator.At(maker->operands, 0).string() : "";
  return Tied(evaluator, "vuex", helper.text == "mapActions" ? "action" : "mutation",
              {&StringValue(evaluator, JoinPath(space, name->string()))});
}

const Value* MapVuexStore(Evaluator& evaluator, const Value& call) {
  return &Proxy(evaluator, MappedVuexMember, {&call});
}

}  // namespace

LibraryRules VuexRules() {
  return {
      {"vuex", "*.dispatch *.commit dispatcher() committer()", SendToVuex},
      {"vuex", "action() mutation()", CallMappedVuexHandler},
      {"vuex", "*mapActions *mapMutations *mapState *mapGetters", Inert, MapVuexStore},
      {"vuex", "useStore *.getters.*", Inert},
  };
}

}  // namespace toolsweep
