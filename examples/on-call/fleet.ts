import { setTimeout as sleep } from 'node:timers/promises';

export const regions = ['eu', 'us'] as const;
export type Region = (typeof regions)[number];

const HOSTS = 4;

/** In `eu`, one host has run out of database connections. */
export class Fleet {
  constructor(private readonly msPerHost = 3000) {}

  errorRate(region: Region): number {
    return region === 'eu' ? 0.24 : 0.001;
  }

  logs(region: Region): string {
    const lineAt = (index: number) =>
      region === 'eu' && index === 4321
        ? 'eu-3 ERROR connection pool exhausted'
        : `${region}-${(index % HOSTS) + 1} INFO served request ${index}`;
    return Array.from({ length: 5000 }, (_, index) => lineAt(index)).join('\n');
  }

  async *check(region: Region, signal: AbortSignal): AsyncGenerator<{ host: string; isHealthy: boolean }> {
    for (let number = 1; number <= HOSTS; number++) {
      await sleep(this.msPerHost, undefined, { signal });
      yield { host: `${region}-${number}`, isHealthy: !(region === 'eu' && number === 3) };
    }
  }
}
