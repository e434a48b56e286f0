import type { NextConfig } from 'next';

// Reins loads a native driver for SQLite, and Temporal's client.
export default { serverExternalPackages: ['agent-reins'] } satisfies NextConfig;
