import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { nearMissOf } from './near-miss.js';

/** What becomes of an option. */
export type Treatment =
  | 'honoured'
  /** An option of the AI SDK that would change nothing in Reins. */
  | 'harmless'
  /** An option of the AI SDK that Reins lacks, with what to do about it. */
  | { ignored: string }
  /** An object of further options. */
  | { group: OptionTable; ignoredUnlessGroup?: string };

export type OptionTable = Readonly<Record<string, Treatment>>;

/** One letter from an option, but words in their own right, which a program may well carry as fields of its own. */
const WORDS = ['mode', 'modal', 'price', 'outputs', 'timeouts'];

/**
 * Throws `invalid_config` for a misspelt option, and returns what there is to warn of, as the ends of sentences about
 * `which`. Other unknown options are not refused, because a program may keep fields of its own on a definition.
 */
export function checkOptions(given: object, table: OptionTable, which: string, prefix = ''): string[] {
  return Object.entries(given).flatMap(([key, value]: [string, unknown]) => {
    if (value === undefined) return [];
    const path = quote(prefix + key);
    const ignored = (advice: string) => `has the AI SDK's option ${path}, which Reins ignores. ${advice}`;
    const treatment = Object.hasOwn(table, key) ? table[key] : undefined;
    if (typeof treatment === 'string') return [];
    if (treatment && 'ignored' in treatment) return ignored(treatment.ignored);
    if (treatment) {
      if (typeof value === 'object' && value) return checkOptions(value, treatment.group, which, `${prefix}${key}.`);
      return treatment.ignoredUnlessGroup ? ignored(treatment.ignoredUnlessGroup) : [];
    }
    const meant = !WORDS.includes(prefix + key) && nearMissOf(key, optionsInEffect(table), given);
    if (!meant) return `has the option ${path}, which Reins does not know. Check its spelling and its place.`;
    const message = `${which} has the unknown option ${path}. Did you mean ${quote(prefix + meant)}? If it is a field of your own, rename it.`;
    throw new ReinsError('invalid_config', message);
  });
}

const optionsInEffect = (table: OptionTable) =>
  Object.entries(table).flatMap(([name, it]) => (it === 'honoured' || Object.hasOwn(Object(it), 'group') ? name : []));
