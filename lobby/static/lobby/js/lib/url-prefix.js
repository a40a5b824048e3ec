/** The path that the site is served under, such as /fish, or empty at the root. Every URL of ours begins with it. */
export const PREFIX = globalThis.document?.documentElement.dataset.prefix ?? "";
