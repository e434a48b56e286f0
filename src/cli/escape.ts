// Each character is judged by itself, so a sequence is disarmed wherever it is split.

/** What moves the cursor, starts an escape sequence or reorders text. Joiners and marks, which scripts need, stay. */
const ACTIVE = /(?![\n\t])[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/gu;
/** Also what cannot be seen, or cannot be told from a space. */
const HIDDEN = /(?![\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

const spell = (character: string) =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** Text that cannot drive a terminal. Its lines and tabs are kept. */
export const safeText = (text: string) => text.replaceAll('\r\n', '\n').replace(ACTIVE, spell);

/** Text that cannot pass for a further line of output either. */
export const safeLine = (text: string) => safeText(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t');

/** JSON that parses to the same value, and in which every character can be seen. */
export const safeJson = (value: unknown, indent?: number) =>
  JSON.stringify(value ?? null, null, indent).replace(HIDDEN, spell);
