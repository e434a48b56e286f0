import { createHash } from 'node:crypto';
import type { ModelRequest } from '../../protocol/model.js';
import { endpointOf, headersOf } from './model-config.js';
import { modelName } from './model-table.js';

const CREDENTIAL = /^(authorization|(x-(goog-)?)?api-key|openai-(organization|project))$/;

/**
 * Names what a provider's rate limit is about: a model, at an address, under a credential. Where the model does not show
 * its credential, or has one that changes by the hour, each tenant is taken to have its own.
 */
export async function throttleNameOf({ model, settings }: Pick<ModelRequest, 'model' | 'settings'>, tenant: string) {
  const given = Object.entries({ ...(await headersOf(model)), ...settings.headers });
  const headers = Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), value]));
  const credentials = Object.entries(headers).filter(([name, value]) => value && CREDENTIAL.test(name));
  const isShown = credentials.length > 0 && !/^Bearer (eyJ|ya29\.)/.test(headers.authorization ?? '');
  const about = [modelName(model), endpointOf(model), isShown ? credentials.sort() : tenant];
  return `throttle:${createHash('sha256').update(JSON.stringify(about)).digest('hex').slice(0, 16)}`;
}
