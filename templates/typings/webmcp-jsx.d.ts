/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of runtime/webmcpify.

import "react";

// The attributes that make a form a declarative WebMCP tool.
declare module "react" {
  interface FormHTMLAttributes<T> {
    toolname?: string;
    tooldescription?: string;
    /** Only for a form that purely reads. React drops `true`, so give it an empty string. */
    toolautosubmit?: "";
  }

  interface HTMLAttributes<T> {
    toolparamdescription?: string;
  }
}
