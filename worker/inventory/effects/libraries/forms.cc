// react-hook-form, Formik, TanStack Form, Mantine's form, and validators.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

/// useFormik({onSubmit}).handleSubmit, or handleSubmit(onValid) before it is called.
void SubmitConfiguredForm(const LibraryCall& call) {
  call.tracer.Invoke(call.Get(call.EarlierArgument(0), "onSubmit"));
  Harmless(call);
}

}  // namespace

LibraryRules FormsRules() {
  using enum Effect::Kind;
  const char* const forms =
      "react-hook-form formik @conform-to/* @tanstack/react-form @mantine/form react-final-form";
  return {
      {forms, "*.handleSubmit *.submitForm", SubmitConfiguredForm},
      {forms, "*.set* *.reset* *.onChange *.handleChange useFieldArray().*", Causes<kFormValue>},
      {forms, "*", Harmless},
      {"zod zod/* yup valibot @hookform/*", "*", Inert},
  };
}

}  // namespace toolsweep
