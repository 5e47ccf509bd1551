/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, MARKER } from "./dom.js";

/** A marker that stands for all that its element renders, and not for that element alone. */
export const SCOPE = `${MARKER}in-`;

/** The part of React's tree of components that is read here. Nothing in it is changed or called. */
interface Fiber {
  type: unknown;
  memoizedProps: Record<string, unknown>;
  stateNode: HTMLElement & { current: Fiber };
  child?: Fiber;
  sibling?: Fiber;
}

type Marker = [name: string, value: string, component: unknown];

function carry(fiber: Fiber | undefined, around: Marker[]): void {
  for (; fiber; fiber = fiber.sibling) {
    const { type, memoizedProps, stateNode } = fiber;
    const isHost = stateNode instanceof Element;
    // Another use of the same component, further in, is not the one that was marked.
    const markers = around.filter(([, , component]) => isHost || component !== type);
    for (const name in type ? memoizedProps : {})
      if (name.startsWith(SCOPE)) markers.unshift([name, String(memoizedProps[name]), type]);

    if (isHost) {
      const names = stateNode.getAttributeNames().filter((name) => name.startsWith(MARKER));
      for (const name of names)
        if (name.startsWith(SCOPE) && !markers.some(([kept]) => kept === name))
          stateNode.removeAttribute(name);
      if (names[0] || stateNode.matches("input,textarea,select,button,form,a,[role]"))
        for (const [name, value] of markers)
          if (stateNode.getAttribute(name) !== value) stateNode.setAttribute(name, value);
    }
    carry(fiber.child, markers);
  }
}

/**
 * Copies each scope marker from where React has it to the controls that are rendered below that
 * place, so that it reaches the page through wrappers that drop attributes, and through portals.
 */
export function carryScopes(): void {
  for (const node of [document, document.documentElement, ...all("*")])
    for (const [name, root] of Object.entries(node))
      if (name.startsWith("__reactContainer")) carry((root as Fiber | null)?.stateNode.current, []);
}
