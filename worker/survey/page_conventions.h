// The routers whose pages are components in a template language.
#pragma once

#include "worker/survey/conventions.h"

namespace toolsweep {

/// https://svelte.dev/docs/kit/routing
Convention SvelteKitConvention();

/// https://docs.astro.build/en/guides/routing/
Convention AstroConvention();

/// https://nuxt.com/docs/guide/directory-structure/pages, which plugins for Vue Router share.
Convention NuxtConvention();

}  // namespace toolsweep
