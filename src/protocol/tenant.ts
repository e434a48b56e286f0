/** Workflows use it too, and must not load the schemas for it. */
export const DEFAULT_TENANT = 'default';
