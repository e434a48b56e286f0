import { createHash } from 'node:crypto';
import type { Model, ModelSettings } from '../../../protocol/model.js';
import { configOf, endpointOf, headersOf } from '../model-config.js';
import { modelName } from '../model-table.js';
import { type Dialect, dialectOf } from './dialect.js';

/** The model that a request is for. */
export interface Reader {
  /** Equal for two models only if each can read what the other has signed, encrypted or stored. */
  id: string;
  name: string;
  dialect: Dialect;
}

/** Short, so that it says nothing of the key that went into it. */
const ID_LENGTH = 10;

/** @param place Its place among the agent's model and fallbacks, which is all that tells two wrapped models apart. */
export async function readerOf(model: Model, { headers }: ModelSettings = {}, place = 0): Promise<Reader> {
  const name = modelName(model);
  const account = model.provider.endsWith('.responses') && (await accountOf(model, headers, place));
  const hash = createHash('sha256').update(JSON.stringify([name, endpointOf(model), account]));
  return { id: hash.digest('hex').slice(0, ID_LENGTH), name, dialect: dialectOf(model) };
}

/** OpenAI's encrypted reasoning is valid only for the account that it was made for. */
async function accountOf(model: Model, own: ModelSettings['headers'], place: number): Promise<unknown> {
  const given = Object.entries({ ...(await headersOf(model)), ...own });
  const headers = Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), value]));
  const key = headers['api-key'] ?? headers.authorization;
  // A signed token differs by the hour and by the worker, while its account stays the same.
  const lasting = /^Bearer eyJ/.test(key ?? '') ? undefined : key;
  const project = headers['openai-project'];
  return [headers['openai-organization'], project ?? lasting, configOf(model) ? 0 : place];
}
