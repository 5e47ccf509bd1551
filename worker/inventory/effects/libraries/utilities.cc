// Packages that compute, draw or notify, and never write the app's data.
#include "worker/inventory/effects/library.h"

namespace toolsweep {
namespace {

const Value* MergeArguments(Evaluator& evaluator, const Value& call) {
  return &evaluator.Make({.kind = Value::Kind::kMerged, .operands = call.operands});
}

}  // namespace

LibraryRules UtilitiesRules() {
  using enum Effect::Kind;
  const char* const toolkits =
      "lodash lodash/* lodash-es lodash-es/* lodash.* remeda ramda es-toolkit* immer";
  return {
      {toolkits, "merge assign extend", nullptr, MergeArguments},
      {"lodash/merge lodash-es/merge lodash.merge", "default", nullptr, MergeArguments},
      {toolkits, "*debounce().* *throttle().*", Harmless},
      {"*debounce *throttle", "*", Harmless},
      {toolkits, "*()*", Unseen},
      {toolkits, "*", Harmless},
      {"ts-pattern", "*.exhaustive()* *.otherwise()*", Unseen},
      {"copy-to-clipboard clipboard-copy", "*", Causes<kClipboard>},
      {"file-saver js-file-download", "*", Causes<kView>},
      {"@tanstack/react-table", "*Page *.setPage* *Filter* *Sorting*", Causes<kView>},
      {"usehooks-ts react-use @uidotdev/usehooks @mantine/hooks @chakra-ui/*",
       "useDisclosure()* useToggle()* useBoolean()* useToast()* useClipboard()* "
       "useCopyToClipboard()*",
       Harmless},
      {"antd", "message.* notification.* Modal.* Form.useForm().0.* App.useApp().*", Harmless},
      // Notifications.
      {"sonner *toast* *snackbar* notistack @mantine/notifications @mantine/modals "
       "sweetalert2 nprogress canvas-confetti",
       "*", Harmless},
      // Computation.
      {"date-fns* ms dayjs* luxon moment* uuid nanoid* clsx classnames tailwind-merge "
       "class-variance-authority ts-pattern qs query-string slugify @sindresorhus/slugify fuse.js "
       "match-sorter fuzzysort minisearch marked papaparse jszip fflate dompurify sanitize-html "
       "colord chroma-js superjson tiny-invariant @bufbuild/protobuf* html-to-image lz-string "
       "use-debounce",
       "*", Harmless},
      // Telemetry.
      {"@sentry/* posthog-js* @vercel/analytics* analytics @plausible-analytics/* "
       "plausible-tracker react-ga4 mixpanel-browser @amplitude/*",
       "*", Harmless},
      // Editing a document changes what the editor holds. Saving it is the app's own code.
      {"prosemirror-* @codemirror/* slate slate-* lexical @lexical/*", "*", Harmless},
      {"@tanstack/react-table", "*.original.* *.meta.*", Unseen},
      // Widgets, whose handlers the app supplies itself.
      {"@radix-ui/* @headlessui/* @base-ui* @floating-ui/* @tanstack/react-table "
       "@tanstack/react-virtual @dnd-kit/* @tiptap/* framer-motion motion/* embla-carousel* "
       "react-dropzone konva*",
       "*", Harmless},
  };
}

}  // namespace toolsweep
