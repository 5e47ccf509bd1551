/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of runtime/webmcpify.

// The attributes that make a form a declarative WebMCP tool.
declare namespace svelteHTML {
  interface HTMLAttributes<T> {
    toolname?: string;
    tooldescription?: string;
    toolautosubmit?: "";
  }
}
