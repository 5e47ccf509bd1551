// https://nuxt.com/docs/guide/concepts/auto-imports, and unplugin-auto-import.
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/implicit_imports.h"
#include "worker/syntax/languages/vue/blocks.h"
#include "worker/syntax/languages/vue/components.h"
#include "worker/syntax/languages/vue/names.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/word_list.h"

namespace toolsweep {
namespace {

/// The package that gives a name which the app does not define; empty if none does.
std::string_view PresetOf(std::string_view name) {
  if (IsAmong(
          name,
          "ref shallowRef reactive shallowReactive computed readonly toRef toRefs toRaw toValue "
          "unref markRaw watch watchEffect nextTick provide inject h defineComponent "
          "defineAsyncComponent getCurrentInstance useTemplateRef useSlots useId isRef onMounted "
          "onUnmounted onBeforeUnmount triggerRef")) {
    return "vue";
  }
  if (IsAmong(name, "useRouter useRoute")) return "vue-router";
  if (IsAmong(name, "defineStore storeToRefs mapActions mapState mapStores")) return "pinia";
  if (IsAmong(name, "useI18n useLocalePath")) return "vue-i18n";
  if (IsAmong(name, "useMutation useQuery useQueryClient")) return "@tanstack/vue-query";
  if (name == "useForm") return "vee-validate";
  if (name == "$fetch") return "ofetch";
  if (IsAmong(name, "ElMessage ElMessageBox ElNotification ElLoading")) return "element-plus";
  if (IsAmong(name,
              "useToast useOverlay useMessage useDialog useConfirm useQuasar useDisplay useTheme"))
    return "@nuxt/ui";
  if (IsAmong(
          name,
          "useFetch useLazyFetch useAsyncData useLazyAsyncData useRequestFetch useState useCookie "
          "useNuxtApp useRuntimeConfig useAppConfig useHead useSeoMeta useColorMode navigateTo "
          "refreshNuxtData reloadNuxtApp clearNuxtData clearError showError createError "
          "defineNuxtPlugin defineNuxtComponent useSupabaseClient useUserSession useAuth")) {
    return "nuxt";
  }
  const bool is_vueuse = IsAmong(
      name,
      "useLocalStorage useSessionStorage useStorage useVModel useToggle useDark useClipboard "
      "useDebounceFn useThrottleFn useAsyncState useRouteQuery useUrlSearchParams refDebounced "
      "useConfirmDialog useTimeoutFn createSharedComposable createGlobalState until");
  return is_vueuse ? "@vueuse/core" : "";
}

/// The folders that Nuxt scans, and those that the configuration adds.
std::vector<std::string> AutoImportedFolders(Project& project, std::string_view package) {
  static const RE2 kFolder(R"re(["'](?:[^"']*?/)??([\w-]+)(?:/\*[^"']*)?["'])re", RE2::Latin1);
  std::vector<std::string> folders = {"/composables/", "/utils/", "/stores/"};
  for (const char* stem : {"nuxt.config", "vite.config"}) {
    const auto path = FindScript(project.files(), JoinPath(package, stem));
    const std::string config = path ? BlankComments(project.Text(*path)) : "";
    for (auto at = config.find("irs:"); at != std::string::npos; at = config.find("irs:", at + 1)) {
      re2::StringPiece rest(PropertyText(std::string_view(config).substr(at), "irs"));
      for (std::string name; RE2::FindAndConsume(&rest, kFolder, &name);)
        folders.push_back("/" + name + "/");
    }
  }
  return folders;
}

class VueAutoImports {
 public:
  VueAutoImports(Project& project, std::string_view package) {
    Packages& packages = project.resolver().packages();
    is_on_ = packages.IsAvailable(package, "unplugin-auto-import") ||
             FindScript(project.files(), JoinPath(package, "nuxt.config"));
    if (!is_on_) return;
    const std::vector<std::string> folders = AutoImportedFolders(project, package);
    for (const std::string& layer : VueLayersOf(project, package)) {
      for (const std::string& path : project.files().Under(layer)) {
        const std::string inside = "/" + path.substr(layer.size());
        const auto holds_it = [&](const std::string& folder) { return Contains(inside, folder); };
        if (IsScriptPath(path) && !Contains(inside, "/server/") && !Contains(inside, ".test.") &&
            std::ranges::any_of(folders, holds_it)) {
          AddExports(path, project.Text(path));
        }
      }
    }
  }

  static const VueAutoImports& Of(Project& project, std::string_view path) {
    return project.Derived<VueAutoImports>(project.resolver().packages().Owner(DirName(path)));
  }

  std::optional<ImplicitImport> Find(std::string_view name) const {
    if (const auto own = own_.find(name); own != own_.end()) return own->second;
    const std::string_view package = is_on_ ? PresetOf(name) : "";
    return package.empty() ? std::nullopt : std::optional(ImplicitImport{{}, package, name});
  }

 private:
  void AddExports(std::string_view path, std::string_view text) {
    static const RE2 kExport(
        R"((?m)^export\s+(?:(default)\b|(?:async\s+)?(?:function|const|let|class|enum)\s+([\w$]+)))",
        RE2::Latin1);
    re2::StringPiece rest(text);
    for (re2::StringPiece is_default, name;
         RE2::FindAndConsume(&rest, kExport, &is_default, &name);) {
      const std::string_view exported = is_default.empty() ? std::string_view(name) : "default";
      own_.try_emplace(
          is_default.empty() ? std::string(exported) : CamelCase(ComponentNameOfFile(path)),
          ImplicitImport{path, {}, exported});
    }
  }

  bool is_on_ = false;
  std::map<std::string, ImplicitImport, std::less<>> own_;
};

}  // namespace

std::optional<ImplicitImport> FindImplicitImport(Project& project, std::string_view path,
                                                 std::string_view name) {
  return VueAutoImports::Of(project, path).Find(name);
}

std::vector<std::string_view> ImplicitlyUsedFiles(Project& project, std::string_view path) {
  std::vector<std::string_view> files;
  if (!path.ends_with(".vue")) return files;
  static const RE2 kTag(R"(<(?:Lazy|lazy-)?([A-Za-z][\w-]*))", RE2::Latin1);
  const VueBlocks blocks = SplitVueBlocks(project.Text(path));
  const VueComponents& components = VueComponents::Of(project, path);
  re2::StringPiece rest(blocks.markup ? blocks.markup->content : "");
  for (std::string tag; RE2::FindAndConsume(&rest, kTag, &tag);) {
    const std::string name = IsNativeTag(tag) ? "" : ComponentName(tag);
    const std::string_view file = components.FileOf(name);
    // An import of that name takes precedence, and is an edge anyway.
    if (!file.empty() && std::ranges::count(files, file) == 0 &&
        !Contains(project.Text(path), "import " + name + " "))
      files.push_back(file);
  }
  return files;
}

}  // namespace toolsweep
