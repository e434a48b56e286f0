import type { Model } from '../../../protocol/model.js';
import { configOf, endpointOf } from '../model-config.js';

/** What a kind of model accepts. The table in docs/providers.md says the same in words. */
export interface Dialect {
  /** The media types of the files that it takes. */
  files: RegExp;
  /** Of text files, those that it takes as files. The others are sent as text. */
  textFiles?: RegExp;
  /** The most base64 characters of one image. */
  imageLength?: number;
  takesFilesInResults: boolean;
  /** Each text of a result would become a result of its own. */
  hasOneTextPerResult?: boolean;
  takesFilesInAnswers: boolean;
  /** The call ids that it takes from another model. */
  callId: RegExp;
  /** `checked`: its own ids have to fit too. `numbered`: ids have Kimi's form, and may come again in a later turn. */
  ownCallIds?: 'checked' | 'numbered';
  /** `all`: user and assistant take turns. `first`: a user begins, and no two answers follow each other. */
  alternates?: 'all' | 'first';
  /** It refuses a call that comes with no reasoning. */
  needsReasoning?: boolean;
}

/** For a model that Reins knows nothing of. What it then refuses is found by trial. */
export const NEUTRAL: Dialect = {
  files: /^/,
  textFiles: /^/,
  takesFilesInResults: true,
  takesFilesInAnswers: true,
  callId: /^[\w-]{1,64}$/,
};

const PICTURES_AND_PDF = /^(image\/(png|jpe?g|gif|webp)|application\/pdf)$/;

const ANTHROPIC: Dialect = {
  ...NEUTRAL,
  files: new RegExp(`${PICTURES_AND_PDF.source}|^text/plain$`),
  textFiles: /^text\/plain$/,
  imageLength: 5 * 1024 * 1024,
  takesFilesInAnswers: false,
  ownCallIds: 'checked',
  alternates: 'first',
};

const GOOGLE: Dialect = {
  ...NEUTRAL,
  files: /^(image\/(png|jpe?g|gif|webp|hei[cf])$|application\/pdf$|audio\/|video\/|text\/)/,
  textFiles: /^text\//,
  hasOneTextPerResult: true,
  alternates: 'first',
};

const RESPONSES: Dialect = { ...NEUTRAL, files: PICTURES_AND_PDF, textFiles: undefined, takesFilesInAnswers: false };

const OPENAI_CHAT: Dialect = {
  files: new RegExp(`${PICTURES_AND_PDF.source}|^audio/(wav|mp3|mpeg)$`),
  takesFilesInResults: false,
  takesFilesInAnswers: false,
  callId: /^[\w-]{1,40}$/,
};

/** Nobody can see which chat template such a server has, so it gets what the strictest takes. */
const COMPATIBLE: Dialect = {
  ...OPENAI_CHAT,
  files: /^(image\/|video\/|text\/|application\/pdf$|audio\/(wav|mp3|mpeg)$)/,
  alternates: 'all',
};

const MISTRAL_RULES = { callId: /^[A-Za-z\d]{9}$/, ownCallIds: 'checked', alternates: 'all' } as const;

/** A model brings some rules with it to whichever server or gateway it is behind. */
const FAMILIES: [modelId: RegExp, rules: Partial<Dialect>][] = [
  [/(?:mi[sx]|code?s|devs|magis|minis|pix|vox)tral/i, MISTRAL_RULES],
  [/kimi|moonshot/i, { callId: /^functions\.[\w-]+:\d+$/, ownCallIds: 'numbered', needsReasoning: true }],
  [/deepseek/i, { needsReasoning: true }],
  [/gemma/i, { alternates: 'all' }],
];

export function dialectOf(model: Model): Dialect {
  return { ...dialectOfApi(model), ...FAMILIES.find(([name]) => name.test(model.modelId))?.[1] };
}

export const isAnthropicApi = ({ provider }: Model) => /anthropic|\.messages$/.test(provider);

export const isAtOpenai = (model: Model) => Boolean(endpointOf(model)?.startsWith('https://api.openai.com/'));

function dialectOfApi(model: Model): Dialect {
  const { provider } = model;
  if (provider.endsWith('.responses')) return RESPONSES;
  if (provider === 'mistral.chat') return { ...OPENAI_CHAT, files: PICTURES_AND_PDF, ...MISTRAL_RULES };
  if (provider === 'openai.chat') return { ...OPENAI_CHAT, alternates: isAtOpenai(model) ? undefined : 'all' };
  if (/^google\.(generative-ai|vertex\.chat)/.test(provider)) return GOOGLE;
  if (provider.endsWith('.chat')) {
    return { ...COMPATIBLE, takesFilesInResults: configOf(model)?.supportsMultiPartToolContent === true };
  }
  return isAnthropicApi(model) ? ANTHROPIC : NEUTRAL;
}
