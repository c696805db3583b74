import htm from "htm";
import { h } from "preact";

/** Builds elements from a template. A value put into it is always text, and never markup. */
export const html = htm.bind(h);
