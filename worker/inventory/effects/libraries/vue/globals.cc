// What reaches a component from the app around it: global properties, plugins and provide/inject.
#include "support/text.h"
#include "worker/inventory/effects/libraries/vue/models.h"

namespace toolsweep {
namespace {

struct VuePlugin {
  NameSet properties;
  std::string_view package;
  std::string_view path;
};

/// The properties that well-known plugins install.
const Value* PropertyOfPlugin(Evaluator& evaluator, std::string_view key) {
  static const std::vector<VuePlugin> kPlugins = {
      {"$router", "vue-router", "useRouter()"},
      {"$route", "vue-router", "useRoute()"},
      {"$store", "vuex", "useStore()"},
      {"$t $tc $te $d $n", "vue-i18n", "t"},
      {"$i18n", "vue-i18n", "useI18n()"},
      {"$axios $http axios", "@nuxtjs/axios", ""},
      {"$fetch", "ofetch", "$fetch"},
      {"$auth", "nuxt", "useAuth()"},
      {"$nuxt", "nuxt", "app"},
      {"$inertia", "@inertiajs/vue3", "router"},
      {"$apollo", "@apollo/client", "client"},
      {"$cookies $cookie", "js-cookie", ""},
      {"$q", "quasar", "useQuasar()"},
      {"$v $validator", "@vuelidate/core", "useVuelidate()"},
      {"$message $msgbox $alert $confirm $prompt $notify $loading $toast $toasted $swal $dialog "
       "$modal $buefy $bvModal $bvToast $vuetify $Message $Modal $Notice",
       "element-plus", "service"},
  };
  for (const VuePlugin& plugin : kPlugins) {
    if (plugin.properties.Has(key)) return &evaluator.External(plugin.package, plugin.path);
  }
  return nullptr;
}

/// Vue.prototype.$api = api
void AddAssignedProperties(Evaluator& evaluator, Node place, std::string_view key,
                           std::vector<const Value*>& values) {
  for (const std::string_view holder : {"globalProperties", "Vue.prototype"}) {
    for (const SourceFile* file :
         FilesHolding(evaluator.project(), place, holder, "." + std::string(key))) {
      for (Node assignment : file->AssignmentsTo(key)) {
        if (assignment.first().first().source().ends_with(holder))
          values.push_back(&evaluator.Evaluate(assignment.child(1)));
      }
    }
  }
}

/// The entry `key` of each `provide: {...}` or `provide() { return {...}; }` in the file.
void AddProvidedEntries(Evaluator& evaluator, const SourceFile& file, std::string_view key,
                        std::vector<const Value*>& values) {
  for (Node node : file.root().subtree()) {
    const bool is_entry = node.Is(Syntax::kProperty) || node.Is(Syntax::kFunction);
    if (!is_entry || node.text() != "provide") continue;
    const Value& given = evaluator.Evaluate(node.Is(Syntax::kFunction) ? node : node.last());
    const Value& table = given.Is(Value::Kind::kFunction) ? evaluator.Call(given, {}) : given;
    if (const Value* value = KnownMember(evaluator, table, key)) values.push_back(value);
  }
}

void AddProvided(Evaluator& evaluator, const std::vector<const SourceFile*>& files,
                 std::string_view key, std::vector<const Value*>& values) {
  // A plugin of Nuxt 2 provides with `inject`.
  static const NameSet kProviding = "provide inject";
  for (Node call : CallsIn(files, kProviding)) {
    const bool provides =
        call.first().text() == "provide" || Contains(call.file().path(), "plugins/");
    if (provides && call.child(1).text() == key && call.child(2))
      values.push_back(&evaluator.Evaluate(call.child(2)));
  }
  for (const SourceFile* file : files) AddProvidedEntries(evaluator, *file, key, values);
}

}  // namespace

const Value* VueGlobalProperty(Evaluator& evaluator, Node place, std::string_view key) {
  std::vector<const Value*> values;
  AddAssignedProperties(evaluator, place, key, values);
  if (!values.empty()) return &evaluator.Union(values);
  if (const Value* known = PropertyOfPlugin(evaluator, key)) return known;
  if (!key.starts_with('$')) return nullptr;
  for (const std::string_view text : {"defineNuxtPlugin", ", inject"})
    AddProvided(evaluator, FilesHolding(evaluator.project(), place, text, key.substr(1)),
                key.substr(1), values);
  return values.empty() ? nullptr : &evaluator.Union(values);
}

const Value& VueInjected(Evaluator& evaluator, Node place, std::string_view key) {
  std::vector<const Value*> values;
  if (!key.empty())
    AddProvided(evaluator, FilesHolding(evaluator.project(), place, "provide", key), key, values);
  return values.empty() ? evaluator.Get(Evaluator::Unknown(), key) : evaluator.Union(values);
}

}  // namespace toolsweep
