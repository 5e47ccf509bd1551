/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of runtime/webmcpify.

// The attributes that make a form a declarative WebMCP tool.
declare namespace astroHTML.JSX {
  interface FormHTMLAttributes {
    toolname?: string;
    tooldescription?: string;
    toolautosubmit?: "";
  }
}
