// The services of Vue's widget libraries, and its libraries for forms and translation.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// confirm.require({accept}) and dialog.confirm({ok}), besides callbacks such as `onOk`.
void AskBeforehand(const LibraryCall& call) {
  for (const Operand& options : call.arguments) {
    for (const char* name : {"accept", "ok", "callback"}) {
      if (options.node.Is(Syntax::kObject))
        call.tracer.Invoke(call.Get(call.evaluator().Evaluate(options), name));
    }
  }
  Harmless(call);
}

}  // namespace

LibraryRules VueWidgetsRules() {
  using enum Effect::Kind;
  const char* const forms =
      "vee-validate @vee-validate/* @vuelidate/* vuelidate* @formkit/* @regle/*";
  return {
      {"quasar", "*Storage.set* *Storage.remove* *Storage.clear *ookies.set *ookies.remove",
       Causes<kStorage>},
      {"quasar", "copyToClipboard", Causes<kClipboard>},
      {"quasar", "exportFile", Causes<kView>},
      {"element-plus element-ui vuetify* quasar primevue/* @nuxt/ui* naive-ui ant-design-vue buefy "
       "bootstrap-vue* vant tdesign-vue-next @arco-design/web-vue view-design vue-sonner "
       "vue-toastification vue3-toastify @kyvg/vue3-notification vue-notification floating-vue",
       "*", AskBeforehand},
      {forms, "*.submitForm submitForm", Unseen},
      {forms, "*.set* *.reset* *.handleChange *.handleReset useFieldArray().*", Causes<kFormValue>},
      {forms, "*", Harmless},
      {"vue-i18n @intlify/* @unhead/*", "*", Harmless},
  };
}

}  // namespace toolsweep
