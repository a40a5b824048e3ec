/** Where this site is on its host. */

/** A path such as /fish, or empty for a server at the root. Every address of ours begins with it. */
export const PREFIX = globalThis.document?.documentElement.dataset.prefix ?? "";
